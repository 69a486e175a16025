# Optimizers fold a Transpose into a matrix product, or push it through its neighbours until two cancel.
opset: 18
cases:
  - name: into-gemm
    description: Only a true transposition may flip Gemm's flags, whatever they were.
    matrix: {left: [[0, 1], [1, 0]], right: [[0, 1], null], flag: [false, true]}
    inputs: [{name: a, shape: [3, 3]}, {name: b, shape: [3, 3]}, {name: c, shape: [3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [ta], attrs: {perm: $left}}
        - {op: Transpose, inputs: [b], outputs: [tb], attrs: {perm: $right}}
        - {op: Gemm, inputs: [ta, tb, c], outputs: [y], attrs: {transA: $flag, alpha: 0.5}}

  - name: after-gemm
    description: Transposing a product swaps its operands, but an identity permutation does not.
    matrix: {perm: [[0, 1], [1, 0]], flag: [false, true]}
    inputs: [{name: a, shape: [3, 3]}, {name: b, shape: [3, 3]}]
    graph:
      nodes:
        - {op: Gemm, inputs: [a, b], outputs: [t], attrs: {transB: $flag}}
        - {op: Transpose, inputs: [t], outputs: [y], attrs: {perm: $perm}}

  - name: after-gemm-with-bias
    description: The bias would have to be transposed too.
    inputs:
      - {name: a, shape: [3, 3]}
      - {name: b, shape: [3, 3]}
      - {name: c, shape: [3], constant: true}
    graph:
      nodes:
        - {op: Gemm, inputs: [a, b, c], outputs: [t]}
        - {op: Transpose, inputs: [t], outputs: [y]}

  - name: into-matmul-left
    description: Only some permutations are a flag of a batched product.
    matrix:
      perm: [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], null]
      b: [[3], [3, 3], [3, 3, 3]]
    inputs: [{name: a, shape: [3, 3, 3]}, {name: b, shape: $b}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [t], attrs: {perm: $perm}}
        - {op: MatMul, inputs: [t, b], outputs: [y]}

  - name: into-matmul-right
    description: The same on the right, where a vector on the left has no axes to swap.
    matrix: {perm: [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], null], a: [[3], [3, 3], [3, 3, 3]]}
    inputs: [{name: a, shape: $a}, {name: b, shape: [3, 3, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [b], outputs: [t], attrs: {perm: $perm}}
        - {op: MatMul, inputs: [a, t], outputs: [y]}

  - name: matrix-and-vector
    description: A transposed matrix meets a vector on either side.
    matrix: {perm: [[0, 1], [1, 0]]}
    dtypes: [float32, float64, int32]
    inputs: [{name: a, shape: [4, 4]}, {name: v, shape: [4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [ta], attrs: {perm: $perm}}
        - {op: MatMul, inputs: [ta, v], outputs: [y]}
        - {op: Transpose, inputs: [a], outputs: [tb], attrs: {perm: $perm}}
        - {op: MatMul, inputs: [v, tb], outputs: [z]}

  - name: transposed-vector
    description: Transposing a vector changes nothing.
    inputs: [{name: v, shape: [3]}, {name: b, shape: [3, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [v], outputs: [t]}
        - {op: MatMul, inputs: [t, b], outputs: [y]}

  - name: into-matmul-both
    description: The permutations of attention heads, on both operands.
    matrix: {left: [[0, 2, 1, 3], [1, 2, 0, 3]], right: [[0, 2, 3, 1], [1, 2, 3, 0], [0, 1, 3, 2]]}
    inputs: [{name: a, shape: [3, 3, 3, 3]}, {name: b, shape: [3, 3, 3, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [ta], attrs: {perm: $left}}
        - {op: Transpose, inputs: [b], outputs: [tb], attrs: {perm: $right}}
        - {op: MatMul, inputs: [ta, tb], outputs: [y]}

  - name: through-cast-into-matmul
    description: The Transpose is moved past a Cast, and its result is still wanted.
    inputs: [{name: a, shape: [4, 3], dtype: float16}, {name: b, shape: [4, 2]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [t]}
        - {op: Cast, inputs: [t], outputs: [c], attrs: {to: float32}}
        - {op: MatMul, inputs: [c, b], outputs: [y]}
      outputs: [y, t]

  - name: after-matmul
    description: A product that is transposed, with constant weights.
    matrix: {perm: [[0, 1, 2], [0, 2, 1], [1, 0, 2]]}
    inputs: [{name: a, shape: [3, 3, 3]}, {name: b, shape: [3, 3], constant: true}]
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Transpose, inputs: [t], outputs: [y], attrs: {perm: $perm}}

  - name: pair
    description: Two permutations compose in order, and cancel only if they are inverses.
    matrix: {first: [[1, 2, 0], null], second: [[1, 2, 0], [2, 0, 1], [0, 2, 1], null]}
    inputs: [{name: x, shape: [2, 3, 4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: $first}}
        - {op: Transpose, inputs: [t], outputs: [y], attrs: {perm: $second}}

  - name: around-broadcast
    description: An operand of lower rank must be given axes before it is permuted.
    matrix: {op: [Sub, PRelu], c: [[], [3], [3, 1], [3, 1, 3]], constant: [false, true]}
    exclude: [{op: PRelu, constant: false}]
    inputs: [{name: x, shape: [3, 3, 3]}, {name: c, shape: $c, constant: $constant}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: $op, inputs: [t, c], outputs: [u]}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [2, 0, 1]}}

  - name: below-higher-rank
    description: The other operand has the higher rank.
    inputs: [{name: x, shape: [3, 3]}, {name: c, shape: [2, 3, 3], constant: true}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t]}
        - {op: Sub, inputs: [c, t], outputs: [u]}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [0, 2, 1]}}

  - name: shared-constant
    description: A constant that is permuted for one reader must stay as it is for the other.
    inputs: [{name: x, shape: [3, 3]}, {name: c, shape: [3, 3], constant: true}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t]}
        - {op: Sub, inputs: [t, c], outputs: [u]}
        - {op: Transpose, inputs: [u], outputs: [y]}
        - {op: Mul, inputs: [x, c], outputs: [z]}

  - name: before-reduction
    description: The axes are mapped through the permutation, and dropped ones renumber the rest.
    matrix: {op: [ReduceSum, ReduceMax], over: [[0], [-1, 1], null], keep: [false, true]}
    inputs: [{name: x, shape: [2, 3, 4, 5]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [2, 0, 3, 1]}}
        - {op: $op, inputs: [t], outputs: [y], attrs: {axes: $over, keepdims: $keep}}

  - name: before-idle-reduction
    description: A reduction over no axes leaves the permutation in force.
    matrix: {listed: [null, []]}
    inputs: [{name: x, shape: [3, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t]}
        - {op: ReduceSum, inputs: [t], outputs: [y], attrs: {axes: $listed, noop_with_empty_axes: true}}

  - name: before-argmax
    description: The same for an index, whose default axis is 0.
    matrix: {along: [null, -1], keep: [false, true]}
    inputs: [{name: x, shape: [2, 3, 4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: ArgMax, inputs: [t], outputs: [y], attrs: {axis: $along, keepdims: $keep}}

  - name: around-softmax
    description: Before opset 13 the axis splits the shape in two, and the default is another.
    matrix: {op: [Softmax, Hardmax], along: [null, 0, 1]}
    opsets: [11, 18]
    inputs: [{name: x, shape: [3, 3, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [0, 2, 1]}}
        - {op: $op, inputs: [t], outputs: [u], attrs: {axis: $along}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [0, 2, 1]}}

  - name: around-pad
    description: Pads are permuted, or else the axes that they name.
    matrix:
      form:
        - {pads: [1, 0, 2, 0, 3, 1], axes: null}
        - {pads: [1, 0, 2, 3], axes: [-1, 0]}
        - {pads: [1, 0, 2, 0, 3, 1], axes: [2, 0, 1]}
    inputs: [{name: x, shape: [2, 3, 4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: Pad, inputs: [t], outputs: [u], attrs: {pads: $form.pads, axes: $form.axes}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [2, 0, 1]}}

  - name: around-slice
    description: Omitted axes are the first ones of the permuted tensor.
    matrix: {listed: [null, [-1, 0]]}
    inputs: [{name: x, shape: [4, 4, 4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: Slice, inputs: [t], outputs: [u], attrs: {starts: [1, 3], ends: [3, 0], steps: [1, -2], axes: $listed}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [2, 0, 1]}}

  - name: around-tile
    description: The repeats are permuted by the inverse.
    inputs: [{name: x, shape: [2, 3, 4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: Tile, inputs: [t], outputs: [u], attrs: {repeats: [1, 2, 3]}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [2, 0, 1]}}

  - name: around-resize
    description: Scales are permuted, or else the axes that they name.
    matrix:
      form:
        - {scales: [1, 1, 2, 3], axes: null}
        - {scales: [3, 2], axes: [3, 2]}
        - {scales: [1, 1, 3, 2], axes: [0, 1, 3, 2]}
      mode: [nearest, linear]
    inputs: [{name: x, shape: [1, 3, 4, 2]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [0, 3, 1, 2]}}
        - {op: Resize, inputs: [t], outputs: [u], attrs: {scales: $form.scales, axes: $form.axes, mode: $mode}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [0, 2, 3, 1]}}

  - name: around-concat
    description: The operands come through the same permutation, or through different ones.
    matrix: {other: [[1, 2, 0], [2, 0, 1]]}
    inputs:
      - {name: a, shape: [3, 3, 3]}
      - {name: b, shape: [3, 3, 3]}
      - {name: c, shape: [3, 3, 1], constant: true}
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [ta], attrs: {perm: [1, 2, 0]}}
        - {op: Transpose, inputs: [b], outputs: [tb], attrs: {perm: $other}}
        - {op: Concat, inputs: [ta, tb, c], outputs: [u], attrs: {axis: -1}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [2, 0, 1]}}

  - name: before-split
    description: Every part needs the permutation; the default axis is the permuted tensor's first.
    matrix: {along: [null, -1]}
    inputs: [{name: x, shape: [4, 4, 4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: Split, inputs: [t], outputs: [a, b], attrs: {axis: $along, split: [1, 3]}}
        - {op: Transpose, inputs: [a], outputs: [y], attrs: {perm: [2, 0, 1]}}

  - name: before-squeeze
    description: Removing an axis renumbers the permutation.
    matrix: {listed: [null, [-1], [1]]}
    inputs: [{name: x, shape: [1, 3, 1, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [3, 0, 1, 2]}}
        - {op: Squeeze, inputs: [t], outputs: [y], attrs: {axes: $listed}}

  - name: before-unsqueeze
    description: So does adding one.
    matrix: {listed: [[1], [-1, 0]]}
    inputs: [{name: x, shape: [2, 3, 4]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: Unsqueeze, inputs: [t], outputs: [y], attrs: {axes: $listed}}

  - name: before-gather
    description: Indices of another rank than 1 shift the later axes.
    matrix: {indices: [-1, [2, 0], [[1], [2]]]}
    inputs: [{name: x, shape: [3, 3, 3]}, {name: i, values: $indices, dtype: int64, constant: true}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: Gather, inputs: [t, i], outputs: [u], attrs: {axis: 1}}
        - {op: Transpose, inputs: [u], outputs: [y]}

  - name: before-reshape
    description: A Reshape is a permutation only if it moves nothing but axes of size 1.
    matrix: {to: [[3, 1, 3], [0, -1, 1], [1, 3, 3], [9]]}
    inputs: [{name: x, shape: [3, 3, 1]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [2, 1, 0]}}
        - {op: Reshape, inputs: [t], outputs: [y], attrs: {shape: $to}}

  - name: around-pool
    description: A pool between the two changes of layout, whose indices count in the inner one.
    dtypes: [float32, int8]
    inputs: [{name: x, shape: [1, 4, 5, 3], fill: arange}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [0, 3, 1, 2]}}
        - {op: MaxPool, inputs: [t], outputs: [u, i], attrs: {kernel_shape: [2, 3], pads: [1, 0, 0, 1]}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [0, 2, 3, 1]}}

  - name: around-quantization
    description: The axis of the scales is mapped, also when it is the default.
    matrix: {along: [null, -1]}
    inputs:
      - {name: x, shape: [3, 3, 3], fill: exact}
      - {name: s, values: [0.5, 0.25, 0.125], constant: true}
      - {name: z, values: [1, 2, 3], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [q], attrs: {axis: $along}}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d], attrs: {axis: $along}}
        - {op: Transpose, inputs: [d], outputs: [y], attrs: {perm: [2, 0, 1]}}
      outputs: [y, q]

  - name: cast-still-wanted
    description: The Cast between a Transpose and a product is also an output.
    dtypes: [float32, int32]
    inputs: [{name: a, shape: [4, 3]}, {name: b, shape: [4, 2], dtype: float32}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [t], attrs: {perm: [1, 0]}}
        - {op: Cast, inputs: [t], outputs: [c], attrs: {to: float32}}
        - {op: MatMul, inputs: [c, b], outputs: [y]}
      outputs: [y, c]

  - name: batch-axes-into-matmul
    description: A permutation of the batch axes is a flag only if the other operand has them too.
    matrix: {perm: [[1, 2, 0], [1, 0, 2]], b: [[3, 3], [3, 3, 3]]}
    dtypes: [float32, int32]
    inputs: [{name: a, shape: [3, 3, 3]}, {name: b, shape: $b, dtype: float32}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [t], attrs: {perm: $perm}}
        - {op: Cast, inputs: [t], outputs: [c], attrs: {to: float32}}
        - {op: MatMul, inputs: [c, b], outputs: [y]}

  - name: before-one-number
    description: A constant of one element commutes with a Transpose only if it adds no axes.
    matrix: {op: [Add, Mul], c: [[1, 1], [1, 1, 1]]}
    inputs: [{name: x, shape: [2, 3]}, {name: c, values: 2, shape: $c, constant: true}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 0]}}
        - {op: $op, inputs: [t, c], outputs: [y]}

  - name: into-gemm-and-still-wanted
    description: Both operands are transposed, and one of them is also an output.
    matrix: {wanted: [[y, ta], [y, tb]]}
    inputs: [{name: a, shape: [3, 2]}, {name: b, shape: [4, 3]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [a], outputs: [ta], attrs: {perm: [1, 0]}}
        - {op: Transpose, inputs: [b], outputs: [tb], attrs: {perm: [1, 0]}}
        - {op: Gemm, inputs: [ta, tb], outputs: [y]}
      outputs: $wanted

  - name: around-two-axes-of-scales
    description: The pair's two ops have different axes, one of which counts from the end.
    inputs:
      - {name: x, shape: [3, 3, 3]}
      - {name: s, values: [0.5, 0.25, 0.125], constant: true}
      - {name: z, values: [1, 2, 3], dtype: int8, constant: true}
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: QuantizeLinear, inputs: [t, s, z], outputs: [q]}
        - {op: DequantizeLinear, inputs: [q, s, z], outputs: [d], attrs: {axis: -3}}
        - {op: Transpose, inputs: [d], outputs: [y], attrs: {perm: [2, 0, 1]}}
      outputs: [q, y]

  - name: around-an-empty-slice
    description: Both axes are cut to nothing, the second by a start that is clamped to its end.
    inputs: [{name: x, shape: [1, 1, 1]}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [1, 2, 0]}}
        - {op: Slice, inputs: [t], outputs: [u], attrs: {starts: [1, 3], ends: [3, 0], steps: [1, -2]}}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: [2, 0, 1]}}
