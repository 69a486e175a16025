# Normalizations and attention as exporters spell them out, and chains that only look like them.
opset: 18
cases:
  - name: layer-norm
    description: The fused op normalizes all axes from one on; these axes may be others.
    matrix: {over: [[-1], [1], [1, 2], [0, 2], [0]], g: [[4], [4, 4], [4, 1]]}
    opsets: [13, 18]
    exclude: [{opset: 18, g: [4, 4]}, {opset: 18, g: [4, 1]}]
    inputs:
      - {name: x, shape: [4, 4, 4]}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.01, constant: true}
      - {name: g, shape: $g, constant: true}
      - {name: b, shape: $g, constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: $over}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [square]}
        - {op: ReduceMean, inputs: [square], outputs: [variance], attrs: {axes: $over}}
        - {op: Add, inputs: [variance, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [deviation]}
        - {op: Div, inputs: [d, deviation], outputs: [z]}
        - {op: Mul, inputs: [z, g], outputs: [scaled]}
        - {op: Add, inputs: [scaled, b], outputs: [y]}

  - name: nearly-layer-norm
    description: One thing differs from LayerNormalization, or only the order of operands does.
    matrix:
      form:
        - {power: 4, second: [-1], keep: true, d: [x, mean], epsilon: 0.01}
        - {power: 2, second: [0], keep: true, d: [x, mean], epsilon: 0.01}
        - {power: 2, second: [-1], keep: false, d: [x, mean], epsilon: 0.01}
        - {power: 2, second: [-1], keep: true, d: [mean, x], epsilon: 0.01}
        - {power: 2, second: [-1], keep: true, d: [x, mean], epsilon: [0.1, 0.2, 0.3, 0.4]}
    opset: 17
    inputs:
      - {name: x, shape: [4, 4]}
      - {name: power, values: $form.power, constant: true}
      - {name: epsilon, values: $form.epsilon, constant: true}
      - {name: g, shape: [4], constant: true}
      - {name: b, shape: [4], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [-1], keepdims: $form.keep}}
        - {op: Sub, inputs: $form.d, outputs: [d]}
        - {op: Pow, inputs: [d, power], outputs: [square]}
        - {op: ReduceMean, inputs: [square], outputs: [variance], attrs: {axes: $form.second, keepdims: $form.keep}}
        - {op: Add, inputs: [variance, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [deviation]}
        - {op: Div, inputs: [d, deviation], outputs: [z]}
        - {op: Mul, inputs: [z, g], outputs: [scaled]}
        - {op: Add, inputs: [scaled, b], outputs: [y]}

  - name: layer-norm-of-dtypes
    description: Epsilon keeps its type's digits, and matters when the variance is small.
    dtypes: [float16, float32, float64]
    opsets: [13, 18]
    inputs:
      - {name: x, shape: [3, 8], fill: {normal: [0, 0.05]}}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.001, constant: true}
      - {name: g, shape: [8], constant: true}
      - {name: b, shape: [8], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [square]}
        - {op: ReduceMean, inputs: [square], outputs: [variance], attrs: {axes: [-1]}}
        - {op: Add, inputs: [variance, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [deviation]}
        - {op: Div, inputs: [d, deviation], outputs: [z]}
        - {op: Mul, inputs: [z, g], outputs: [scaled]}
        - {op: Add, inputs: [scaled, b], outputs: [y]}

  - name: rms-norm
    description: The same for RMSNormalization, with other axes, another power or a scale that broadcasts.
    matrix:
      form:
        - {over: [-1], power: 2, g: [4]}
        - {over: [1], power: 2, g: [4]}
        - {over: [1, 2], power: 2, g: [4, 4]}
        - {over: [-1], power: 4, g: [4]}
        - {over: [-1], power: 2, g: [1]}
        - {over: [-1], power: 2, g: [4, 1]}
    opsets: [13, 18]
    inputs:
      - {name: x, shape: [4, 4, 4]}
      - {name: power, values: $form.power, constant: true}
      - {name: epsilon, values: 0.01, constant: true}
      - {name: g, shape: $form.g, constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [x, power], outputs: [square]}
        - {op: ReduceMean, inputs: [square], outputs: [mean], attrs: {axes: $form.over}}
        - {op: Add, inputs: [mean, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [root]}
        - {op: Div, inputs: [x, root], outputs: [z]}
        - {op: Mul, inputs: [z, g], outputs: [y]}

  - name: rms-norm-by-reciprocal
    description: As language models export it, in float32 between two Casts.
    dtypes: [float16, float32]
    inputs:
      - {name: x, shape: [2, 3, 16], fill: {normal: [0, 200]}}
      - {name: two, values: 2, dtype: float32, constant: true}
      - {name: one, values: 1, dtype: float32, constant: true}
      - {name: epsilon, values: 1e-6, dtype: float32, constant: true}
      - {name: g, shape: [16], dtype: float32, constant: true}
    graph:
      nodes:
        - {op: Cast, inputs: [x], outputs: [wide], attrs: {to: float32}}
        - {op: Pow, inputs: [wide, two], outputs: [square]}
        - {op: ReduceMean, inputs: [square], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Add, inputs: [mean, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [root]}
        - {op: Div, inputs: [one, root], outputs: [inverse]}
        - {op: Mul, inputs: [wide, inverse], outputs: [z]}
        - {op: Mul, inputs: [g, z], outputs: [scaled]}
        - {op: Cast, inputs: [scaled], outputs: [y], attrs: {to: $dtype}}

  - name: skip-before-layer-norm
    description: The fused op has only the last axis, and a skip of the input's own shape.
    matrix:
      skip: [[2, 4, 4], [1, 4, 4], [2, 1, 4], [4]]
      form: [{axis: -1, g: [4]}, {axis: 1, g: [4, 4]}, {axis: 1, g: [4]}]
    exclude: [{skip: [1, 4, 4], form: {axis: 1}}, {skip: [2, 1, 4], form: {axis: 1}}, {skip: [4], form: {axis: 1}}]
    inputs:
      - {name: x, shape: [2, 4, 4]}
      - {name: skip, shape: $skip}
      - {name: g, shape: $form.g, constant: true}
      - {name: b, shape: $form.g, constant: true}
    graph:
      nodes:
        - {op: Add, inputs: [x, skip], outputs: [t]}
        - {op: LayerNormalization, inputs: [t, g, b], outputs: [y], attrs: {axis: $form.axis, epsilon: 0.01}}

  - name: bias-and-skip
    description: With a bias before the skip, the default epsilon, no shift, and the sum still wanted.
    matrix: {wanted: [[y], [y, t]]}
    inputs:
      - {name: x, shape: [2, 3, 8], fill: {normal: [0, 0.01]}}
      - {name: skip, shape: [2, 3, 8], fill: {normal: [0, 0.01]}}
      - {name: c, shape: [8], fill: {normal: [0, 0.01]}, constant: true}
      - {name: g, shape: [8], constant: true}
    graph:
      nodes:
        - {op: Add, inputs: [x, c], outputs: [s]}
        - {op: Add, inputs: [s, skip], outputs: [t]}
        - {op: LayerNormalization, inputs: [t, g], outputs: [y]}
      outputs: $wanted

  - name: group-norm
    description: Groups normalized as instances, whose own scale and shift need not be neutral.
    matrix: {inner: [{g: [1, 1], b: [0, 0]}, {g: [2, 0.5], b: [1, -1]}]}
    inputs:
      - {name: x, shape: [2, 4, 2, 3]}
      - {name: ig, values: $inner.g, constant: true}
      - {name: ib, values: $inner.b, constant: true}
      - {name: g, shape: [4, 1, 1], constant: true}
      - {name: b, shape: [4, 1, 1], constant: true}
    graph:
      nodes:
        - {op: Reshape, inputs: [x], outputs: [t], attrs: {shape: [0, 2, -1]}}
        - {op: InstanceNormalization, inputs: [t, ig, ib], outputs: [n]}
        - {op: Reshape, inputs: [n], outputs: [u], attrs: {shape: [2, 4, 2, 3]}}
        - {op: Mul, inputs: [u, g], outputs: [scaled]}
        - {op: Add, inputs: [scaled, b], outputs: [y]}

  - name: l2-norm
    description: Epsilon is a floor or an addend, under the root.
    matrix: {op: [Max, Add], over: [[1], [0, 2]]}
    inputs:
      - {name: x, shape: [2, 3, 4]}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [x, two], outputs: [square]}
        - {op: ReduceSum, inputs: [square], outputs: [total], attrs: {axes: $over}}
        - {op: $op, inputs: [total, epsilon], outputs: [padded]}
        - {op: Sqrt, inputs: [padded], outputs: [root]}
        - {op: Div, inputs: [x, root], outputs: [y]}

  - name: softmax
    description: It is Softmax only if the sum and the maximum run along one axis and keep it.
    matrix:
      form:
        - {max: [1], sum: [1], keep: true}
        - {max: [0], sum: [1], keep: true}
        - {max: [1], sum: [1], keep: false}
        - {max: [0, 1], sum: [0, 1], keep: true}
    inputs: [{name: x, shape: [4, 4], fill: normal}]
    graph:
      nodes:
        - {op: ReduceMax, inputs: [x], outputs: [top], attrs: {axes: $form.max, keepdims: $form.keep}}
        - {op: Sub, inputs: [x, top], outputs: [d]}
        - {op: Exp, inputs: [d], outputs: [e]}
        - {op: ReduceSum, inputs: [e], outputs: [total], attrs: {axes: $form.sum, keepdims: $form.keep}}
        - {op: Div, inputs: [e, total], outputs: [y]}

  - name: log-of-softmax
    description: The pair becomes LogSoftmax along the same axis, which opset 11 flattens at.
    opsets: [11, 18]
    inputs: [{name: x, shape: [2, 3, 4], fill: normal}]
    graph:
      nodes:
        - {op: Softmax, inputs: [x], outputs: [t], attrs: {axis: 1}}
        - {op: Log, inputs: [t], outputs: [y]}

  - name: attention
    description: Fused attention has one scale, a mask that broadcasts its way, and softmax along the keys.
    matrix:
      form:
        - {by: 2, mask: [4, 4], axis: -1}
        - {by: 3, mask: [2, 1, 1, 4], axis: -1}
        - {by: 2, mask: [2, 4, 1], axis: -1}
        - {by: 2, mask: [2, 2, 4, 4], axis: 2}
        - {by: [[[1]], [[4]]], mask: [4], axis: -1}
    dtypes: [float16, float32]
    inputs:
      - {name: q, shape: [2, 2, 4, 4]}
      - {name: k, shape: [2, 2, 4, 4]}
      - {name: v, shape: [2, 2, 4, 3]}
      - {name: by, values: $form.by, constant: true}
      - {name: mask, shape: $form.mask, fill: normal}
    graph:
      nodes:
        - {op: Transpose, inputs: [k], outputs: [kt], attrs: {perm: [0, 1, 3, 2]}}
        - {op: MatMul, inputs: [q, kt], outputs: [products]}
        - {op: Div, inputs: [products, by], outputs: [scores]}
        - {op: Add, inputs: [scores, mask], outputs: [masked]}
        - {op: Softmax, inputs: [masked], outputs: [p], attrs: {axis: $form.axis}}
        - {op: MatMul, inputs: [p, v], outputs: [y]}

  - name: attention-with-where
    description: Hidden keys get a finite score, so a query that sees none averages them all.
    matrix: {hidden: [-10000, -3.4e38, -1]}
    inputs:
      - {name: q, shape: [1, 2, 3, 4]}
      - {name: k, shape: [1, 1, 4, 3]}
      - {name: v, shape: [1, 1, 3, 4]}
      - {name: hidden, values: $hidden, constant: true}
      - {name: seen, values: [[true, false, true], [false, false, false], [true, true, false]], dtype: bool}
    graph:
      nodes:
        - {op: MatMul, inputs: [q, k], outputs: [scores]}
        - {op: Where, inputs: [seen, scores, hidden], outputs: [masked]}
        - {op: Softmax, inputs: [masked], outputs: [p]}
        - {op: MatMul, inputs: [p, v], outputs: [y]}

  - name: attention-block
    description: Projections, heads, attention and the heads joined again, as an encoder has them.
    matrix: {wanted: [[y], [y, p]]}
    inputs:
      - {name: x, shape: [2, 5, 8]}
      - {name: wq, shape: [8, 8], constant: true}
      - {name: wk, shape: [8, 8], constant: true}
      - {name: wv, shape: [8, 8], constant: true}
      - {name: bias, shape: [8], constant: true}
      - {name: scale, values: 0.5, constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [x, wq], outputs: [q0]}
        - {op: Add, inputs: [q0, bias], outputs: [q1]}
        - {op: Reshape, inputs: [q1], outputs: [q2], attrs: {shape: [0, 0, 2, 4]}}
        - {op: Transpose, inputs: [q2], outputs: [q], attrs: {perm: [0, 2, 1, 3]}}
        - {op: MatMul, inputs: [x, wk], outputs: [k0]}
        - {op: Reshape, inputs: [k0], outputs: [k1], attrs: {shape: [0, 0, 2, 4]}}
        - {op: Transpose, inputs: [k1], outputs: [k], attrs: {perm: [0, 2, 3, 1]}}
        - {op: MatMul, inputs: [x, wv], outputs: [v0]}
        - {op: Reshape, inputs: [v0], outputs: [v1], attrs: {shape: [0, 0, 2, 4]}}
        - {op: Transpose, inputs: [v1], outputs: [v], attrs: {perm: [0, 2, 1, 3]}}
        - {op: MatMul, inputs: [q, k], outputs: [products]}
        - {op: Mul, inputs: [products, scale], outputs: [scores]}
        - {op: Softmax, inputs: [scores], outputs: [p]}
        - {op: MatMul, inputs: [p, v], outputs: [heads]}
        - {op: Transpose, inputs: [heads], outputs: [tokens], attrs: {perm: [0, 2, 1, 3]}}
        - {op: Reshape, inputs: [tokens], outputs: [y], attrs: {shape: [0, 0, 8]}}
      outputs: $wanted

  - name: rotary
    description: Halves swapped and one negated; the two halves of the caches need not be alike.
    matrix: {cache: [[1, 1, 3, 8], [1, 2, 1, 8]]}
    inputs: [{name: x, shape: [1, 2, 3, 8]}, {name: cos, shape: $cache}, {name: sin, shape: $cache}]
    graph:
      nodes:
        - {op: Slice, inputs: [x], outputs: [first], attrs: {starts: [0], ends: [4], axes: [3]}}
        - {op: Slice, inputs: [x], outputs: [second], attrs: {starts: [4], ends: [9223372036854775807], axes: [3]}}
        - {op: Neg, inputs: [second], outputs: [negated]}
        - {op: Concat, inputs: [negated, first], outputs: [swapped], attrs: {axis: -1}}
        - {op: Mul, inputs: [x, cos], outputs: [a]}
        - {op: Mul, inputs: [swapped, sin], outputs: [b]}
        - {op: Add, inputs: [a, b], outputs: [y]}

  - name: rms-norm-constants
    description: Epsilon is large enough to matter, on either side of its Add, and may add axes.
    matrix:
      form:
        - {sum: [epsilon, m], epsilon: [], power: []}
        - {sum: [m, epsilon], epsilon: [1, 1, 1], power: []}
        - {sum: [m, epsilon], epsilon: [], power: [1, 1, 1]}
    inputs:
      - {name: x, shape: [2, 4]}
      - {name: power, values: 2, shape: $form.power, constant: true}
      - {name: epsilon, values: 0.25, shape: $form.epsilon, constant: true}
      - {name: g, shape: [4], constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [x, power], outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [m], attrs: {axes: [-1]}}
        - {op: Add, inputs: $form.sum, outputs: [v]}
        - {op: Sqrt, inputs: [v], outputs: [r]}
        - {op: Div, inputs: [x, r], outputs: [n]}
        - {op: Mul, inputs: [n, g], outputs: [y]}

  - name: norm-of-a-vector
    description: At rank 1, the scale cannot be told from the normalized values by its shape.
    matrix: {of: [x, d], product: [[n, g], [g, n]]}
    inputs:
      - {name: x, shape: [4]}
      - {name: two, values: 2, constant: true}
      - {name: epsilon, values: 0.25, constant: true}
      - {name: g, shape: [4], constant: true}
      - {name: b, shape: [4], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [$of, two], outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [m], attrs: {axes: [-1]}}
        - {op: Add, inputs: [m, epsilon], outputs: [v]}
        - {op: Sqrt, inputs: [v], outputs: [r]}
        - {op: Div, inputs: [$of, r], outputs: [n]}
        - {op: Mul, inputs: $product, outputs: [scaled]}
        - {op: Add, inputs: [scaled, b], outputs: [y]}

  - name: l2-norm-constants
    description: The power of a spelled-out L2 norm may add axes.
    matrix: {power: [[], [1, 1, 1]]}
    inputs:
      - {name: x, shape: [2, 3]}
      - {name: two, values: 2, shape: $power, constant: true}
      - {name: epsilon, values: 0.25, constant: true}
    graph:
      nodes:
        - {op: Pow, inputs: [x, two], outputs: [p]}
        - {op: ReduceSum, inputs: [p], outputs: [t], attrs: {axes: [-1]}}
        - {op: Max, inputs: [t, epsilon], outputs: [m]}
        - {op: Sqrt, inputs: [m], outputs: [r]}
        - {op: Div, inputs: [x, r], outputs: [y]}

  - name: layer-norm-constants
    description: The power or the epsilon of a spelled-out LayerNormalization may add axes.
    matrix: {form: [{power: [1, 1, 1], epsilon: []}, {power: [], epsilon: [1, 1, 1]}]}
    inputs:
      - {name: x, shape: [2, 4]}
      - {name: two, values: 2, shape: $form.power, constant: true}
      - {name: epsilon, values: 0.25, shape: $form.epsilon, constant: true}
      - {name: g, shape: [4], constant: true}
      - {name: b, shape: [4], constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [-1]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [v], attrs: {axes: [-1]}}
        - {op: Add, inputs: [v, epsilon], outputs: [t]}
        - {op: Sqrt, inputs: [t], outputs: [r]}
        - {op: Div, inputs: [d, r], outputs: [n]}
        - {op: Mul, inputs: [n, g], outputs: [m]}
        - {op: Add, inputs: [m, b], outputs: [y]}

  - name: mean-variance-constants
    description: The power may add axes also where no scale follows the division.
    opset: 13
    inputs:
      - {name: x, values: [[1, 3], [2, 8]]}
      - {name: two, values: [[[2]]], constant: true}
      - {name: epsilon, values: 0.25, constant: true}
    graph:
      nodes:
        - {op: ReduceMean, inputs: [x], outputs: [mean], attrs: {axes: [1]}}
        - {op: Sub, inputs: [x, mean], outputs: [d]}
        - {op: Pow, inputs: [d, two], outputs: [p]}
        - {op: ReduceMean, inputs: [p], outputs: [v], attrs: {axes: [1]}}
        - {op: Add, inputs: [v, epsilon], outputs: [t]}
        - {op: Sqrt, inputs: [t], outputs: [r]}
        - {op: Div, inputs: [d, r], outputs: [y]}
