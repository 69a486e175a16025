op: FusedConv
cases:
  - name: worked
    description: The bias and Z are both added before the activation.
    inputs: [{values: [[[1, 2, 3]]]}, {values: [[[1, -2]]]}, {values: [1]}, {values: [[[5, 1]]]}]
    attrs: {activation: Relu}
    expect: [{values: [[[3, 0]]]}]

  - name: activations
    description: Each activation, with and without a residual.
    matrix:
      then:
        - {op: null, with: null}
        - {op: Relu, with: null}
        - {op: Sigmoid, with: null}
        - {op: Tanh, with: null}
        - {op: LeakyRelu, with: [0.2]}
        - {op: Clip, with: [-0.5, 1.5]}
        - {op: HardSigmoid, with: [0.3, 0.4]}
      z: [null, {}]
    inputs: [{shape: [2, 3, 6, 7]}, {shape: [5, 3, 3, 3], constant: true}, {constant: true}, $z]
    attrs: {activation: $then.op, activation_params: $then.with, pads: [1, 0, 1, 2]}

  - name: kinds
    description: Pointwise, depthwise, grouped and deep filters have kernels of their own, and each must add Z.
    matrix:
      size:
        - {x: [2, 16, 4, 4], w: [16, 16, 1, 1], group: 1}
        - {x: [1, 16, 9, 9], w: [16, 1, 3, 3], group: 16}
        - {x: [1, 1, 9, 37], w: [1, 1, 3, 3], group: 1}
        - {x: [2, 6, 34], w: [4, 3, 3], group: 2}
        - {x: [1, 2, 4, 4, 4], w: [3, 2, 2, 2, 2], group: 1}
        - {x: [1, 40, 5, 5], w: [3, 40, 3, 3], group: 1}
    inputs: [{shape: $size.x}, {shape: $size.w}, null, {}]
    attrs: {activation: Relu, group: $size.group}

  - name: geometry
    description: The settings of Conv keep their meaning.
    matrix: {size: [{pad: SAME_UPPER, dilations: null}, {pad: VALID, dilations: [2, 1]}]}
    inputs: [{shape: [1, 2, 9, 8]}, {}, {}]
    attrs: {activation: Relu, auto_pad: $size.pad, dilations: $size.dilations, strides: [1, 2], kernel_shape: [3, 3]}

  - name: dtypes
    description: The other dtypes.
    inputs: [{shape: [1, 3, 5, 5]}, {}, {}, {}]
    attrs: {activation: Relu}
    dtypes: [float16, float64]

  - name: corners
    description: NaN and the infinities reach their own windows alone, and every magnitude is multiplied.
    inputs: [{shape: [13, 1, 19]}, {shape: [2, 1, 3], fill: uniform}]
    attrs: {activation: LeakyRelu, activation_params: [0.5]}
    fills: [special, extremes]

  - name: many-rows
    description: More images than a grid has blocks.
    inputs: [{shape: [65543, 1, 2]}, {shape: [1, 1, 2]}]
    attrs: {activation: Tanh}

  - name: halves
    description: Results are rounded to the nearest, even where they are subnormal.
    inputs: [{shape: [1, 19, 75]}, {shape: [19, 19, 1], fill: uniform}]
    attrs: {activation: Tanh}
    fills: [{normal: [0, 3]}, {normal: [0, 1e-5]}]
    dtypes: [float16]

  - name: no-images
    description: An empty batch gives an empty result.
    inputs: [{shape: [0, 2, 5]}, {}]
    attrs: {activation: Relu}

  - name: residual-block
    description: The end of a block of ResNet.
    tier: full
    inputs: [{shape: [1, 64, 28, 28]}, {shape: [64, 64, 3, 3], constant: true}, {constant: true}, {}]
    attrs: {activation: Relu, pads: [1, 1, 1, 1]}
