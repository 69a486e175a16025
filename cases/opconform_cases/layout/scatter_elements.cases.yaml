op: ScatterElements
cases:
  - name: worked
    description: Each update lands within its own row, and -1 is the last column.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[-1], [1]]}, {values: [[8], [9]]}]
    attrs: {axis: 1}
    expect: [{values: [[1, 2, 8], [4, 9, 6]]}]

  - name: worked-reductions
    description: Element 1 holds 3, and is updated with 2 and with 5.
    matrix:
      r: [{is: add, y: 10}, {is: mul, y: 30}, {is: max, y: 5}, {is: min, y: 2}]
    inputs: [{values: [7, 3]}, {values: [1, -1]}, {values: [2, 5]}]
    attrs: {reduction: $r.is}
    expect: [{values: [7, $r.y]}]

  - name: every-axis
    description: Every axis, counted from either end; on a cube the indices fit any of them.
    opset: 18
    shapes: [[3, 4, 5], [3, 3, 3]]
    axes: [-3, -2, -1, 0, 1, 2]

  - name: index-types
    description: Both index types, given at run time or as constants.
    matrix: {type: [int32, int64], constant: [false, true]}
    inputs: [{shape: [5, 3]}, {dtype: $type, constant: $constant}, {}]

  - name: smaller-indices
    description: Indices that are smaller along the other axes update only that corner.
    axes: [0, 1, -1]
    matrix: {reduction: [none, add]}
    inputs: [{shape: [3, 4, 5]}, {shape: [2, 3, 2]}, {}]
    attrs: {reduction: $reduction}

  - name: permutations
    description: The data could pass for indices, so only their order tells the operands apart.
    dtypes: [int64]
    inputs: [{values: [1, 2, 0, 3]}, {values: [3, 0, 2, 1]}, {values: [2, 3, 1, 0]}]

  - name: sizes
    description: One element, a high rank, rows past a vector, and indices past 8 bits.
    shapes: [[1], [2, 1, 2, 3, 1, 3], [3, 33], [2, 2111]]
    axes: [-1]

  - name: empty
    description: With no updates the data is copied.
    matrix:
      s:
        - {x: [3, 2], indices: [0, 2]}
        - {x: [3, 0], indices: [2, 0]}
        - {x: [0, 2], indices: [0, 2]}
    inputs: [{shape: $s.x}, {shape: $s.indices}, {}]

  - name: reductions
    description: Every update of an element counts, and so does the data that was there.
    opset: 18
    dtypes: [float16, bfloat16, float32, float64, int8, uint8, int32, int64]
    matrix: {reduction: &reductions [add, mul, max, min]}
    inputs: &repeated [{shape: [4, 13]}, {shape: [5, 13]}, {}]
    attrs: &reduced {reduction: $reduction}

  - name: first-reductions
    description: Opset 16 brought add and mul.
    opset: 16
    matrix: {reduction: [add, mul]}
    inputs: *repeated
    attrs: *reduced

  - name: reductions-at-the-edge
    description: Values at the ends of the range in which the results fit.
    dtypes: [float32, int64]
    fills: [extremes]
    matrix: {reduction: *reductions}
    inputs: *repeated
    attrs: *reduced

  - name: reductions-of-special-values
    description: NaN and infinities reach the elements that they update, and no others.
    fills: [special]
    matrix: {reduction: *reductions}
    inputs: *repeated
    attrs: *reduced

  - name: reductions-of-booleans
    description: ONNX allows booleans, without saying that they add as `or` and multiply as `and`.
    dtypes: [bool]
    matrix: {reduction: *reductions}
    inputs: *repeated
    attrs: *reduced

  - name: crowded
    description: Thousands of updates of a few elements, of which threads that race lose some.
    fills: [exact]
    inputs: [{shape: [3, 2]}, {shape: [2111, 2]}, {}]
    attrs: {reduction: add}

  - name: duplicates
    description: Without a reduction, which of an element's updates stays is not specified.
    inputs: [{shape: [3]}, {values: [1, -2, 0]}, {}]

  - {name: dtypes, from: gather.cases.yaml}
  - {name: special-values, from: gather.cases.yaml}
  - {name: subnormals, from: gather.cases.yaml}

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [2, 16, 64]]

  - name: opsets
    description: Every version.
    shapes: [[4, 13]]
    opsets: [11, 13, 16]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[4, 13]]
    inputs: [{constant: true}, {constant: true}, {constant: true}]

  - {name: memory-layouts, from: gather.cases.yaml}

  - name: index-out-of-range
    description: One past either end is an error.
    matrix: {index: [3, -4]}
    inputs: [{shape: [3]}, {values: [$index]}, {}]
    expect: error

  - name: updates-of-another-shape
    description: There is one update for each index. ONNX demands no error.
    advisory: true
    inputs: [{shape: [3]}, {values: [0, 1]}, {shape: [3]}]
    expect: error

  - name: shared-among-threads
    description: Enough updates of the same elements for a kernel to share them among threads.
    fills: [exact]
    inputs: [{shape: [3, 257]}, {shape: [259, 257]}, {}]
    attrs: {reduction: add}

  - name: large-data
    description: The copy of the data is shared among threads, however few the updates.
    inputs: [{shape: [259, 257]}, {shape: [1, 257]}, {}]

  - name: round-sizes
    description: Rows that fill whole vectors, along each axis, and indices that do not fit 16 bits.
    matrix:
      of:
        - {x: [16, 64], indices: [16, 8], axis: 1}
        - {x: [4, 1024], indices: [4, 256], axis: 1}
        - {x: [256, 12], indices: [256, 1], axis: 1}
        - {x: [32, 32], indices: [16, 32], axis: 0}
        - {x: [2, 12, 128], indices: [2, 4, 128], axis: 1}
        - {x: [3, 5, 4, 16], indices: [3, 5, 2, 16], axis: -2}
        - {x: [70001], indices: [67], axis: 0}
    inputs: [{shape: $of.x}, {shape: $of.indices}, {}]
    attrs: {axis: $of.axis}

  - name: reductions-along-other-axes
    description: Each reduction meets repeated indices along the last and a middle axis, and fewer of them elsewhere.
    opset: 18
    matrix:
      reduction: *reductions
      of:
        - {x: [8, 5], indices: [8, 16], axis: -1}
        - {x: [3, 4, 40], indices: [2, 6, 32], axis: 1}
    inputs: [{shape: $of.x}, {shape: $of.indices, dtype: int32}, {}]
    attrs: {axis: $of.axis, reduction: $reduction}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    inputs: [{shape: [5, 291]}, {shape: [5, 67]}, {}]
    attrs: {axis: 1}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    fills: [exact]
    inputs: [{shape: [65543, 2]}, {shape: [65543, 5]}, {}]
    attrs: {axis: 1, reduction: add}

  - name: mean
    from: ../shared/versions.yaml
    inputs: [{shape: [5, 19]}, {shape: [9, 19], dtype: int32}, {}]
    attrs: {reduction: mean}

  - name: mean-of-special
    from: ../shared/versions.yaml
    inputs: [{shape: [13, 19]}, {shape: [13, 19]}, {}]
    attrs: {reduction: mean}

  - name: worked-mean
    description: The data counts once, and -7 / 3 rounds down to -3.
    opset: 29
    dtypes: [int32]
    inputs: [{values: [-1, 5, 2]}, {values: [0, 0, 2]}, {values: [-2, -4, 5]}]
    attrs: {reduction: mean}
    expect: [{values: [-3, 5, 3]}]

  - {name: mean-of-booleans, from: ../shared/versions.yaml}
  - {name: last-opset, from: ../shared/versions.yaml}
