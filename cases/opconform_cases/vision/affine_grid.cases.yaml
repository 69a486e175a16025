op: AffineGrid
cases:
  - name: worked
    description: The pixels' centres are at x = -0.5 and 0.5, and at y = 0.
    inputs: [{values: [[[2, 0, 1], [4, 3, 0]]]}]
    attrs: {size: [1, 1, 1, 2]}
    expect: [{values: [[[[0, -2], [2, 2]]]]}]

  - name: sizes
    description: Planes and volumes, whose axes all differ in length.
    matrix: {size: [[2, 3, 5, 7], [3, 1, 2, 33], [2, 1, 3, 4, 5]], corners: [0, 1]}
    attrs: {size: $size, align_corners: $corners}

  - name: long-rows
    description: Adding up steps along a row drifts, and a range with a rounded step has the wrong length.
    matrix: {size: [[1, 1, 2, 1999], [1, 1, 49, 3]], corners: [0, 1]}
    attrs: {size: $size, align_corners: $corners}

  - name: single-corner
    description: One pixel can't be at both corners, but the other axis still counts.
    attrs: {size: [1, 1, 1, 4], align_corners: true}

  - name: special
    description: A NaN or an infinity in theta reaches only the coordinate of its row.
    inputs: [{values: [[[1, 0.5, nan], [0.5, 1, 0]], [[1, 0.5, inf], [0.5, 1, -inf]]]}]
    attrs: {size: [2, 1, 2, 2]}

  - name: subnormal
    description: Results that are subnormal in float16.
    inputs: [{dtype: float16, fill: {uniform: [-3e-5, 3e-5]}}]
    attrs: {size: [1, 1, 3, 4]}

  - name: dtypes
    description: The coordinates of a wide grid need more digits than the half types have.
    dtypes: [float16, bfloat16, float64]
    attrs: {size: [2, 1, 3, 301]}

  - name: image
    description: A batch of real images.
    tier: full
    attrs: {size: [4, 3, 224, 224]}
