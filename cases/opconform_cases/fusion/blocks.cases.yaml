# Blocks of transformers and recurrent nets, in the very forms that optimizers look for.
opset: 18
cases:
  - name: encoder
    description: BERT's attention with its padding mask. The scale and the masked score need not be the usual ones.
    opsets: [12, 17]
    matrix: {form: [{by: 2, hidden: -10000}, {by: 3, hidden: -10000}, {by: 2, hidden: -1}]}
    inputs:
      - {name: u, shape: [2, 3, 8]}
      - {name: mask, values: [[1, 1, 0], [0, 1, 1]], dtype: int64}
      - {name: g, shape: [8], constant: true}
      - {name: b, shape: [8], constant: true}
      - {name: wq, shape: [8, 8], constant: true}
      - {name: wk, shape: [8, 8], constant: true}
      - {name: wv, shape: [8, 8], constant: true}
      - {name: wo, shape: [8, 8], constant: true}
      - {name: bq, shape: [8], constant: true}
      - {name: bk, shape: [8], constant: true}
      - {name: bv, shape: [8], constant: true}
      - {name: bo, shape: [8], constant: true}
      - {name: by, values: $form.by, constant: true}
      - {name: one, values: 1, constant: true}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.01, constant: true}
      - {name: hidden, values: $form.hidden, constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [u], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [u, mean], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [square]}
        - {op: ReduceMean, inputs: [square], outputs: [variance], attrs: {axes: [-1]}}
        - {op: Add, inputs: [variance, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [deviation]}
        - {op: Div, inputs: [d, deviation], outputs: [z]}
        - {op: Mul, inputs: [z, g], outputs: [scaled]}
        - {op: Add, inputs: [scaled, b], outputs: [x]}
        - {op: MatMul, inputs: [x, wq], outputs: [q0]}
        - {op: Add, inputs: [q0, bq], outputs: [q1]}
        - {op: Reshape, inputs: [q1], outputs: [q2], attrs: {shape: [0, 0, 2, 4]}}
        - {op: Transpose, inputs: [q2], outputs: [q], attrs: {perm: [0, 2, 1, 3]}}
        - {op: MatMul, inputs: [x, wk], outputs: [k0]}
        - {op: Add, inputs: [k0, bk], outputs: [k1]}
        - {op: Reshape, inputs: [k1], outputs: [k2], attrs: {shape: [0, 0, 2, 4]}}
        - {op: Transpose, inputs: [k2], outputs: [k], attrs: {perm: [0, 2, 3, 1]}}
        - {op: MatMul, inputs: [x, wv], outputs: [v0]}
        - {op: Add, inputs: [v0, bv], outputs: [v1]}
        - {op: Reshape, inputs: [v1], outputs: [v2], attrs: {shape: [0, 0, 2, 4]}}
        - {op: Transpose, inputs: [v2], outputs: [v], attrs: {perm: [0, 2, 1, 3]}}
        - {op: Unsqueeze, inputs: [mask], outputs: [m0], attrs: {axes: [1]}}
        - {op: Unsqueeze, inputs: [m0], outputs: [m1], attrs: {axes: [2]}}
        - {op: Cast, inputs: [m1], outputs: [m2], attrs: {to: float32}}
        - {op: Sub, inputs: [one, m2], outputs: [m3]}
        - {op: Mul, inputs: [m3, hidden], outputs: [m]}
        - {op: MatMul, inputs: [q, k], outputs: [products]}
        - {op: Div, inputs: [products, by], outputs: [scores]}
        - {op: Add, inputs: [scores, m], outputs: [masked]}
        - {op: Softmax, inputs: [masked], outputs: [p], attrs: {axis: 3}}
        - {op: MatMul, inputs: [p, v], outputs: [heads]}
        - {op: Transpose, inputs: [heads], outputs: [tokens], attrs: {perm: [0, 2, 1, 3]}}
        - {op: Reshape, inputs: [tokens], outputs: [joined], attrs: {shape: [0, 0, 8]}}
        - {op: MatMul, inputs: [joined, wo], outputs: [o0]}
        - {op: Add, inputs: [o0, bo], outputs: [o]}
        - {op: Add, inputs: [o, x], outputs: [y]}

  - name: embeddings
    description: Words, positions and segments are looked up, summed and normalized.
    matrix: {places: [[[0, 1, 2]], [[2, 0, 1]]]}
    inputs:
      - {name: words, values: [[4, 0, 2], [1, 1, 3]], dtype: int64}
      - {name: segments, values: [[0, 0, 1], [0, 1, 1]], dtype: int64}
      - {name: places, values: $places, dtype: int64, constant: true}
      - {name: tw, shape: [5, 8], dtype: float32, constant: true}
      - {name: tp, shape: [3, 8], dtype: float32, constant: true}
      - {name: ts, shape: [2, 8], dtype: float32, constant: true}
      - {name: g, shape: [8], dtype: float32, constant: true}
      - {name: b, shape: [8], dtype: float32, constant: true}
    graph:
      nodes:
        - {op: Gather, inputs: [tw, words], outputs: [w]}
        - {op: Gather, inputs: [tp, places], outputs: [p]}
        - {op: Gather, inputs: [ts, segments], outputs: [s]}
        - {op: Add, inputs: [w, p], outputs: [t]}
        - {op: Add, inputs: [t, s], outputs: [e]}
        - {op: LayerNormalization, inputs: [e, g, b], outputs: [n], attrs: {epsilon: 0.01}}
        - {op: Neg, inputs: [n], outputs: [y]}

  - name: projection-and-skip
    description: The bias of a product moves into the normalization after it.
    matrix: {c: [[8], [3, 8]]}
    inputs:
      - {name: x, shape: [2, 3, 4]}
      - {name: w, shape: [4, 8], constant: true}
      - {name: c, shape: $c, constant: true}
      - {name: skip, shape: [2, 3, 8]}
      - {name: g, shape: [8], constant: true}
      - {name: b, shape: [8], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [x, w], outputs: [m]}
        - {op: Add, inputs: [m, c], outputs: [s]}
        - {op: Add, inputs: [s, skip], outputs: [t]}
        - {op: LayerNormalization, inputs: [t, g, b], outputs: [y], attrs: {epsilon: 0.01}}

  - name: scaled-queries-and-keys
    description: As torch exports its attention, with the root of the scale on both operands.
    matrix: {shape: [[2, 2, 3, 4], [2, 3, 4]]}
    inputs:
      - {name: q, shape: $shape}
      - {name: k, shape: $shape}
      - {name: v, shape: $shape}
      - {name: root, values: 0.75, constant: true}
      - {name: mask, shape: [3, 3], fill: normal}
    graph:
      nodes:
        - {op: Mul, inputs: [q, root], outputs: [a]}
        - {op: Mul, inputs: [k, root], outputs: [b]}
        - {op: Einsum, inputs: [a, b], outputs: [products], attrs: {equation: "...qd, ...kd->...qk"}}
        - {op: Add, inputs: [products, mask], outputs: [masked]}
        - {op: Softmax, inputs: [masked], outputs: [p]}
        - {op: MatMul, inputs: [p, v], outputs: [y]}

  - name: scaled-queries
    description: The scale is applied before the product, and the keys are transposed for it.
    matrix: {form: [{x: [2, 2, 4, 4], perm: [0, 1, 3, 2]}, {x: [2, 4, 4], perm: [0, 2, 1]}, {x: [4, 4], perm: [1, 0]}]}
    inputs:
      - {name: q, shape: $form.x}
      - {name: k, shape: $form.x}
      - {name: v, shape: $form.x}
      - {name: scale, values: 0.75, constant: true}
      - {name: mask, shape: [4, 4], fill: normal}
    graph:
      nodes:
        - {op: Mul, inputs: [q, scale], outputs: [a]}
        - {op: Transpose, inputs: [k], outputs: [b], attrs: {perm: $form.perm}}
        - {op: MatMul, inputs: [a, b], outputs: [products]}
        - {op: Add, inputs: [products, mask], outputs: [masked]}
        - {op: Softmax, inputs: [masked], outputs: [p]}
        - {op: MatMul, inputs: [p, v], outputs: [y]}

  - name: grouped-heads
    description: Each head of keys is repeated in place, or the heads are repeated as a whole.
    matrix: {at: [1, 2]}
    inputs:
      - {name: q, shape: [1, 4, 3, 4]}
      - {name: k, shape: [1, 2, 5, 4]}
      - {name: v, shape: [1, 2, 5, 4]}
      - {name: scale, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Unsqueeze, inputs: [k], outputs: [k0], attrs: {axes: [$at]}}
        - {op: Expand, inputs: [k0], outputs: [k1], attrs: {shape: [1, 2, 2, 5, 4]}}
        - {op: Reshape, inputs: [k1], outputs: [k2], attrs: {shape: [1, 4, 5, 4]}}
        - {op: Transpose, inputs: [k2], outputs: [k3], attrs: {perm: [0, 1, 3, 2]}}
        - {op: Unsqueeze, inputs: [v], outputs: [v0], attrs: {axes: [$at]}}
        - {op: Expand, inputs: [v0], outputs: [v1], attrs: {shape: [1, 2, 2, 5, 4]}}
        - {op: Reshape, inputs: [v1], outputs: [v2], attrs: {shape: [1, 4, 5, 4]}}
        - {op: MatMul, inputs: [q, k3], outputs: [products]}
        - {op: Mul, inputs: [products, scale], outputs: [scores]}
        - {op: Softmax, inputs: [scores], outputs: [p]}
        - {op: MatMul, inputs: [p, v2], outputs: [y]}

  - name: sinks
    description: One more score takes part in the softmax. Either it or the first key's is then cut off.
    matrix: {kept: [{from: [0], to: [-1]}, {from: [1], to: [4]}]}
    inputs:
      - {name: q, shape: [1, 2, 3, 4]}
      - {name: k, shape: [1, 2, 3, 4]}
      - {name: v, shape: [1, 2, 3, 4]}
      - {name: scale, values: 0.5, constant: true}
      - {name: mask, shape: [1, 1, 3, 3], fill: normal}
      - {name: sink, shape: [1, 2, 3, 1]}
    graph:
      nodes:
        - {op: Transpose, inputs: [k], outputs: [kt], attrs: {perm: [0, 1, 3, 2]}}
        - {op: MatMul, inputs: [q, kt], outputs: [products]}
        - {op: Mul, inputs: [products, scale], outputs: [scores]}
        - {op: Add, inputs: [scores, mask], outputs: [masked]}
        - {op: Concat, inputs: [masked, sink], outputs: [all], attrs: {axis: -1}}
        - {op: ReduceMax, inputs: [all], outputs: [top], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [all, top], outputs: [d]}
        - {op: Softmax, inputs: [d], outputs: [p]}
        - {op: Slice, inputs: [p], outputs: [kept], attrs: {starts: $kept.from, ends: $kept.to, axes: [3]}}
        - {op: MatMul, inputs: [kept, v], outputs: [y]}

  - name: softmax-between-reshapes
    description: The reshapes may go only if the rows stay the same.
    matrix: {rows: [[4, 3, 3], [2, 2, 9], [2, 3, 2, 3]]}
    inputs:
      - {name: q, shape: [2, 2, 3, 4]}
      - {name: k, shape: [2, 2, 4, 3]}
      - {name: v, shape: [2, 2, 3, 4]}
    graph:
      nodes:
        - {op: MatMul, inputs: [q, k], outputs: [s]}
        - {op: Reshape, inputs: [s], outputs: [r], attrs: {shape: $rows}}
        - {op: Softmax, inputs: [r], outputs: [p]}
        - {op: Reshape, inputs: [p], outputs: [b], attrs: {shape: [2, 2, 3, 3]}}
        - {op: MatMul, inputs: [b, v], outputs: [y]}

  - name: rotary-in-pairs
    description: Neighbours are swapped and one negated, as GPT-J has it.
    matrix: {order: [[n, e], [e, n]]}
    inputs:
      - {name: x, shape: [1, 3, 2, 8]}
      - {name: cos, shape: [1, 3, 1, 8]}
      - {name: sin, shape: [1, 3, 1, 8]}
    graph:
      nodes:
        - {op: Slice, inputs: [x], outputs: [even], attrs: {starts: [0], ends: [9223372036854775807], axes: [3], steps: [2]}}
        - {op: Slice, inputs: [x], outputs: [odd], attrs: {starts: [1], ends: [9223372036854775807], axes: [3], steps: [2]}}
        - {op: Neg, inputs: [odd], outputs: [negated]}
        - {op: Unsqueeze, inputs: [negated], outputs: [n], attrs: {axes: [-1]}}
        - {op: Unsqueeze, inputs: [even], outputs: [e], attrs: {axes: [-1]}}
        - {op: Concat, inputs: $order, outputs: [pairs], attrs: {axis: -1}}
        - {op: Reshape, inputs: [pairs], outputs: [swapped], attrs: {shape: [0, 0, 0, 8]}}
        - {op: Mul, inputs: [x, cos], outputs: [a]}
        - {op: Mul, inputs: [swapped, sin], outputs: [b]}
        - {op: Add, inputs: [a, b], outputs: [y]}

  - name: rotary-by-split
    description: The pairs are an axis of their own, as image models have it.
    matrix: {by: [-1, 1]}
    inputs:
      - {name: x, shape: [1, 2, 3, 8]}
      - {name: cos, shape: [1, 1, 3, 8]}
      - {name: sin, shape: [1, 1, 3, 8]}
      - {name: by, values: $by, constant: true}
    graph:
      nodes:
        - {op: Reshape, inputs: [x], outputs: [pairs], attrs: {shape: [0, 0, 0, -1, 2]}}
        - {op: Split, inputs: [pairs], outputs: [even, odd], attrs: {axis: -1, num_outputs: 2}}
        - {op: Mul, inputs: [odd, by], outputs: [n]}
        - {op: Concat, inputs: [n, even], outputs: [joined], attrs: {axis: -1}}
        - {op: Reshape, inputs: [joined], outputs: [swapped], attrs: {shape: [0, 0, 0, 8]}}
        - {op: Mul, inputs: [x, cos], outputs: [a]}
        - {op: Mul, inputs: [swapped, sin], outputs: [b]}
        - {op: Add, inputs: [a, b], outputs: [y]}

  - name: rotary-by-halves
    description: Each half of the result is a sum of its own.
    matrix: {first: [Sub, Add]}
    inputs:
      - {name: x, shape: [1, 2, 3, 8]}
      - {name: cos, shape: [1, 1, 3, 4]}
      - {name: sin, shape: [1, 1, 3, 4]}
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [l, r], attrs: {axis: -1, split: [4, 4]}}
        - {op: Mul, inputs: [l, cos], outputs: [a]}
        - {op: Mul, inputs: [r, sin], outputs: [b]}
        - {op: Mul, inputs: [r, cos], outputs: [c]}
        - {op: Mul, inputs: [l, sin], outputs: [d]}
        - {op: $first, inputs: [a, b], outputs: [front]}
        - {op: Add, inputs: [c, d], outputs: [back]}
        - {op: Concat, inputs: [front, back], outputs: [y], attrs: {axis: -1}}

  - name: gated-halves
    description: One half of a projection gates the other.
    matrix: {half: [{gate: a, up: b}, {gate: b, up: a}], axis: [-1, 0]}
    inputs: [{name: x, shape: [2, 3, 8], fill: normal}]
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {axis: $axis, num_outputs: 2}}
        - {op: Sigmoid, inputs: [$half.gate], outputs: [s]}
        - {op: Mul, inputs: [$half.gate, s], outputs: [g]}
        - {op: Mul, inputs: [g, $half.up], outputs: [y]}

  - name: gated-projections
    description: A language model's feed-forward block.
    inputs:
      - {name: x, shape: [1, 3, 8]}
      - {name: wg, shape: [8, 16], constant: true}
      - {name: wu, shape: [8, 16], constant: true}
      - {name: wd, shape: [16, 8], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [x, wg], outputs: [a]}
        - {op: MatMul, inputs: [x, wu], outputs: [up]}
        - {op: Sigmoid, inputs: [a], outputs: [s]}
        - {op: Mul, inputs: [a, s], outputs: [g]}
        - {op: Mul, inputs: [g, up], outputs: [h]}
        - {op: MatMul, inputs: [h, wd], outputs: [y]}

  - name: low-rank-update
    description: A product, plus a scaled product through a narrow middle.
    matrix: {alpha: [[], [2]]}
    inputs:
      - {name: x, shape: [1, 3, 8]}
      - {name: w, shape: [8, 8], constant: true}
      - {name: a, shape: [8, 2]}
      - {name: alpha, shape: $alpha}
      - {name: b, shape: [2, 8]}
    graph:
      nodes:
        - {op: MatMul, inputs: [x, w], outputs: [main]}
        - {op: MatMul, inputs: [x, a], outputs: [down]}
        - {op: Mul, inputs: [down, alpha], outputs: [scaled]}
        - {op: MatMul, inputs: [scaled, b], outputs: [up]}
        - {op: Add, inputs: [main, up], outputs: [y]}

  - name: lstm-cell
    description: The four gates come from one product, and the forget gate has a bias of its own.
    matrix: {gates: [{in: i, new: c}, {in: c, new: i}]}
    inputs:
      - {name: x, shape: [2, 3]}
      - {name: h, shape: [2, 4]}
      - {name: state, shape: [2, 4]}
      - {name: w, shape: [7, 16], constant: true}
      - {name: b, shape: [16], constant: true}
      - {name: one, values: 1, constant: true}
    graph:
      nodes:
        - {op: Concat, inputs: [x, h], outputs: [both], attrs: {axis: 1}}
        - {op: MatMul, inputs: [both, w], outputs: [m]}
        - {op: Add, inputs: [m, b], outputs: [t]}
        - {op: Split, inputs: [t], outputs: [i, c, f, o], attrs: {axis: 1, num_outputs: 4}}
        - {op: Sigmoid, inputs: [$gates.in], outputs: [si]}
        - {op: Tanh, inputs: [$gates.new], outputs: [tc]}
        - {op: Mul, inputs: [si, tc], outputs: [added]}
        - {op: Add, inputs: [f, one], outputs: [fb]}
        - {op: Sigmoid, inputs: [fb], outputs: [sf]}
        - {op: Mul, inputs: [sf, state], outputs: [kept]}
        - {op: Add, inputs: [kept, added], outputs: [next]}
        - {op: Tanh, inputs: [next], outputs: [tn]}
        - {op: Sigmoid, inputs: [o], outputs: [so]}
        - {op: Mul, inputs: [tn, so], outputs: [y]}
      outputs: [y, next]

  - name: gru-cell
    description: The reset gate acts before the second product, and the update gate mixes old and new.
    matrix: {gates: [{reset: r, update: z}, {reset: z, update: r}]}
    inputs:
      - {name: x, shape: [2, 3]}
      - {name: h, shape: [2, 4]}
      - {name: w, shape: [7, 8], constant: true}
      - {name: b, shape: [8], constant: true}
      - {name: wn, shape: [7, 4], constant: true}
      - {name: bn, shape: [4], constant: true}
      - {name: one, values: 1, constant: true}
    graph:
      nodes:
        - {op: Concat, inputs: [x, h], outputs: [both], attrs: {axis: 1}}
        - {op: MatMul, inputs: [both, w], outputs: [m]}
        - {op: Add, inputs: [m, b], outputs: [t]}
        - {op: Sigmoid, inputs: [t], outputs: [s]}
        - {op: Split, inputs: [s], outputs: [r, z], attrs: {axis: 1, num_outputs: 2}}
        - {op: Mul, inputs: [$gates.reset, h], outputs: [reset]}
        - {op: Concat, inputs: [x, reset], outputs: [again], attrs: {axis: 1}}
        - {op: MatMul, inputs: [again, wn], outputs: [n0]}
        - {op: Add, inputs: [n0, bn], outputs: [n1]}
        - {op: Tanh, inputs: [n1], outputs: [n]}
        - {op: Sub, inputs: [one, $gates.update], outputs: [rest]}
        - {op: Mul, inputs: [rest, n], outputs: [new]}
        - {op: Mul, inputs: [$gates.update, h], outputs: [old]}
        - {op: Add, inputs: [new, old], outputs: [y]}

  - name: skip-with-one-weight
    description: The scale or the shift of the normalization is one number.
    matrix: {form: [{g: [1], b: [4]}, {g: [4], b: [1]}]}
    inputs:
      - {name: x, shape: [1, 2, 4]}
      - {name: skip, shape: [1, 2, 4]}
      - {name: g, shape: $form.g, constant: true}
      - {name: b, shape: $form.b, constant: true}
    graph:
      nodes:
        - {op: Add, inputs: [x, skip], outputs: [t]}
        - {op: LayerNormalization, inputs: [t, g, b], outputs: [y]}

  - name: skip-after-a-narrow-product
    description: The bias broadcasts a product of one column.
    inputs:
      - {name: x, shape: [1, 2, 3]}
      - {name: w, shape: [3, 1], constant: true}
      - {name: c, shape: [4], constant: true}
      - {name: skip, shape: [1, 2, 4]}
      - {name: g, shape: [4], constant: true}
      - {name: b, shape: [4], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [x, w], outputs: [m]}
        - {op: Add, inputs: [m, c], outputs: [s]}
        - {op: Add, inputs: [s, skip], outputs: [t]}
        - {op: LayerNormalization, inputs: [t, g, b], outputs: [y]}

  - name: values-of-a-higher-rank
    description: The second product adds an axis that the scores lack.
    inputs:
      - {name: q, shape: [4, 4]}
      - {name: k, shape: [4, 4]}
      - {name: v, shape: [1, 4, 4]}
      - {name: scale, values: 0.75, constant: true}
      - {name: mask, shape: [4, 4], fill: normal}
    graph:
      nodes:
        - {op: Mul, inputs: [q, scale], outputs: [a]}
        - {op: Transpose, inputs: [k], outputs: [b], attrs: {perm: [1, 0]}}
        - {op: MatMul, inputs: [a, b], outputs: [products]}
        - {op: Add, inputs: [products, mask], outputs: [masked]}
        - {op: Softmax, inputs: [masked], outputs: [p]}
        - {op: MatMul, inputs: [p, v], outputs: [y]}

  - name: one-key-and-a-wider-mask
    description: The mask broadcasts the scores of a single key.
    inputs:
      - {name: q, shape: [2, 3, 4]}
      - {name: k, shape: [2, 4, 1]}
      - {name: v, shape: [2, 3, 4]}
      - {name: mask, shape: [3, 3], fill: normal}
    graph:
      nodes:
        - {op: MatMul, inputs: [q, k], outputs: [products]}
        - {op: Add, inputs: [products, mask], outputs: [masked]}
        - {op: Softmax, inputs: [masked], outputs: [p]}
        - {op: MatMul, inputs: [p, v], outputs: [y]}

  - name: rotary-that-broadcasts
    description: A cache has more tokens than x, or one number for all columns.
    matrix: {form: [{x: [1, 2, 1, 8], cos: [1, 1, 3, 8], sin: [1, 1, 3, 8]}, {x: [1, 2, 3, 8], cos: [1, 2, 1, 1], sin: [1, 2, 1, 8]}]}
    inputs:
      - {name: x, shape: $form.x}
      - {name: cos, shape: $form.cos}
      - {name: sin, shape: $form.sin}
    graph:
      nodes:
        - {op: Slice, inputs: [x], outputs: [first], attrs: {starts: [0], ends: [4], axes: [3]}}
        - {op: Slice, inputs: [x], outputs: [second], attrs: {starts: [4], ends: [9223372036854775807], axes: [3]}}
        - {op: Neg, inputs: [second], outputs: [negated]}
        - {op: Concat, inputs: [negated, first], outputs: [swapped], attrs: {axis: -1}}
        - {op: Mul, inputs: [x, cos], outputs: [a]}
        - {op: Mul, inputs: [swapped, sin], outputs: [b]}
        - {op: Add, inputs: [a, b], outputs: [y]}
