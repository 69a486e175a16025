op: Trilu
cases:
  - name: worked
    description: The diagonal k belongs to both triangles, and a positive k lies above the main one.
    matrix:
      t:
        - {upper: true, y: [[0, 2, 3], [0, 0, 6]]}
        - {upper: false, y: [[1, 2, 0], [4, 5, 6]]}
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}]
    attrs: {k: 1, upper: $t.upper}
    expect: [{values: $t.y}]

  - name: diagonals
    description: Diagonals inside, at the corners of and outside wide and tall matrices.
    shapes: [[3, 5], [2, 5, 3]]
    matrix: {upper: [true, false], k: [-5, -2, 0, 1, 4]}
    attrs: &triangle {k: $k, upper: $upper}

  - name: far-diagonals
    description: A k far outside keeps all or nothing, and must not overflow.
    shapes: [[3, 4]]
    matrix: {upper: [true, false], k: [4294967297, 9223372036854775807, -9223372036854775808]}
    attrs: *triangle

  - name: edge-shapes
    description: One row, one column, batches of batches, and rows past a vector and a tile.
    shapes: [[1, 1], [1, 5], [5, 1], [2, 1, 3, 4, 4], [67, 65], [3, 1031]]

  - name: empty
    description: A zero in each dimension.
    shapes: [[0, 2, 3], [2, 0, 3], [2, 3, 0]]

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[2, 4, 7]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]

  - name: special-values
    description: NaN and infinities outside the triangle become 0, which a mask's product misses.
    shapes: [[13, 7]]
    dtypes: [float16, float32]
    fills: [special]

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[13, 7]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [2, 16, 64]]
    attrs: {k: -9}

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[2, 4, 7]]
    inputs: [{constant: true}]

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[2, 4, 7]]
    layouts: [transposed, strided]

  - name: not-a-matrix
    description: The input needs two axes. ONNX demands no error.
    advisory: true
    shapes: [[], [3]]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    attrs: {upper: false}

  - name: round-sizes
    description: Whole tiles, wide and tall, with a diagonal on the edge of a tile or beside it.
    matrix:
      upper: [true, false]
      of:
        - {x: [64, 64], k: 0}
        - {x: [2, 32, 128], k: 32}
        - {x: [3, 96, 16], k: -33}
        - {x: [4, 4, 8, 8], k: 1}
        - {x: [2, 1, 256], k: 127}
    inputs: [{shape: $of.x}]
    attrs: {k: $of.k, upper: $upper}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[2, 19, 291]]
    matrix: {upper: [true, false]}
    attrs: {k: 131, upper: $upper}

  - name: past-the-grid
    description: More matrices in a batch than a grid has blocks.
    shapes: [[65543, 2, 3]]
