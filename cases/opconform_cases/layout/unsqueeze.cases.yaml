op: Unsqueeze
cases:
  - name: worked
    description: The axes are places in the output.
    inputs: [{values: [1, 2]}]
    attrs: {axes: [0, 2]}
    expect: [{values: [[[1], [2]]]}]

  - name: axes
    description: Negative axes count from the output's end, and the order does not matter.
    opsets: [11, 18]
    shapes: [[2, 3]]
    axes: [[0], [2], [-1], [-3], [3, 0], [2, 1], [-1, -2], [-4, 3], [4, -5, 2]]

  - name: edge-shapes
    description: A scalar, empty tensors, a high rank and a long vector.
    shapes: [[], [0], [2, 0], [2, 1, 2, 1, 3], [4111]]
    axes: [[-1, 0]]

  - name: empty-axes
    description: An empty list adds nothing.
    shapes: [[2, 3]]
    axes: [[]]

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [extremes]
    attrs: &usual {axes: [1]}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 13]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [2, 16, 64]]
    attrs: {axes: [0]}

  - name: opsets
    description: Every version.
    shapes: [[3, 13]]
    opsets: [13, 21, 23]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 13]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 13]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      Axes out of range, and one named twice in two spellings. ONNX demands an error for only some.
    advisory: true
    shapes: [[2, 3]]
    axes: [[3], [-4], [1, 1], [0, -4]]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    attrs: {axes: [1]}

  - name: round-sizes
    description: A copy in wide words, of whole blocks or with a tail of bytes.
    dtypes: [uint8, float32]
    shapes: [[4, 256], [3, 97]]
    exclude: [{dtype: float32, shape: [3, 97]}]
    fills: [{uniform: [0, 250]}]
    attrs: {axes: [1]}

  - {name: past-the-grid, from: reverse.cases.yaml}

  - name: repeated-axis
    description: ONNX says that duplicates are an error.
    shapes: [[2, 3]]
    axes: [[1, 1]]
    expect: error

  - name: small-types
    from: ../shared/small_types.yaml
    attrs: {axes: [1]}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {axes: [0, 4]}

  - name: two-bits
    from: ../shared/small_types.yaml
    attrs: {axes: [1]}
