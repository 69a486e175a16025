op: Expand
cases:
  - name: worked
    description: Broadcasting goes both ways, so a 1 in the shape keeps the input's dimension.
    inputs: [{values: [[1], [2]]}]
    attrs: {shape: [1, 3]}
    expect: [{values: [[1, 1, 1], [2, 2, 2]]}]

  - name: worked-to-nothing
    description: One element broadcasts to none.
    inputs: [{values: [7]}]
    attrs: {shape: [0]}
    expect: [{shape: [0], values: []}]

  - name: targets
    description: Shapes are aligned at the right, and may be shorter or longer than the input's.
    opset: 18
    shapes: [[3, 1], [1, 3], [3, 1, 3]]
    matrix: {to: [[], [1], [3], [3, 3], [1, 1, 1, 1], [2, 3, 3, 3]]}
    attrs: &expanded {shape: $to}

  - name: edge-shapes
    description: Scalars, axes that grow and stay by turns, and copies past a power of two.
    matrix:
      e:
        - {x: [], to: []}
        - {x: [], to: [2, 3]}
        - {x: [2, 1, 3, 1, 2, 1], to: [2, 3, 1, 2, 2, 5]}
        - {x: [3, 1], to: [3, 1031]}
        - {x: [1, 67], to: [65, 67]}
    inputs: &input [{shape: $e.x}]
    attrs: {shape: $e.to}

  - name: empty
    description: A 1 broadcasts to 0, so the result is not the greater of the two.
    opset: 18
    matrix:
      e:
        - {x: [1, 3], to: [0, 3]}
        - {x: [2, 1], to: [0]}
        - {x: [0, 3], to: [1, 3]}
        - {x: [0, 1], to: [2, 0, 4]}
        - {x: [], to: [0]}
    inputs: *input
    attrs: {shape: $e.to}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 1, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]
    attrs: &usual {shape: [2, 3, 2, 13]}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 1, 13]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 1, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [16, 64]]
    attrs: {shape: [2, 1, 1]}

  - name: opsets
    description: Every version.
    shapes: [[3, 1, 13]]
    opsets: [11, 13]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 1, 13]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 1, 13]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      Dimensions that differ with neither being 1, and a negative one. ONNX demands no error.
    advisory: true
    shapes: [[2, 3]]
    matrix: {to: [[4, 3], [2], [0, 3], [-1, 3]]}
    attrs: *expanded
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 1], [257]]
    attrs: {shape: [259, 257]}

  - name: round-sizes
    description: Copies that double what is written end exactly, or one short or over, in inner and outer axes.
    matrix:
      of:
        - {x: [1, 64], to: [32, 64]}
        - {x: [16, 1], to: [16, 256]}
        - {x: [1], to: [1024]}
        - {x: [4, 1, 32], to: [4, 7, 32]}
        - {x: [2, 1, 1, 16], to: [2, 12, 9, 16]}
        - {x: [1, 8, 1, 1], to: [3, 8, 4, 4]}
        - {x: [300, 1], to: [2]}
        - {x: [4, 4], to: [4, 1, 1]}
    inputs: [{shape: $of.x}]
    attrs: {shape: $of.to}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[5, 1], [291]]
    attrs: {shape: [5, 291]}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 1], [5]]
    attrs: {shape: [65543, 5]}
