op: Concat
cases:
  - name: worked
    description: Along the last axis, each row is joined by itself.
    inputs: [{values: [[1], [2]]}, {values: [[3, 4], [5, 6]]}]
    attrs: {axis: 1}
    expect: [{values: [[1, 3, 4], [2, 5, 6]]}]

  - name: every-axis
    description: Every axis, counted from either end.
    opset: 18
    shapes: [[2, 3, 5]]
    axes: [-3, -2, -1, 0, 1, 2]

  - name: unequal
    description: Each input starts where all those before it end, empty ones among them.
    matrix:
      n: [{a: 1, b: 4, c: 2}, {a: 16, b: 17, c: 8}, {a: 0, b: 3, c: 2}, {a: 3, b: 0, c: 2},
          {a: 3, b: 2, c: 0}, {a: 0, b: 0, c: 0}]
    inputs: [{shape: [2, $n.a, 3]}, {shape: [2, $n.b, 3]}, {shape: [2, $n.c, 3]}]
    axes: [-2]

  - name: rows
    description: Rows that end inside a vector, and ones longer than a copy's block.
    matrix: {n: [1, 7, 33, 1031]}
    inputs: [{shape: [3, $n]}, {shape: [3, 5]}, {shape: [3, $n]}]
    axes: [-1]

  - name: one-input
    description: A single input is copied.
    inputs: [{shape: [2, 3]}]
    axes: [1]

  - name: many-inputs
    description: More inputs than a kernel takes at once.
    shapes: [[2, 3]]
    inputs: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]
    axes: [0, 1]

  - name: edge-shapes
    description: Vectors, a high rank, blocks of channels, and a zero on another axis.
    shapes: [[1], [2, 1, 2, 1, 2, 3], [1, 16, 2, 2], [2, 0], [2, 3, 0]]
    axes: [0]

  - name: one-constant
    description: A constant between inputs keeps its place.
    shapes: [[2, 3]]
    inputs: [{}, {constant: true}, {}]
    axes: [1]

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]
    attrs: &usual {axis: -1}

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
    axes: [-1]

  - name: opsets
    description: Every version.
    shapes: [[3, 13]]
    opsets: [11, 13]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 13]]
    inputs: [{constant: true}, {constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 13]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      Shapes that differ on another axis or in rank, and an axis out of range. ONNX demands no
      error.
    advisory: true
    matrix: {c: [{x: [3, 3], axis: 1}, {x: [2], axis: 0}, {x: [2, 3], axis: 2}]}
    inputs: [{shape: [2, 3]}, {shape: $c.x}]
    attrs: {axis: $c.axis}
    expect: error

  - name: past-pointer-table
    description: More inputs than one launch has pointers for.
    shapes: [[2, 3]]
    inputs: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
             {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
             {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]
    axes: [0, 1]

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    axes: [0, 1]

  - name: blocks-of-channels
    description: Channels stored in blocks can be joined block by block only if every input fills its own.
    matrix: {c: [{a: 16, b: 3, c: 16}, {a: 16, b: 32, c: 5}, {a: 8, b: 16, c: 8}]}
    inputs: [{shape: [2, $c.a, 2, 3]}, {shape: [2, $c.b, 2, 3]}, {shape: [2, $c.c, 2, 3]}]
    axes: [1]

  - name: round-sizes
    description: Parts that fill whole vectors, beside parts that put the next one out of line.
    matrix:
      of:
        - {a: [4, 64], b: [4, 64], c: [4, 64], axis: 1}
        - {a: [3, 256], b: [3, 1], c: [3, 32], axis: 1}
        - {a: [5, 8], b: [5, 16], c: [5, 6], axis: 1}
        - {a: [300, 1], b: [300, 1], c: [300, 1], axis: 1}
        - {a: [1, 1024], b: [4, 1024], c: [2, 1024], axis: 0}
        - {a: [2, 4, 15, 32], b: [2, 4, 1, 32], c: [2, 4, 2, 32], axis: 2}
        - {a: [1, 3, 2, 4], b: [1, 3, 1, 4], c: [1, 3, 3, 4], axis: 2}
        - {a: [3, 4], b: [3, 7], c: [3, 4], axis: 1}
    inputs: [{shape: $of.a}, {shape: $of.b}, {shape: $of.c}]
    attrs: {axis: $of.axis}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    matrix: {n: [32, 291]}
    inputs: [{shape: [3, 64]}, {shape: [3, $n]}, {shape: [3, 16]}]
    attrs: {axis: 1}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [65543, 1]}, {shape: [65543, 5]}]
    attrs: {axis: 1}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {axis: 1}
