op: GridSample
cases:
  - name: worked
    description: The centre is the mean of all four pixels, a corner has a quarter of one, and x comes before y.
    inputs: [{values: [[[[1, 2], [3, 4]]]]}, {values: [[[[0, 0], [1, 1], [0.5, -0.5]]]]}]
    expect: [{values: [[[[2.5, 1, 2]]]]}]

  - name: modes
    description: Every mode and padding, with positions that need more than one reflection.
    matrix: {mode: [linear, nearest, cubic], padding: [zeros, border, reflection], corners: [0, 1]}
    inputs: [{shape: [2, 3, 5, 7]}, {shape: [2, 11, 17, 2], fill: {normal: [0, 1.5]}}]
    attrs: {mode: $mode, padding_mode: $padding, align_corners: $corners}

  - name: halves
    description: A position that is exactly between two pixels goes to the even one, also at the edges.
    inputs:
      - {values: [[[[1, 2, 3, 4], [5, 6, 7, 8]]]]}
      - {values: [[[[-1, -0.5], [-0.5, -0.5], [0, -0.5], [0.5, 0], [1, 0]]]]}
    attrs: {mode: nearest}
    expect: [{values: [[[[1, 1, 3, 3, 0]]]]}]

  - name: volumes
    description: Three coordinates, from the innermost axis to the outermost.
    matrix: {form: [{mode: linear, padding: zeros}, {mode: nearest, padding: reflection}]}
    inputs: [{shape: [2, 2, 3, 4, 5]}, {}]
    attrs: {mode: $form.mode, padding_mode: $form.padding}

  - name: single-pixel
    description: With aligned corners, an axis of one pixel has no length to reflect over.
    inputs: [{shape: [2, 2, 2, 1]}, {shape: [2, 2, 2, 2]}]
    attrs: {padding_mode: reflection, align_corners: true}

  - name: far-away
    description: Positions that do not fit an int32 are still outside the image.
    matrix: {padding: [zeros, border]}
    inputs: [{shape: [1, 1, 3, 4]}, {values: [[[[1e10, 0], [-1e10, 0], [0, 1e10], [70000, -70000]]]]}]
    attrs: {padding_mode: $padding}

  - name: special
    description: A NaN or an infinity reaches only the samples around it.
    inputs: [{shape: [1, 2, 13, 9], fill: special}, {}]

  - name: tails
    description: More than 4,096 elements, in rows and blocks that leave tails.
    matrix: {width: [64, 67]}
    inputs: [{shape: [1, 3, 23, $width]}, {shape: [1, 23, $width, 2]}]
    attrs: {padding_mode: border}

  - name: half
    description: Positions in a wide image need more digits than float16 has.
    dtypes: [float16]
    inputs: [{shape: [1, 2, 3, 301]}, {shape: [1, 4, 33, 2]}]

  - name: first-version
    description: Opset 16 has other names for the modes.
    opset: 16
    matrix: {mode: [bilinear, bicubic]}
    inputs: [{shape: [1, 2, 4, 5]}, {}]
    attrs: {mode: $mode}

  - name: double
    description: Opset 20, with positions and weights in float64.
    opset: 20
    dtypes: [float64]
    inputs: [{shape: [1, 2, 4, 5]}, {}]

  - name: dtypes
    description: Integers are interpolated as floats, and then truncated.
    tier: full
    dtypes: [bfloat16, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    matrix: {mode: [linear, nearest]}
    inputs: [{shape: [1, 2, 4, 5]}, {dtype: float32}]
    attrs: {mode: $mode}

  - name: other-ranks
    description: Opset 20 allows any number of spatial axes, in every mode.
    tier: full
    shapes: [[2, 2, 9], [1, 2, 3, 4, 5], [1, 1, 2, 3, 2, 3]]
    matrix: {mode: [linear, cubic]}
    inputs: [{}, {}]
    attrs: {mode: $mode}

  - name: not-finite
    description: Positions that are NaN or infinite must not make a kernel read outside the image.
    tier: full
    matrix: {padding: [zeros, border]}
    inputs: [{shape: [1, 1, 3, 4]}, {values: [[[[nan, 0], [0, inf], [-inf, 0], [0.25, 0.25]]]]}]
    attrs: {padding_mode: $padding}

  - name: empty
    description: No images, and no positions.
    matrix: {size: [{n: 0, h: 2}, {n: 1, h: 0}]}
    inputs: [{shape: [$size.n, 2, 3, 4]}, {shape: [$size.n, $size.h, 3, 2]}]

  - name: flow
    description: The size of an optical flow model's warp.
    tier: full
    matrix: {mode: [linear, nearest]}
    inputs: [{shape: [1, 32, 96, 160]}, {}]
    attrs: {mode: $mode, align_corners: true}
