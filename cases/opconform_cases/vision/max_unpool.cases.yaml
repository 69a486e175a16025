op: MaxUnpool
cases:
  - name: worked
    description: The indices count through the whole output, so those of the second channel start at 4.
    inputs: [{values: [[[5, -6], [7, 8]]]}, {values: [[[1, 2], [4, 7]]]}]
    attrs: {kernel_shape: [2], strides: [2]}
    expect: [{values: [[[0, 5, -6, 0], [7, 0, 0, 8]]]}]

  - name: windows
    description: The output's shape follows from the kernel, the strides, which default to 1, and the pads.
    matrix:
      form:
        - {strides: [2, 3], pads: null}
        - {strides: null, pads: null}
        - {strides: [2, 2], pads: [1, 1, 1, 1]}
        - {strides: [3, 2], pads: [0, 2, 1, 0]}
    inputs: [{shape: [2, 3, 4, 5]}, {}]
    attrs: {kernel_shape: [2, 3], strides: $form.strides, pads: $form.pads}

  - name: output-shape
    description: An odd size can't be inferred. A given shape overrides the pads.
    matrix: {pads: [null, [1, 1, 1, 1]]}
    inputs: [{shape: [2, 2, 3, 3]}, {}]
    attrs: {kernel_shape: [2, 2], strides: [2, 2], pads: $pads, output_shape: [2, 2, 7, 7]}

  - name: first-places
    description: Indices that fit any shape, so that only the attrs decide it.
    matrix: {shape_given: [null, [1, 1, 9]]}
    inputs: [{shape: [1, 1, 2]}, {values: [[[2, 0]]]}]
    attrs: {kernel_shape: [3], strides: [4], output_shape: $shape_given}

  - name: same-shape
    description: A window of one element still moves the values.
    inputs: [{shape: [1, 2, 9]}, {}]
    attrs: {kernel_shape: [1]}

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    inputs: [{shape: [1, 3, 23, 67]}, {}]
    attrs: {kernel_shape: [2, 2]}

  - name: no-images
    description: An empty batch.
    inputs: [{shape: [0, 2, 3, 3]}, {}]
    attrs: {kernel_shape: [2, 2]}

  - name: volume
    description: Three spatial axes.
    inputs: [{shape: [1, 2, 2, 3, 4]}, {}]
    attrs: {kernel_shape: [2, 2, 2], strides: [2, 2, 2]}

  - name: shared-maximum
    description: Windows that overlap may have one maximum. It is written twice, and not added up.
    inputs: [{values: [[[9, 9, 4]]]}, {values: [[[1, 1, 3]]]}]
    attrs: {kernel_shape: [2]}
    expect: [{values: [[[0, 9, 0, 4]]]}]

  - name: dtypes
    description: Values are only moved, whatever they are.
    dtypes: [float32, float16, bfloat16, float64]
    inputs: [{shape: [1, 2, 13, 3], fill: special}, {}]
    attrs: {kernel_shape: [2, 2], strides: [2, 2]}

  - name: subnormal
    description: Values that are subnormal in float16.
    inputs: [{shape: [1, 1, 4], dtype: float16, fill: {uniform: [-3e-5, 3e-5]}}, {}]
    attrs: {kernel_shape: [2], strides: [2]}

  - name: versions
    description: The earlier versions.
    opsets: [9, 11]
    inputs: [{shape: [1, 2, 3, 33]}, {}]
    attrs: {kernel_shape: [2, 2], strides: [2, 2]}

  - name: decoder
    description: The size of a SegNet layer, with indices past 2^16.
    tier: full
    inputs: [{shape: [1, 64, 45, 60]}, {}]
    attrs: {kernel_shape: [2, 2], strides: [2, 2]}
