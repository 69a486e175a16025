op: ScatterND
cases:
  - name: worked
    description: Each pair names a row and a column, and -1 is the last.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[1, 0], [0, -1]]}, {values: [8, 9]}]
    expect: [{values: [[1, 2, 9], [8, 5, 6]]}]

  - name: worked-reductions
    description: Element 1 holds 3, and is updated with 2 and with 5.
    matrix:
      r: [{is: add, y: 10}, {is: mul, y: 30}, {is: max, y: 5}, {is: min, y: 2}]
    inputs: [{values: [7, 3]}, {values: [[1], [-1]]}, {values: [2, 5]}]
    attrs: {reduction: $r.is}
    expect: [{values: [7, $r.y]}]

  - name: tuples
    description: Tuples that name planes, rows and elements, alone and in lists and matrices.
    opset: 18
    matrix: {indices: [[1], [3], [2, 1], [6, 2], [9, 3], [2, 4, 2]], constant: [false, true]}
    inputs: [{shape: [3, 4, 5]}, {shape: $indices, constant: $constant}, {}]

  - name: sizes
    description: One element, a high rank, long slices, many tuples, and offsets past 16 bits.
    matrix:
      s:
        - {x: [1], indices: [1, 1]}
        - {x: [2, 1, 3, 2, 2, 3], indices: [7, 5]}
        - {x: [3, 1031], indices: [2, 1]}
        - {x: [263, 257], indices: [1031, 2]}
    inputs: &inputs [{shape: $s.x}, {shape: $s.indices}, {}]

  - name: empty
    description: With no updates the data is copied.
    matrix:
      s:
        - {x: [3, 2], indices: [0, 1]}
        - {x: [3, 2], indices: [0, 2]}
        - {x: [3, 0], indices: [2, 1]}
    inputs: *inputs

  - name: empty-tuple
    description: A tuple of no indices names the whole tensor.
    matrix: {s: [{x: [3, 2], indices: [1, 0]}]}
    inputs: *inputs

  - name: reductions
    description: Every update of an element counts, and so does the data that was there.
    opset: 18
    dtypes: [float16, bfloat16, float32, float64, int8, uint8, int32, int64]
    matrix: {reduction: &reductions [add, mul, max, min]}
    inputs: &repeated [{shape: [4, 13]}, {shape: [6, 1]}, {}]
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
    inputs: [{shape: [3, 2]}, {shape: [4111, 2]}, {}]
    attrs: {reduction: add}

  - name: duplicates
    description: Without a reduction, which of an element's updates stays is not specified.
    inputs: [{shape: [3]}, {values: [[1], [-2], [0]]}, {}]

  - {name: dtypes, from: gather.cases.yaml}
  - {name: special-values, from: gather.cases.yaml}
  - {name: subnormals, from: gather.cases.yaml}
  - {name: tiles, from: scatter_elements.cases.yaml}
  - {name: opsets, from: scatter_elements.cases.yaml}
  - {name: constant-input, from: scatter_elements.cases.yaml}
  - {name: memory-layouts, from: gather.cases.yaml}

  - name: index-out-of-range
    description: One past either end is an error.
    matrix: {index: [3, -4]}
    inputs: [{shape: [3, 5]}, {values: [[$index, 0]]}, {}]
    expect: error

  - name: updates-of-another-shape
    description: There is one slice of updates for each tuple. ONNX demands no error.
    advisory: true
    inputs: [{shape: [3, 2]}, {values: [[0]]}, {shape: [1, 3]}]
    expect: error

  - name: shared-among-threads
    description: Enough updates of the same elements for a kernel to share them among threads.
    fills: [exact]
    matrix: {s: [{x: [3, 257], indices: [259, 1]}, {x: [3, 2], indices: [66563, 2]}]}
    inputs: *inputs
    attrs: {reduction: add}

  - name: repeated-rows
    description: Rows that fill vectors have a loop of their own, in which repeats must still count.
    opset: 18
    matrix: {reduction: *reductions}
    inputs: [{shape: [3, 67]}, {shape: [6, 1]}, {}]
    attrs: *reduced

  - name: round-sizes
    description: Slices that fill whole vectors, long tuples, and indices that do not fit 16 bits.
    matrix:
      of:
        - {x: [50, 64], indices: [32, 1]}
        - {x: [6, 7, 256], indices: [4, 4, 2]}
        - {x: [5, 6, 7, 4], indices: [64, 3]}
        - {x: [4, 4, 4, 4], indices: [4, 4]}
        - {x: [8, 16], indices: [8, 1]}
        - {x: [70001, 2], indices: [67, 1]}
    inputs: [{shape: $of.x}, {shape: $of.indices}, {}]

  - name: reductions-of-other-slices
    description: Each reduction meets repeated single elements, and repeated slices of whole vectors.
    opset: 18
    matrix:
      reduction: *reductions
      of:
        - {x: [3, 4], indices: [32, 2]}
        - {x: [2, 3, 4, 16], indices: [3, 4, 2]}
    inputs: [{shape: $of.x}, {shape: $of.indices}, {}]
    attrs: *reduced

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    inputs: [{shape: [5, 291]}, {shape: [3, 1]}, {}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [65543, 5]}, {shape: [65543, 1]}, {}]

  - name: mean
    from: ../shared/versions.yaml
    inputs: [{shape: [5, 3, 7]}, {shape: [23, 2], dtype: int32}, {}]
    attrs: {reduction: mean}

  - name: mean-of-special
    from: ../shared/versions.yaml
    inputs: [{shape: [13, 19]}, {shape: [13, 1]}, {}]
    attrs: {reduction: mean}

  - name: worked-mean
    description: The data counts once, and -7 / 3 rounds down to -3.
    opset: 29
    dtypes: [int32]
    inputs: [{values: [-1, 5, 2]}, {values: [[0], [0], [2]]}, {values: [-2, -4, 5]}]
    attrs: {reduction: mean}
    expect: [{values: [-3, 5, 3]}]

  - {name: mean-of-booleans, from: ../shared/versions.yaml}
  - {name: last-opset, from: ../shared/versions.yaml}
