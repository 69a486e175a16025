op: Col2Im
cases:
  - name: worked
    description: Two blocks of two pixels overlap in the middle.
    inputs: [{values: [[[1, 2], [10, 20]]]}]
    attrs: {image_shape: [1, 3], block_shape: [1, 2]}
    expect: [{values: [[[[1, 12, 20]]]]}]

  - name: windows
    description: Blocks that overlap, tile the image, leave gaps, and reach into padding that differs at each end.
    matrix:
      form:
        - {strides: null, dilations: null, pads: null}
        - {strides: [2, 3], dilations: null, pads: null}
        - {strides: [3, 4], dilations: null, pads: null}
        - {strides: null, dilations: [2, 1], pads: null}
        - {strides: null, dilations: null, pads: [1, 2, 1, 2]}
        - {strides: null, dilations: null, pads: [0, 2, 1, 0]}
        - {strides: [2, 1], dilations: [1, 3], pads: [1, 0, 2, 3]}
    attrs: {image_shape: [6, 9], block_shape: [2, 3], strides: $form.strides, dilations: $form.dilations, pads: $form.pads}

  - name: volume
    description: Three spatial axes.
    attrs: {image_shape: [3, 4, 5], block_shape: [2, 1, 3], strides: [1, 2, 1], pads: [1, 0, 0, 0, 1, 1]}

  - name: line
    description: One spatial axis, as the overlap-add of an inverse STFT has.
    attrs: {image_shape: [67], block_shape: [16], strides: [4]}

  - name: special
    description: A NaN or an infinity reaches only its own pixel.
    fills: [special]
    attrs: {image_shape: [5, 5], block_shape: [2, 2]}

  - name: narrow-sums
    description: A sum of 49 blocks loses digits if it is kept in a half type.
    dtypes: [float16, float64, int32]
    attrs: {image_shape: [14, 14], block_shape: [7, 7]}

  - name: large-integers
    description: Sums past 2^24, which float32 can't hold.
    inputs: [{dtype: int32, fill: {uniform: [20000000, 400000000]}}]
    attrs: {image_shape: [3, 3], block_shape: [2, 2]}

  - name: no-images
    description: An empty batch.
    inputs: [{shape: [0, 8, 4]}]
    attrs: {image_shape: [3, 3], block_shape: [2, 2]}

  - name: dtypes
    description: The other types.
    tier: full
    dtypes: [bfloat16, int8, int16, int64, uint8, uint16, uint32, uint64, bool]
    attrs: {image_shape: [4, 5], block_shape: [2, 2]}

  - name: patches
    description: The size of a vision transformer's overlapping patches.
    tier: full
    attrs: {image_shape: [224, 224], block_shape: [7, 7], strides: [4, 4], pads: [3, 3, 3, 3]}
