op: Tile
cases:
  - name: worked
    description: The whole row is repeated, not each element.
    inputs: [{values: [[1, 2], [3, 4]]}]
    attrs: {repeats: [1, 2]}
    expect: [{values: [[1, 2, 1, 2], [3, 4, 3, 4]]}]

  - name: repeats
    description: Each axis alone and together, also where a 1 lets a kernel copy whole blocks.
    opset: 18
    shapes: [[2, 3, 4], [1, 3, 1], [1, 1, 5]]
    matrix: {repeats: [[1, 1, 1], [3, 1, 1], [1, 3, 1], [1, 1, 5], [2, 3, 1], [2, 3, 2]]}
    attrs: &repeated {repeats: $repeats}

  - name: edge-shapes
    description: A scalar, a high rank, many copies, and rows longer than a copy's block.
    matrix:
      t:
        - {x: [], repeats: []}
        - {x: [2, 1, 2, 1, 2, 3], repeats: [1, 2, 2, 1, 3, 2]}
        - {x: [3], repeats: [347]}
        - {x: [2, 1031], repeats: [1, 2]}
    inputs: &input [{shape: $t.x}]
    attrs: {repeats: $t.repeats}

  - name: empty
    description: No copies, or copies of nothing, and the other axes still grow.
    matrix:
      t:
        - {x: [2, 3], repeats: [0, 2]}
        - {x: [2, 3], repeats: [2, 0]}
        - {x: [0, 3], repeats: [2, 2]}
    inputs: *input
    attrs: {repeats: $t.repeats}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]
    attrs: &usual {repeats: [2, 3]}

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
    shapes: [[67, 69], [16, 32]]
    attrs: {repeats: [1, 2]}

  - name: opsets
    description: Every version.
    shapes: [[3, 13]]
    opsets: [11, 13]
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
      Unlike NumPy's, the repeats do not broadcast; nor may one be negative. ONNX demands no error.
    advisory: true
    shapes: [[2, 3]]
    matrix: {repeats: [[2], [1, 2, 2], [1, -1]]}
    attrs: *repeated
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[37, 19]]
    attrs: {repeats: [7, 15]}

  - name: round-sizes
    description: Copies that double what is written end exactly, or one short or over, in inner and outer axes.
    matrix:
      of:
        - {x: [1, 64], repeats: [32, 1]}
        - {x: [16, 1], repeats: [1, 64]}
        - {x: [4, 8], repeats: [4, 4]}
        - {x: [2, 3, 32], repeats: [1, 7, 1]}
        - {x: [2, 16, 2, 4], repeats: [3, 1, 9, 1]}
        - {x: [3, 1, 4], repeats: [2, 6, 1]}
        - {x: [2, 3, 2, 2, 3], repeats: [2, 1, 3, 1, 2]}
        - {x: [256], repeats: [12]}
    inputs: [{shape: $of.x}]
    attrs: {repeats: $of.repeats}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[5, 1], [2, 291]]
    attrs: {repeats: [2, 19]}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[21851, 1]]
    attrs: {repeats: [3, 5]}
