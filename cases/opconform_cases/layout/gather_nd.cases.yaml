op: GatherND
cases:
  - name: worked
    description: Each pair names a row and a column, and -1 is the last.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[1, 0], [0, -1]]}]
    expect: [{values: [4, 3]}]

  - name: worked-batches
    description: With a batch dimension, each index picks within its own row.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[2], [0]]}]
    attrs: {batch_dims: 1}
    expect: [{values: [3, 4]}]

  - name: tuples
    description: Tuples that name planes, rows and elements, alone and in lists and matrices.
    opset: 18
    matrix: {indices: [[1], [3], [6, 1], [6, 2], [9, 3], [2, 4, 2]], constant: [false, true]}
    inputs: [{shape: [3, 4, 5]}, {shape: $indices, constant: $constant}]

  - name: batches
    description: Batch dimensions stay apart in the output, and tuples index the axes after them.
    opsets: [12, 18]
    matrix:
      g:
        - {batch: 1, indices: [2, 1]}
        - {batch: 1, indices: [2, 5, 2]}
        - {batch: 1, indices: [2, 2, 3, 3]}
        - {batch: 2, indices: [2, 3, 1]}
        - {batch: 2, indices: [2, 3, 4, 2]}
    inputs: [{shape: [2, 3, 4, 5]}, {shape: $g.indices}]
    attrs: {batch_dims: $g.batch}

  - name: square
    description: As many tuples as rows, so that they are valid with a batch dimension and without.
    matrix: {batch: [0, 1]}
    inputs: [{shape: [3, 3]}, {values: [[2], [0], [1]]}]
    attrs: {batch_dims: $batch}

  - name: sizes
    description: One element, a high rank, long slices, many tuples, and offsets past 16 bits.
    matrix:
      g:
        - {x: [1], indices: [1]}
        - {x: [1, 2], indices: [1, 1]}
        - {x: [2, 1, 3, 2, 2, 3], indices: [7, 5]}
        - {x: [3, 1031], indices: [4, 1]}
        - {x: [263, 257], indices: [1031, 2]}
    inputs: &inputs [{shape: $g.x}, {shape: $g.indices}]

  - name: empty
    description: No tuples, or slices with nothing in them.
    matrix:
      g:
        - {x: [3, 2], indices: [0, 1]}
        - {x: [3, 2], indices: [0, 2]}
        - {x: [3, 0], indices: [2, 1]}
    inputs: *inputs

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[4, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    inputs: &rows [{}, {values: [[3], [0], [-2], [1]]}]
    fills: [extremes]

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[4, 13]]
    dtypes: [float16, float32]
    inputs: *rows
    fills: [special]

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[4, 13]]
    dtypes: [float16]
    inputs: *rows
    fills: [{normal: [0, 3e-5]}]

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [16, 64]]
    inputs: [{}, {shape: [67, 1]}]

  - name: opsets
    description: Every version.
    shapes: [[4, 13]]
    opsets: [11, 12, 13]

  - {name: constant-input, from: gather.cases.yaml}
  - {name: memory-layouts, from: gather.cases.yaml}

  - name: index-out-of-range
    description: One past either end is an error.
    matrix: {index: [3, -4]}
    inputs: [{shape: [3, 5]}, {values: [[$index, 0]]}]
    expect: error

  - name: tuple-too-long
    description: A tuple has at most as many indices as the data has axes. ONNX demands no error.
    advisory: true
    inputs: [{shape: [3, 2]}, {values: [[0, 0, 0]]}]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    inputs: [{shape: [19, 17]}, {shape: [66563, 2]}]

  - name: round-sizes
    description: Slices that fill whole vectors, with batches of equal sizes or of 1, and long tuples.
    matrix:
      of:
        - {x: [50, 64], indices: [32, 1], batch: 0}
        - {x: [6, 7, 256], indices: [4, 4, 2], batch: 0}
        - {x: [5, 6, 7, 4], indices: [64, 3], batch: 0}
        - {x: [4, 4, 4, 4], indices: [4, 4, 1], batch: 1}
        - {x: [16, 9, 32], indices: [16, 8, 1], batch: 1}
        - {x: [1, 3, 5, 8], indices: [1, 3, 6, 1], batch: 2}
        - {x: [2, 3, 2, 4, 5], indices: [2, 3, 2, 3, 2], batch: 3}
        - {x: [70001, 2], indices: [67, 1], batch: 0}
    inputs: [{shape: $of.x}, {shape: $of.indices}]
    attrs: {batch_dims: $of.batch}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    inputs: [{shape: [2, 5, 291]}, {shape: [2, 7, 1]}]
    attrs: {batch_dims: 1}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [67, 5]}, {shape: [65543, 1]}]

  - name: last-opset
    from: ../shared/versions.yaml
    inputs: [{}, {dtype: int32}]
    attrs: {batch_dims: 1}
