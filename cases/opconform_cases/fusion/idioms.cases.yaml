# Chains of moves that amount to one other op, or to none.
opset: 18
cases:
  - name: extreme-of-two
    description: The least of two joined tensors is their Min only if each is one element.
    matrix: {op: [ReduceMin, ReduceMax], shape: [[1], [3]]}
    inputs: [{name: a, shape: $shape}, {name: b, shape: $shape}]
    graph:
      nodes:
        - {op: Concat, inputs: [a, b], outputs: [t], attrs: {axis: 0}}
        - {op: $op, inputs: [t], outputs: [y], attrs: {axes: [0], keepdims: false}}

  - name: expand-before-matmul
    description: MatMul broadcasts batches by itself, but not rows, and not beyond its other operand.
    matrix: {form: [{a: [1, 2, 3], to: [4, 2, 3], b: [4, 3, 5]}, {a: [1, 2, 3], to: [4, 2, 3], b: [3, 5]}, {a: [4, 1, 3], to: [4, 2, 3], b: [4, 3, 5]}]}
    inputs: [{name: a, shape: $form.a, constant: true}, {name: b, shape: $form.b}]
    graph:
      nodes:
        - {op: Expand, inputs: [a], outputs: [e], attrs: {shape: $form.to}}
        - {op: MatMul, inputs: [e, b], outputs: [y]}

  - name: convolved-halves
    description: Two convolutions of halves are one with groups, if they are alike and in order.
    matrix: {form: [{order: [l, r], pads: [1, 1, 1, 1]}, {order: [r, l], pads: [1, 1, 1, 1]}, {order: [l, r], pads: [2, 0, 0, 2]}]}
    inputs:
      - {name: x, shape: [1, 4, 4, 4], fill: exact}
      - {name: w, shape: [3, 2, 3, 3], fill: exact, constant: true}
      - {name: v, shape: [3, 2, 3, 3], fill: exact, constant: true}
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {axis: 1, num_outputs: 2}}
        - {op: Conv, inputs: [a, w], outputs: [l], attrs: {pads: [1, 1, 1, 1]}}
        - {op: Conv, inputs: [b, v], outputs: [r], attrs: {pads: $form.pads}}
        - {op: Concat, inputs: $form.order, outputs: [y], attrs: {axis: 1}}

  - name: slice-of-concat
    description: A slice is one of the joined tensors only if it has just its ends, and a step of 1.
    matrix: {cut: [{from: 0, to: 3, by: 1}, {from: 3, to: 5, by: 1}, {from: 1, to: 4, by: 1}, {from: 0, to: 3, by: 2}, {from: -2, to: 9, by: 1}]}
    inputs: [{name: a, shape: [2, 3]}, {name: b, shape: [2, 2]}, {name: c, shape: [2, 1]}]
    graph:
      nodes:
        - {op: Concat, inputs: [a, b, c], outputs: [t], attrs: {axis: 1}}
        - {op: Slice, inputs: [t], outputs: [s], attrs: {starts: [$cut.from], ends: [$cut.to], axes: [1], steps: [$cut.by]}}
        - {op: Neg, inputs: [s], outputs: [y]}

  - name: gather-and-unsqueeze
    description: The axis that a scalar index removes comes back, there or elsewhere.
    matrix: {at: [0, 1]}
    inputs: [{name: x, shape: [3, 3]}, {name: i, values: 1, dtype: int64, constant: true}]
    graph:
      nodes:
        - {op: Gather, inputs: [x, i], outputs: [g]}
        - {op: Unsqueeze, inputs: [g], outputs: [u], attrs: {axes: [$at]}}
        - {op: Neg, inputs: [u], outputs: [y]}

  - name: unsqueeze-and-gather
    description: The pair is idle only if the Gather takes the new axis.
    matrix: {axis: [0, 1]}
    inputs: [{name: x, shape: [3, 3]}, {name: i, values: 0, dtype: int64, constant: true}]
    graph:
      nodes:
        - {op: Unsqueeze, inputs: [x], outputs: [u], attrs: {axes: [0]}}
        - {op: Gather, inputs: [u, i], outputs: [g], attrs: {axis: $axis}}
        - {op: Neg, inputs: [g], outputs: [y]}

  - name: reduce-and-reshape
    description: The Reshape stands for `keepdims` only if it puts the axis back in its place.
    matrix: {op: [ReduceSum, ReduceMax], shape: [[3, 1, 3], [1, 3, 3], [9, 1]]}
    inputs: [{name: x, shape: [3, 3, 3]}]
    graph:
      nodes:
        - {op: $op, inputs: [x], outputs: [r], attrs: {axes: [1], keepdims: false}}
        - {op: Reshape, inputs: [r], outputs: [y], attrs: {shape: $shape}}

  - name: unsqueeze-and-reduce
    description: The new axis moves to after the reduction, which shifts the others.
    matrix: {at: [0, 2], over: [[1], [-1], [0, 2]], keep: [true, false]}
    inputs: [{name: x, shape: [2, 3, 4]}]
    graph:
      nodes:
        - {op: Unsqueeze, inputs: [x], outputs: [u], attrs: {axes: [$at]}}
        - {op: ReduceMean, inputs: [u], outputs: [y], attrs: {axes: $over, keepdims: $keep}}

  - name: slice-before-gather-elements
    description: A slice from 0 is idle before GatherElements, unless an index counts from its end.
    matrix: {index: [[[1, 0], [2, 1]], [[-1, 0], [2, -3]]]}
    inputs: [{name: x, shape: [2, 5]}, {name: i, values: $index, dtype: int64}]
    graph:
      nodes:
        - {op: Slice, inputs: [x], outputs: [s], attrs: {starts: [0], ends: [3], axes: [1]}}
        - {op: GatherElements, inputs: [s, i], outputs: [y], attrs: {axis: 1}}

  - name: two-resizes
    description: Resizes of different axes are one only if they sample alike.
    matrix: {form: [{mode: linear, at: half_pixel}, {mode: linear, at: asymmetric}, {mode: nearest, at: half_pixel}]}
    opset: 19
    inputs: [{name: x, shape: [1, 2, 3, 4]}]
    graph:
      nodes:
        - {op: Resize, inputs: [x], outputs: [t], attrs: {scales: [2], axes: [2], mode: linear}}
        - {op: Resize, inputs: [t], outputs: [y], attrs: {scales: [2], axes: [3], mode: $form.mode, coordinate_transformation_mode: $form.at}}

  - name: upsampling-by-product
    description: A product with ones repeats each pixel; one with other numbers does more.
    matrix: {by: [1, 2]}
    inputs:
      - {name: x, shape: [1, 2, 3, 2]}
      - {name: by, values: $by, shape: [1, 1, 2, 1, 2, 1], constant: true}
    graph:
      nodes:
        - {op: Reshape, inputs: [x], outputs: [r], attrs: {shape: [1, 2, 1, 3, 1, 2]}}
        - {op: Mul, inputs: [r, by], outputs: [m]}
        - {op: Reshape, inputs: [m], outputs: [y], attrs: {shape: [1, 4, 6, 2]}}

  - name: upsampling-by-concat
    description: Parts repeated in place are a nearest Resize only if each is one element wide.
    matrix: {shape: [[1, 2, 2, 3], [1, 2, 4, 3]], order: [[a, a, b, b], [b, b, a, a]]}
    inputs: [{name: x, shape: $shape}]
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {axis: 2, num_outputs: 2}}
        - {op: Concat, inputs: $order, outputs: [y], attrs: {axis: 2}}

  - name: space-to-batch
    description: SpaceToDepth with the batch in the place of the channels.
    matrix: {value: [0, 5]}
    inputs: [{name: x, shape: [2, 1, 3, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 0, 2, 3]}}
        - {op: Pad, inputs: [t], outputs: [p], attrs: {pads: [0, 0, 1, 0, 0, 0, 0, 1], constant_value: $value}}
        - {op: SpaceToDepth, inputs: [p], outputs: [s], attrs: {blocksize: 2}}
        - {op: Transpose, inputs: [s], outputs: [y], attrs: {perm: [1, 0, 2, 3]}}

  - name: batch-to-space
    description: The way back, in either order of the blocks.
    matrix: {mode: [DCR, CRD]}
    inputs: [{name: x, shape: [8, 1, 2, 2]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 0, 2, 3]}}
        - {op: DepthToSpace, inputs: [t], outputs: [d], attrs: {blocksize: 2, mode: $mode}}
        - {op: Slice, inputs: [d], outputs: [s], attrs: {starts: [0, 0, 1, 0], ends: [1, 2, 4, 3]}}
        - {op: Transpose, inputs: [s], outputs: [y], attrs: {perm: [1, 0, 2, 3]}}

  - name: split-squeeze-concat
    description: Parts that lose their axis and are joined along another are a transposition.
    matrix: {order: [[p, q], [q, p]], axis: [0, 1]}
    inputs: [{name: x, shape: [3, 2, 4]}]
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {axis: 1, num_outputs: 2}}
        - {op: Squeeze, inputs: [a], outputs: [p], attrs: {axes: [1]}}
        - {op: Squeeze, inputs: [b], outputs: [q], attrs: {axes: [1]}}
        - {op: Concat, inputs: $order, outputs: [y], attrs: {axis: $axis}}

  - name: frames
    description: Overlapping slices, stacked, are one Gather.
    matrix: {second: [{from: 2, to: 6, by: 1}, {from: 0, to: 8, by: 2}]}
    inputs: [{name: x, shape: [2, 8]}]
    graph:
      nodes:
        - {op: Slice, inputs: [x], outputs: [a], attrs: {starts: [0], ends: [4], axes: [1]}}
        - {op: Slice, inputs: [x], outputs: [b], attrs: {starts: [$second.from], ends: [$second.to], axes: [1], steps: [$second.by]}}
        - {op: Reshape, inputs: [a], outputs: [p], attrs: {shape: [2, 1, 4]}}
        - {op: Reshape, inputs: [b], outputs: [q], attrs: {shape: [2, 1, 4]}}
        - {op: Concat, inputs: [p, q], outputs: [y], attrs: {axis: 1}}

  - name: reversed-channels
    description: Colours in the other order before a Conv, which may take that into its weights.
    matrix: {order: [[r, g, b], [b, g, r], [g, b, r]]}
    inputs:
      - {name: x, shape: [1, 3, 3, 3], fill: exact}
      - {name: w, shape: [2, 3, 2, 2], fill: exact, constant: true}
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [r, g, b], attrs: {axis: 1, num_outputs: 3}}
        - {op: Concat, inputs: $order, outputs: [t], attrs: {axis: 1}}
        - {op: Conv, inputs: [t, w], outputs: [y]}

  - name: transposed-running-sum
    description: A Transpose moves past a CumSum, whose axis moves with it.
    matrix: {axis: [0, -1]}
    inputs: [{name: x, shape: [2, 3, 4], fill: exact}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [2, 0, 1]}}
        - {op: CumSum, inputs: [t], outputs: [c], attrs: {axis: $axis}}
        - {op: Transpose, inputs: [c], outputs: [y], attrs: {perm: [1, 2, 0]}}

  - name: convolved-halves-joined-otherwise
    description: The results are joined along the rows, or one is joined to the input.
    matrix: {form: [{other: r, axis: 2}, {other: x, axis: 1}]}
    inputs:
      - {name: x, shape: [1, 2, 1, 2], fill: exact}
      - {name: w, values: [[[[2]]]], constant: true}
      - {name: v, values: [[[[5]]]], constant: true}
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {axis: 1, num_outputs: 2}}
        - {op: Conv, inputs: [a, w], outputs: [l]}
        - {op: Conv, inputs: [b, v], outputs: [r]}
        - {op: Concat, inputs: [l, $form.other], outputs: [y], attrs: {axis: $form.axis}}

  - name: space-to-batch-transposed
    description: The first Transpose also swaps rows and columns.
    inputs: [{name: x, shape: [2, 1, 3, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 0, 3, 2]}}
        - {op: Pad, inputs: [t], outputs: [p], attrs: {pads: [0, 0, 1, 0, 0, 0, 0, 1]}}
        - {op: SpaceToDepth, inputs: [p], outputs: [s], attrs: {blocksize: 2}}
        - {op: Transpose, inputs: [s], outputs: [y], attrs: {perm: [1, 0, 2, 3]}}

  - name: batch-to-nothing
    description: The Slice leaves none of the batch.
    inputs: [{name: x, shape: [8, 1, 2, 2]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 0, 2, 3]}}
        - {op: DepthToSpace, inputs: [t], outputs: [d], attrs: {blocksize: 2}}
        - {op: Slice, inputs: [d], outputs: [s], attrs: {starts: [0, 0, 1, 0], ends: [1, 0, 4, 3]}}
        - {op: Transpose, inputs: [s], outputs: [y], attrs: {perm: [1, 0, 2, 3]}}

  - name: split-squeeze-concat-from-the-end
    description: The same with an axis that counts from the end.
    inputs: [{name: x, shape: [3, 2, 4]}]
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {axis: 1, num_outputs: 2}}
        - {op: Squeeze, inputs: [a], outputs: [p], attrs: {axes: [1]}}
        - {op: Squeeze, inputs: [b], outputs: [q], attrs: {axes: [1]}}
        - {op: Concat, inputs: [p, q], outputs: [y], attrs: {axis: -2}}

  - name: parts-repeated-along-another-axis
    description: The Concat's axis is not the Split's.
    inputs: [{name: x, shape: [1, 2, 2, 3]}]
    graph:
      nodes:
        - {op: Split, inputs: [x], outputs: [a, b], attrs: {axis: 2, num_outputs: 2}}
        - {op: Concat, inputs: [a, a, b, b], outputs: [y], attrs: {axis: -1}}
