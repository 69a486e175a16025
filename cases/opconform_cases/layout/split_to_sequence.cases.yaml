op: SplitToSequence
cases:
  - name: worked
    description: One number is the length of each part, not how many there are.
    inputs: [{values: [1, 2, 3, 4, 5]}]
    attrs: {split: 2}
    expect: [{sequence: [{values: [1, 2]}, {values: [3, 4]}, {values: [5]}]}]

  - {name: rows, from: split.cases.yaml}

  - name: worked-keepdims
    description: With a split given, the axis stays.
    inputs: [{values: [1, 2]}]
    attrs: {split: 1, keepdims: false}
    expect: [{sequence: [{values: [1]}, {values: [2]}]}]

  - name: no-split
    description: Parts of length 1 along every axis, which keepdims keeps or removes.
    shapes: [[2, 1, 4]]
    axes: [-3, -1, 0, 1, 2]
    matrix: {keep: [true, false]}
    attrs: {keepdims: $keep}

  - name: scalars
    description: Without keepdims, a vector becomes scalars.
    shapes: [[3]]
    attrs: {keepdims: false}

  - name: split
    description: One length that divides the axis, does not or exceeds it, and lists of lengths.
    opset: 18
    shapes: [[2, 6, 3]]
    matrix: {split: [1, 3, 4, 7, [6], [1, 3, 2]]}
    attrs: &middle {axis: -2, split: $split}

  - name: keepdims-ignored
    description: With a split given, keepdims has no effect, even on parts of length 1.
    opset: 18
    shapes: [[2, 3, 4]]
    matrix: {split: [1, 2, [1, 1, 1], [1, 2]]}
    attrs: {axis: 1, split: $split, keepdims: false}

  - name: empty-parts
    description: ONNX asks for positive lengths in one place, and allows 0 in another.
    shapes: [[2, 6, 3]]
    matrix: {split: [[0, 6], [2, 0, 4]]}
    attrs: *middle

  - name: empty
    description: An empty axis gives an empty sequence, and another gives empty parts.
    shapes: [[0, 3], [2, 0]]

  - name: long
    description: Many parts, and parts longer than a copy's block.
    shapes: [[2, 2111]]
    matrix: {split: [33, 1031]}
    attrs: {axis: 1, split: $split}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 13]]
    dtypes: [float16, float32]
    fills: [special]

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[2, 67, 69], [2, 16, 64]]

  - name: opsets
    description: Every version.
    shapes: [[3, 13]]
    opsets: [11, 24]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 13]]
    inputs: [{constant: true}]

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 13]]
    layouts: [transposed, strided]

  - name: invalid
    description: >-
      A length of 0 for every part, and lengths that do not add up. ONNX demands no error.
    advisory: true
    shapes: [[2, 6, 3]]
    matrix: {split: [0, [2, 3], [7, -1]]}
    attrs: *middle
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[517, 257]]
    attrs: {split: [258, 259]}

  - {name: blocks-of-channels, from: split.cases.yaml}
  - {name: almost-even, from: split.cases.yaml}
  - {name: round-sizes, from: split.cases.yaml}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[3, 384]]
    attrs: {axis: 1, split: [16, 291, 77]}

  - {name: past-the-grid, from: split.cases.yaml}
