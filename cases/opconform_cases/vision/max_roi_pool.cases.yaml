op: MaxRoiPool
opset: 21  # opset 22 adds only bfloat16, and some runtimes have no kernel for it
cases:
  - name: worked
    description: A region includes its last row and column. Two bins over three columns share the middle one.
    inputs: [{values: [[[[1, 6, 2], [4, 5, 3], [9, 9, 9]]]]}, {values: [[0, 0, 0, 2, 1]]}]
    attrs: {pooled_shape: [2, 2]}
    expect: [{values: [[[[6, 6], [5, 5]]]]}]

  - name: regions
    description: Regions with more and with fewer pixels than bins. Some reach past the image.
    matrix: {bins: [[1, 1], [2, 3], [7, 7]], scale: [1, 0.3]}
    inputs: [{shape: [3, 5, 13, 18]}, {shape: [16, 5]}]
    attrs: {pooled_shape: $bins, spatial_scale: $scale}

  - name: negative-pixels
    description: Only a bin that is empty gives 0.
    inputs:
      - {shape: [1, 2, 6, 6], fill: {uniform: [-2, -1]}}
      - {values: [[0, 1, 1, 4, 4], [0, 4, 4, 11, 11], [0, -9, -9, -4, -4], [0, 2, 2, 2, 2]]}
    attrs: {pooled_shape: [2, 2]}

  - name: halves
    description: Corners that fall between two pixels, as they do at a scale of 1 / 16.
    inputs: [{shape: [1, 2, 8, 8]}, {values: [[0, 8, 24, 72, 88], [0, 40, 0, 104, 56]]}]
    attrs: {pooled_shape: [2, 2], spatial_scale: 0.0625}

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    inputs: [{shape: [1, 25, 12, 12]}, {shape: [11, 5], fill: {uniform: [0, 11]}}]
    attrs: {pooled_shape: [4, 4]}

  - name: ends-of-the-range
    description: An infinity and a subnormal number are maxima like any other.
    inputs: [{dtype: float16, values: [[[[1, inf], [-1, 3e-6]]]]}, {values: [[0, 0, 0, 1, 1]]}]
    attrs: {pooled_shape: [2, 1]}

  - name: no-regions
    description: A detector may find nothing.
    inputs: [{shape: [1, 2, 4, 5]}, {shape: [0, 5]}]
    attrs: {pooled_shape: [2, 2]}

  - name: dtypes
    description: The other types.
    dtypes: [float16, float64]
    inputs: [{shape: [2, 3, 9, 9]}, {}]
    attrs: {pooled_shape: [2, 2]}

  - name: latest-version
    description: Opset 22, which adds bfloat16.
    opset: 22
    dtypes: [float32, bfloat16]
    inputs: [{shape: [2, 3, 9, 9]}, {}]
    attrs: {pooled_shape: [2, 2]}

  - name: channels
    description: Channels past a vector's width.
    inputs: [{shape: [2, 35, 9, 9]}, {}]
    attrs: {pooled_shape: [3, 2]}

  - name: detector
    description: The size of a Fast R-CNN head.
    tier: full
    inputs: [{shape: [1, 256, 38, 50]}, {shape: [100, 5]}]
    attrs: {pooled_shape: [7, 7], spatial_scale: 0.0625}
