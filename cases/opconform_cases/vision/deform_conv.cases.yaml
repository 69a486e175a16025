op: DeformConv
cases:
  - name: worked
    description: The first window moves half a row down. The second moves half a column out of the image.
    inputs:
      - {values: [[[[1, 2], [3, 4]]]]}
      - {values: [[[[2]]]]}
      - {values: [[[[0.5, 0], [0, 0]], [[0, 0.5], [0, -1]]]]}
    expect: [{values: [[[[4, 2], [6, 6]]]]}]

  - name: groups
    description: The groups of weights and of offsets split the channels independently.
    matrix: {groups: [{w: 1, offset: 1}, {w: 2, offset: 1}, {w: 1, offset: 3}, {w: 2, offset: 3}, {w: 6, offset: 2}]}
    inputs: [{shape: [2, 6, 6, 7]}, {}, {}, {}, {}]
    attrs: {group: $groups.w, offset_group: $groups.offset, pads: [1, 1, 1, 1]}

  - name: windows
    description: Strides, dilations and pads that differ between the axes, and between the ends.
    matrix:
      form:
        - {strides: [2, 1], dilations: null, pads: null}
        - {strides: null, dilations: [1, 2], pads: [2, 1, 2, 1]}
        - {strides: [1, 3], dilations: [2, 1], pads: [0, 2, 1, 0]}
    inputs: [{shape: [1, 3, 8, 9]}, {shape: [5, 3, 2, 3]}, {}]
    attrs: {strides: $form.strides, dilations: $form.dilations, pads: $form.pads, kernel_shape: [2, 3]}

  - name: optional-inputs
    description: A mask without a bias.
    inputs: [{shape: [1, 17, 5, 5]}, {shape: [33, 17, 3, 3]}, {}, null, {}]

  - name: whole-offsets
    description: Samples that fall on a pixel, on the edge, or just past it.
    inputs: [{shape: [1, 2, 5, 6]}, {}, {fill: exact}, {}]

  - name: far-away
    description: Offsets that do not fit an int32 are outside the image.
    inputs: [{shape: [1, 1, 2, 2]}, {shape: [1, 1, 1, 1]}, {values: [[[[1e10, 0], [-1e10, 0.5]], [[0, 1e10], [0, -0.5]]]]}]

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    inputs: [{shape: [1, 3, 23, 67]}, {}, {}, {}]
    attrs: {pads: [1, 1, 1, 1]}

  - name: special
    description: A NaN or an infinity reaches the windows that sample it.
    inputs:
      - {values: [[[[1, nan], [3, 4]]], [[[1, inf], [3, 4]]], [[[1, 2], [3, 4]]]]}
      - {shape: [1, 1, 1, 1]}
      - {fill: {uniform: [0.25, 0.75]}}

  - name: no-images
    description: An empty batch.
    inputs: [{shape: [0, 2, 4, 4]}, {}, {}]

  - name: other-ranks
    description: One and three spatial axes.
    shapes: [[2, 2, 9], [1, 2, 4, 5, 4]]
    inputs: [{}, {}, {}, {}, {}]

  - name: dtypes
    description: The positions need more digits than the half types have.
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [1, 4, 3, 70]}, {}, {}, {}, {}]

  - name: first-version
    description: Opset 19.
    opset: 19
    inputs: [{shape: [3, 2, 4, 4]}, {}, {}, {}]

  - name: backbone
    description: The size of a layer in a detector's backbone.
    tier: full
    inputs: [{shape: [1, 128, 40, 40]}, {}, {}, {}, {}]
    attrs: {pads: [1, 1, 1, 1]}
