# Optimizers fold scales, biases and activations into a convolution, and keep its layout for what follows.
opset: 18
fills: [exact]
cases:
  - name: constant-after
    description: Only a constant that varies along the maps alone may join the weights or the bias.
    matrix:
      op: [Add, Mul]
      c: [[], [3], [3, 1], [3, 1, 1], [1, 3, 1, 1], [3, 1, 1, 1], [1, 1, 3, 1, 1]]
    inputs:
      - {name: x, shape: [1, 2, 4, 4]}
      - {name: w, shape: [3, 2, 2, 2], constant: true}
      - {name: b, shape: [3], constant: true}
      - {name: c, shape: $c, fill: ties, constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w, b], outputs: [t]}
        - {op: $op, inputs: [t, c], outputs: [y]}

  - name: constant-after-no-bias
    description: There is no bias to fold into, and the constant comes first.
    matrix: {op: [Add, Mul, Sub], c: [[1], [4, 1]]}
    dtypes: [float32, float64]
    inputs:
      - {name: x, shape: [1, 4, 5]}
      - {name: w, shape: [4, 2, 2], constant: true}
      - {name: c, shape: $c, constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [t], attrs: {group: 2}}
        - {op: $op, inputs: [c, t], outputs: [y]}

  - name: one-map
    description: A constant for several channels widens a result that has one.
    matrix: {op: [Add, Mul]}
    inputs:
      - {name: x, shape: [1, 2, 4, 4]}
      - {name: w, shape: [1, 2, 2, 2], constant: true}
      - {name: b, shape: [1], constant: true}
      - {name: c, shape: [3, 1, 1], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w, b], outputs: [t]}
        - {op: $op, inputs: [t, c], outputs: [y]}

  - name: constant-before
    description: A shift of the input does not shift the padding.
    matrix: {op: [Add, Mul], group: [{count: 1, w: [4, 4, 2, 2]}, {count: 2, w: [4, 2, 2, 2]}]}
    inputs:
      - {name: x, shape: [1, 4, 3, 3]}
      - {name: w, shape: $group.w, constant: true}
      - {name: c, shape: [1, 4, 1, 1], constant: true}
    graph:
      nodes:
        - {op: $op, inputs: [x, c], outputs: [t]}
        - {op: Conv, inputs: [t, w], outputs: [y], attrs: {pads: [1, 1, 0, 1], group: $group.count}}

  - name: batch-normalization
    description: The fold needs epsilon, default or not, and scales the bias too.
    matrix:
      epsilon: [null, 0.5]
      group: [{count: 1, w: [4, 4, 2, 2]}, {count: 4, w: [4, 1, 2, 2]}]
    fills: [uniform]
    dtypes: [float32, float64]
    inputs:
      - {name: x, shape: [2, 4, 3, 3]}
      - {name: w, shape: $group.w, constant: true}
      - {name: c, shape: [4], constant: true}
      - {name: g, shape: [4], constant: true}
      - {name: b, shape: [4], constant: true}
      - {name: mean, shape: [4], constant: true}
      - {name: var, values: [0.001, 0.5, 1, 4], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w, c], outputs: [t], attrs: {group: $group.count}}
        - {op: BatchNormalization, inputs: [t, g, b, mean, var], outputs: [y], attrs: {epsilon: $epsilon}}

  - name: batch-normalization-in-half
    description: The deviations are powers of two, so float16 holds the folded weights.
    dtypes: [float16]
    inputs:
      - {name: x, shape: [2, 2, 3, 3]}
      - {name: w, shape: [3, 2, 2, 2], constant: true}
      - {name: c, shape: [3], constant: true}
      - {name: g, shape: [3], constant: true}
      - {name: b, shape: [3], constant: true}
      - {name: mean, shape: [3], constant: true}
      - {name: var, values: [0.5, 3.5, 15.5], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w, c], outputs: [t]}
        - {op: BatchNormalization, inputs: [t, g, b, mean, var], outputs: [y], attrs: {epsilon: 0.5}}

  - name: batch-normalization-shared
    description: Two convolutions without a bias share weights, and one result is also an output.
    fills: [uniform]
    opsets: [11, 18]
    inputs:
      - {name: x, shape: [1, 2, 5]}
      - {name: w, shape: [3, 2, 2], constant: true}
      - {name: g, shape: [3], constant: true}
      - {name: b, shape: [3], constant: true}
      - {name: mean, shape: [3], constant: true}
      - {name: var, values: [0.5, 1, 4], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [t]}
        - {op: BatchNormalization, inputs: [t, g, b, mean, var], outputs: [y]}
        - {op: Conv, inputs: [x, w], outputs: [u], attrs: {strides: [2]}}
        - {op: BatchNormalization, inputs: [u, b, g, mean, var], outputs: [z]}
      outputs: [y, z, u]

  - name: batch-normalization-before
    description: Normalizing the input does not normalize the padding.
    fills: [uniform]
    inputs:
      - {name: x, shape: [1, 3, 3, 3]}
      - {name: w, shape: [2, 3, 2, 2], constant: true}
      - {name: g, shape: [3], constant: true}
      - {name: b, shape: [3], constant: true}
      - {name: mean, shape: [3], constant: true}
      - {name: var, values: [0.5, 1, 4], constant: true}
    graph:
      nodes:
        - {op: BatchNormalization, inputs: [x, g, b, mean, var], outputs: [t]}
        - {op: Conv, inputs: [t, w], outputs: [y], attrs: {pads: [1, 1, 1, 1]}}

  - name: after-conv-transpose
    description: The maps of a ConvTranspose are its weights' second axis, within each group.
    matrix: {op: [Add, Mul], group: [{count: 1, w: [4, 4, 2, 2]}, {count: 2, w: [4, 2, 2, 2]}]}
    inputs:
      - {name: x, shape: [1, 4, 2, 2]}
      - {name: w, shape: $group.w, constant: true}
      - {name: b, shape: [4], constant: true}
      - {name: c, shape: [1, 4, 1, 1], constant: true}
    graph:
      nodes:
        - {op: ConvTranspose, inputs: [x, w, b], outputs: [t], attrs: {group: $group.count, strides: [3, 1]}}
        - {op: $op, inputs: [t, c], outputs: [u]}
        - {op: Relu, inputs: [u], outputs: [y]}

  - name: activation
    description: Each activation that a Conv takes in keeps its own defaults, in plain and blocked layouts.
    matrix:
      op: [Relu, LeakyRelu, HardSigmoid, HardSwish, Sigmoid, Tanh]
      size: [{x: [1, 3, 9], w: [5, 3, 2]}, {x: [1, 32, 3, 4], w: [20, 32, 2, 2]}]
    inputs:
      - {name: x, shape: $size.x, fill: {normal: [0, 0.2]}}
      - {name: w, shape: $size.w, constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [t]}
        - {op: $op, inputs: [t], outputs: [y]}

  - name: clip
    description: A missing limit is no limit.
    matrix: {range: [{min: 0, max: 6}, {min: null, max: 2}, {min: -2, max: null}, {min: 3, max: 1}]}
    dtypes: [float16, float32]
    inputs: [{name: x, shape: [1, 2, 4, 4]}, {name: w, shape: [3, 2, 2, 2], constant: true}]
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [t]}
        - {op: Clip, inputs: [t], outputs: [y], attrs: {min: $range.min, max: $range.max}}

  - name: two-activations
    description: A Conv that has taken in one activation cannot take in what follows.
    matrix: {op: [Add, Mul]}
    inputs:
      - {name: x, shape: [1, 16, 3, 3]}
      - {name: w, shape: [16, 16, 1, 1], constant: true}
      - {name: c, shape: [1, 16, 1, 1], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [t]}
        - {op: LeakyRelu, inputs: [t], outputs: [u], attrs: {alpha: 0.5}}
        - {op: $op, inputs: [u, c], outputs: [v]}
        - {op: Relu, inputs: [v], outputs: [y]}

  - name: residual
    description: The sum is taken into the output only if the other operand has its whole shape.
    matrix: {r: [[2, 16, 3, 3], [1, 16, 3, 3], [2, 16, 1, 1], [3]], constant: [false, true]}
    inputs:
      - {name: x, shape: [2, 16, 3, 3]}
      - {name: w, shape: [16, 16, 1, 1], constant: $constant}
      - {name: b, shape: [16], constant: $constant}
      - {name: r, shape: $r}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w, b], outputs: [t]}
        - {op: Add, inputs: [t, r], outputs: [u]}
        - {op: Relu, inputs: [u], outputs: [y]}

  - name: residual-still-wanted
    description: The tensor that is added is the Conv's own input, and an output too.
    inputs:
      - {name: x, shape: [1, 16, 4, 4]}
      - {name: w, shape: [16, 16, 1, 1], constant: true}
      - {name: v, shape: [16, 1, 3, 3], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [a]}
        - {op: Conv, inputs: [a, v], outputs: [t], attrs: {group: 16, pads: [1, 1, 1, 1]}}
        - {op: Add, inputs: [t, a], outputs: [u]}
        - {op: Relu, inputs: [u], outputs: [y]}
      outputs: [y, a]

  - name: two-branches
    description: Results in a blocked layout meet; one has a single pixel, and the last block is partial.
    matrix: {op: [Add, Mul], w: [[20, 16, 1, 1], [20, 16, 3, 3], [1, 16, 1, 1]]}
    inputs:
      - {name: x, shape: [1, 16, 3, 3]}
      - {name: v, shape: [20, 16, 1, 1], constant: true}
      - {name: w, shape: $w, constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, v], outputs: [a]}
        - {op: Conv, inputs: [x, w], outputs: [b]}
        - {op: $op, inputs: [a, b], outputs: [y]}

  - name: concat
    description: Blocked results join along the channels only in whole blocks.
    matrix: {w: [[16, 16, 1, 1], [20, 16, 1, 1]], along: [1, -3, 2]}
    inputs:
      - {name: x, shape: [2, 16, 2, 3]}
      - {name: v, shape: $w, constant: true}
      - {name: w, shape: $w, constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, v], outputs: [a]}
        - {op: Conv, inputs: [x, w], outputs: [b]}
        - {op: Concat, inputs: [a, b], outputs: [y], attrs: {axis: $along}}

  - name: pool
    description: A pool in the blocked layout has its own code for pads and for `ceil_mode`.
    matrix: {op: [MaxPool, AveragePool], ceil: [false, true]}
    inputs: [{name: x, shape: [1, 16, 6, 5]}, {name: w, shape: [16, 16, 1, 1], constant: true}]
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [t]}
        - {op: $op, inputs: [t], outputs: [y], attrs: {kernel_shape: [3, 2], strides: [2, 2], pads: [1, 0, 1, 0], ceil_mode: $ceil}}

  - name: resize
    description: An upsampling in the blocked layout knows only some of Resize's modes.
    matrix: {mode: [nearest, linear], coordinates: [asymmetric, half_pixel, align_corners]}
    inputs: [{name: x, shape: [1, 16, 2, 2]}, {name: w, shape: [16, 16, 1, 1], constant: true}]
    graph:
      nodes:
        - {op: Conv, inputs: [x, w], outputs: [t]}
        - {op: Resize, inputs: [t], outputs: [y], attrs: {scales: [1, 1, 2, 4], mode: $mode, coordinate_transformation_mode: $coordinates, nearest_mode: floor}}

  - name: channels-last
    description: Changes of layout about a Conv are folded into its own.
    matrix: {back: [[0, 2, 3, 1], [0, 3, 2, 1]]}
    inputs: [{name: x, shape: [2, 3, 4, 20]}, {name: w, shape: [20, 20, 2, 2], constant: true}]
    graph:
      nodes:
        - {op: Transpose, inputs: [x], outputs: [t], attrs: {perm: [0, 3, 1, 2]}}
        - {op: Conv, inputs: [t, w], outputs: [u]}
        - {op: Transpose, inputs: [u], outputs: [y], attrs: {perm: $back}}

  - name: strided-pointwise
    description: The stride of a 1 x 1 Conv may be moved to the Conv before it, pads and all.
    matrix: {pads: [[0, 0, 0, 0], [1, 0, 0, 1]]}
    inputs:
      - {name: x, shape: [1, 2, 6, 7]}
      - {name: v, shape: [3, 2, 2, 2], constant: true}
      - {name: w, shape: [2, 3, 1, 1], constant: true}
    graph:
      nodes:
        - {op: Conv, inputs: [x, v], outputs: [t], attrs: {auto_pad: SAME_UPPER}}
        - {op: Relu, inputs: [t], outputs: [u]}
        - {op: Conv, inputs: [u, w], outputs: [y], attrs: {strides: [2, 2], pads: $pads}}

  - name: scale-before-that-adds-an-axis
    description: A scale that is folded into the weights may have given the input its rank.
    inputs:
      - {name: x, values: [[1, 2]]}
      - {name: c, values: [[[2]]], constant: true}
      - {name: w, values: [[[1, 3]]], constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [x, c], outputs: [t]}
        - {op: Conv, inputs: [t, w], outputs: [y]}

  - name: scales-about-groups
    description: A scale before or after a grouped product is laid along its weights group by group.
    matrix: {op: [Conv, ConvTranspose]}
    inputs:
      - {name: x, shape: [1, 4, 3, 3]}
      - {name: before, shape: [1, 4, 1, 1], constant: true}
      - {name: w, shape: [4, 2, 2, 2], constant: true}
      - {name: after, shape: [4, 1, 1], constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [x, before], outputs: [t]}
        - {op: $op, inputs: [t, w], outputs: [c], attrs: {group: 2}}
        - {op: Mul, inputs: [c, after], outputs: [y]}
