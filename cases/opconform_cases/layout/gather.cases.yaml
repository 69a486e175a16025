op: Gather
cases:
  - name: worked
    description: The indices' shape takes the place of the axis, and -1 is the last column.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[-1, 0]]}]
    attrs: {axis: 1}
    expect: [{values: [[[3, 1]], [[6, 4]]]}]

  - name: every-axis
    description: A scalar, a vector and a matrix of indices, along every axis from either end.
    opset: 18
    axes: [-3, -1, 0, 1, 2]
    matrix: {indices: [[], [6], [2, 3]]}
    inputs: [{shape: [3, 4, 5]}, {shape: $indices}]

  - name: index-types
    description: Both index types at both ends of their range, given at run time or as constants.
    matrix: {type: [int32, int64], constant: [false, true]}
    inputs: [{shape: [5, 3]}, {values: [4, -5, 0, -1, 2, 2], dtype: $type, constant: $constant}]

  - name: constant-indices
    description: Indices that a runtime may turn into a slice, a squeeze or nothing at all.
    matrix: {indices: [-1, [-2], [0, 1, 2], [2, 1, 0], [-1, 0]]}
    inputs: [{shape: [2, 3]}, {values: $indices, constant: true}]
    attrs: {axis: 1}

  - name: permutations
    description: The data could pass for indices, so only their order tells the operands apart.
    dtypes: [int64]
    inputs: [{values: [1, 2, 0, 3]}, {values: [3, 0, 2, 1]}]

  - name: batches-of-indices
    description: Every batch of the data meets every batch of the indices.
    inputs: [{shape: [2, 5, 3]}, {shape: [2, 2, 4]}]
    attrs: {axis: 1}

  - name: sizes
    description: One element, rows past a vector, many indices, and indices past 8 and 16 bits.
    matrix:
      g:
        - {x: [1], indices: []}
        - {x: [5, 33], indices: [9]}
        - {x: [3, 1031], indices: [4]}
        - {x: [300], indices: [4111]}
        - {x: [70001], indices: [67]}
    inputs: &inputs [{shape: $g.x}, {shape: $g.indices}]

  - name: empty
    description: No indices, or slices with nothing in them.
    matrix:
      g:
        - {x: [3, 2], indices: [0]}
        - {x: [3, 2], indices: [2, 0]}
        - {x: [3, 0], indices: [2]}
        - {x: [0, 2], indices: [0]}
    inputs: *inputs

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[4, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[4, 13]]
    dtypes: [float16, float32]
    fills: [special]

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[4, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [16, 64]]
    inputs: [{}, {shape: [67]}]

  - name: opsets
    description: Every version.
    shapes: [[4, 13]]
    opsets: [11, 13]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[4, 13]]
    inputs: [{constant: true}, {constant: true}]

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[4, 13]]
    layouts: [transposed, strided]

  - name: index-out-of-range
    description: One past either end is an error.
    matrix: {index: [3, -4]}
    inputs: [{shape: [3, 2]}, {values: [$index]}]
    expect: error

  - name: axis-out-of-range
    description: A matrix has no axis 2. ONNX demands no error.
    advisory: true
    inputs: [{shape: [3, 2]}, {values: [0]}]
    attrs: {axis: 2}
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    matrix: {g: [{x: [67], indices: [66563]}, {x: [67, 257], indices: [259]}]}
    inputs: [{shape: $g.x}, {shape: $g.indices}]

  - name: round-sizes
    description: Rows that fill whole vectors, along each axis, with one index or many, and negative ones among them.
    matrix:
      of:
        - {x: [50, 64], indices: [4, 8], axis: 0}
        - {x: [9, 768], indices: [16], axis: 0}
        - {x: [300, 4], indices: [256], axis: 0}
        - {x: [40, 2], indices: [96], axis: 0}
        - {x: [4, 12, 32], indices: [], axis: 1}
        - {x: [3, 8, 16], indices: [8], axis: 1}
        - {x: [32, 256], indices: [64], axis: -1}
        - {x: [1, 6, 1, 8], indices: [2, 1], axis: 1}
        - {x: [2, 3, 4, 5], indices: [3, 2], axis: 2}
    inputs: [{shape: $of.x}, {shape: $of.indices}]
    attrs: {axis: $of.axis}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    axes: [0, 1]
    inputs: [{shape: [9, 291]}, {shape: [35], dtype: int32}]

  - name: almost-a-slice
    description: Known indices whose ends are those of a run, or that cross from the last place to the first.
    matrix: {indices: [[1, 3, 2, 4], [1, 1, 3], [-2, -1, 0, 1], [0, 2, 4]]}
    inputs: [{shape: [2, 6, 4]}, {values: $indices, constant: true}]
    attrs: {axis: 1}

  - name: past-the-grid
    description: More indices, or more rows before the axis, than a grid has blocks.
    matrix:
      of:
        - {x: [67, 5], indices: [65543], axis: 0}
        - {x: [65543, 3], indices: [2], axis: 1}
    inputs: [{shape: $of.x}, {shape: $of.indices}]
    attrs: {axis: $of.axis}

  - name: negative-axis-of-a-cube
    description: A negative axis counts from the end, also where any axis would fit the indices.
    inputs: [{shape: [3, 3, 3]}, {values: [2, 0]}]
    attrs: {axis: -1}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {axis: 1}
