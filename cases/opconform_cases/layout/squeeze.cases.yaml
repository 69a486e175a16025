op: Squeeze
cases:
  - name: worked
    description: Only the named axis goes.
    inputs: [{values: [[[1], [2]]]}]
    attrs: {axes: [0]}
    expect: [{values: [[1], [2]]}]

  - name: axes
    description: Axes in any order and of either sign, as an attribute and as an input.
    opsets: [11, 18]
    shapes: [[1, 3, 1, 2, 1]]
    axes: [[2], [-1], [0, 2], [4, 0], [-3, 0], [-1, 2, -5]]

  - name: no-axes
    description: Every dimension of 1 goes, down to a scalar, and a dimension of 0 stays.
    shapes: [[], [1], [1, 1, 1], [2, 3], [1, 3, 1, 2], [1, 0, 1, 2], [1, 4111, 1]]

  - name: empty-axes
    description: An empty list names no axis, though some runtimes take it as omitted.
    shapes: [[1, 3, 1]]
    axes: [[]]

  - name: empty
    description: An empty tensor keeps its other dimensions.
    shapes: [[0, 1, 2], [2, 1, 0]]
    axes: [[-2]]

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 1, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [extremes]

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 1, 13]]
    dtypes: [float16, float32]
    fills: [special]

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 1, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 1, 69], [1, 16, 64]]

  - name: opsets
    description: Every version.
    shapes: [[3, 1, 13]]
    opsets: [11, 13, 21, 23]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 1, 13]]
    inputs: [{constant: true}]

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 1, 13]]
    layouts: [transposed, strided]

  - name: invalid
    description: >-
      A dimension that is not 1, and axes out of range. ONNX demands an error for only some.
    advisory: true
    shapes: [[1, 3]]
    axes: [[1], [2], [-3]]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 1, 257]]
    attrs: {axes: [1]}

  - name: round-sizes
    description: A copy in wide words, of whole blocks or with a tail of bytes.
    dtypes: [uint8, float32]
    shapes: [[1, 4, 256], [1, 3, 97]]
    exclude: [{dtype: float32, shape: [1, 3, 97]}]
    fills: [{uniform: [0, 250]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[1, 65543, 5]]

  - name: mirrored-ones
    description: A negative axis counts from the end, also where its absolute value names another 1.
    shapes: [[2, 1, 3, 1]]
    axes: [[-1], [-3]]

  - name: not-one
    description: ONNX says that an error is raised for a dimension that is not 1.
    shapes: [[1, 3], [1, 0]]
    axes: [[1], [0, -1]]
    expect: error

  - name: small-types
    from: ../shared/small_types.yaml

  - name: first-opsets
    from: ../shared/versions.yaml
    shapes: [[1, 5, 1]]
    attrs: {axes: [2]}

  - name: two-bits
    from: ../shared/small_types.yaml
