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
