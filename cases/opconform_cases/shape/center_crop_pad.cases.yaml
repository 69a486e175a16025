op: CenterCropPad
cases:
  - name: worked
    description: Of an odd difference, the odd element is cut from the end, or added there.
    inputs: [{values: [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]}]
    attrs: {shape: [3, 2]}
    expect: [{values: [[2, 3], [7, 8], [0, 0]]}]

  - name: parities
    description: Odd and even lengths, cropped and padded to odd and even ones.
    shapes: [[6], [7]]
    matrix: {to: [3, 4, 7, 10]}
    attrs: {shape: [$to]}

  - name: some-axes
    description: The sizes go with the axes in the order given, and other axes stay as they are.
    shapes: [[4, 7, 6]]
    axes: [[0, 1], [2, 0], [-2, -1], [-1, -3]]
    attrs: {shape: [9, 3]}

  - name: sizes
    description: Rows past a vector and a tile, with a tail and without.
    matrix: {s: [{x: [2, 41, 140], to: [2, 37, 131]}, {x: [3, 15, 61], to: [3, 16, 64]}]}
    inputs: [{shape: $s.x}]
    attrs: {shape: $s.to}

  - name: empty
    description: Everything is cropped away, or there is nothing but padding.
    matrix: {s: [{x: [3, 4], to: [0, 4]}, {x: [0, 4], to: [2, 3]}]}
    inputs: [{shape: $s.x}]
    attrs: {shape: $s.to}

  - name: common-dtypes
    description: Elements of each size are moved exactly, to the ends of their range.
    dtypes: [uint8, float16, int32, float64, int64]
    inputs: &extremes [{shape: [5, 9], fill: extremes}]
    attrs: &both {shape: [8, 6]}

  - name: special-values
    description: NaN, infinities and the smallest float16 values are moved as they are.
    fills: [special, {normal: [0, 3e-5]}]
    inputs: [{shape: [13, 7], dtype: float16}]
    attrs: {shape: [14, 9]}

  - name: dtypes
    description: Every dtype is moved exactly.
    tier: full
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    inputs: *extremes
    attrs: *both

  - name: image
    description: A classifier's crop of a photograph.
    tier: full
    inputs: [{shape: [256, 341, 3], dtype: uint8, fill: {uniform: [0, 256]}}]
    attrs: {shape: [224, 224], axes: [0, 1]}
