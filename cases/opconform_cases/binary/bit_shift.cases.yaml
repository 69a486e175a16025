op: BitShift
attrs: {direction: LEFT}
cases:
  - name: worked-left
    description: Bits that leave the type are lost.
    dtypes: [uint8]
    inputs: [{values: [1, 2, 255, 129, 7]}, {values: [1, 2, 4, 7, 0]}]
    expect: [{values: [2, 8, 240, 128, 7]}]

  - name: worked-right
    description: Zeros come in from the left, whatever the top bit.
    dtypes: [uint8]
    attrs: {direction: RIGHT}
    inputs: [{values: [1, 4, 255, 129, 7]}, {values: [1, 1, 4, 7, 0]}]
    expect: [{values: [0, 2, 15, 1, 7]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: &every [uint8, uint16, uint32, uint64]

  - name: tails
    description: Lengths about the vector widths and past the usual block sizes.
    shapes: [[1], [7], [16], [33], [255], [1031], [3, 4099], [2, 23, 23]]

  - name: broadcast
    description: Either operand may be stretched, along any axes.
    matrix: &pairs
      pair:
        - {a: [], b: []}
        - {a: [], b: [67]}
        - {a: [67], b: []}
        - {a: [19], b: [1, 1, 1]}
        - {a: [9, 9], b: [9]}
        - {a: [19], b: [3, 19]}
        - {a: [9, 9], b: [9, 1]}
        - {a: [5, 1], b: [1, 19]}
        - {a: [2, 3, 4, 5], b: [3, 1, 1]}
        - {a: [2, 1, 3, 1, 2, 3], b: [3, 1, 2, 2, 1]}
    inputs: &paired [{shape: $pair.a}, {shape: $pair.b}]

  - name: broadcast-other-dtypes
    description: Each dtype has its own loops for a stretched operand.
    dtypes: [uint32]
    matrix: {pair: [{a: [], b: [67]}, {a: [3, 1, 347], b: [4, 1]}]}
    inputs: *paired

  - name: empty
    description: A size of 1 stretches to 0 as well.
    matrix: {pair: [{a: [0, 3], b: [3]}, {a: [2, 1], b: [2, 0]}, {a: [], b: [0]}]}
    inputs: *paired

  - name: constant
    description: A constant on either side, which a runtime may fold into the op.
    matrix: {known: [{a: true, b: false}, {a: false, b: true}]}
    inputs: [{shape: [2, 3, 19], constant: $known.a}, {shape: [3, 1], constant: $known.b}]

  - name: layouts
    description: The operands need not lie alike in memory.
    layouts: [transposed, strided]
    inputs: [{shape: [5, 19]}, {shape: [5, 19], layout: contiguous}]

  - name: right
    description: Every dtype to the right, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: *every
    attrs: {direction: RIGHT}

  - name: right-broadcast
    description: The loops for a stretched operand, to the right.
    attrs: {direction: RIGHT}
    matrix: {pair: [{a: [], b: [67]}, {a: [1031], b: []}, {a: [3, 1, 19], b: [4, 1]}]}
    inputs: *paired

  - name: extremes
    description: The top bit, and the least and greatest counts.
    shapes: [[131]]
    dtypes: [uint8, uint32, uint64]
    fills: [extremes]
    matrix: {direction: [LEFT, RIGHT]}
    attrs: {direction: $direction}

  - name: whole-width
    description: ONNX does not say what a count of the width or more gives; x86 wraps it.
    dtypes: [uint32]
    matrix: {direction: [LEFT, RIGHT]}
    attrs: {direction: $direction}
    inputs: [{values: [5, 5, 5]}, {values: [32, 64, 65]}]

  - name: shapes-differ
    description: Sizes of 3 and 2 do not broadcast.
    advisory: true
    inputs: [{shape: [2, 3]}, {shape: [2]}]
    expect: error

  - name: fast-paths
    description: Shapes that pick a kernel's special loops, or outgrow its grid or its copy of an operand.
    matrix:
      pair:
        - {a: [5, 1], b: [1, 5]}
        - {a: [3, 1031], b: [1031]}
        - {a: [2, 259, 2, 3], b: [259, 1, 1]}
        - {a: [259, 257], b: [259, 257]}
    inputs: *paired

  - name: more-stretches
    description: A column on the left of long rows, a row shared by threads, and six axes that all differ.
    matrix:
      pair:
        - {a: [5, 1], b: [5, 67]}
        - {a: [257], b: [259, 257]}
        - {a: [3, 2, 1, 2, 1, 3], b: [3, 1, 2, 1, 2, 3]}
    inputs: *paired

  - name: row-shared-among-threads
    description: A thread's share starts in the middle of the stretched second operand.
    inputs: [{shape: [259, 257]}, {shape: [257]}]

  - name: round-stretches
    description: Whole vectors and blocks, stretched on either side, and equal counts that still broadcast.
    matrix:
      pair: [{a: [4096], b: [4096]}, {a: [], b: [256]}, {a: [1024, 4], b: [4]}, {a: [8, 1], b: [8, 32]},
             {a: [2, 8, 4, 4], b: [2, 8, 1, 1]}, {a: [2, 1, 64], b: [2, 3, 64]}, {a: [4, 1, 6], b: [1, 4, 6]}]
    inputs: *paired

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [65543, 5]}, {shape: [65543, 1]}]

  - name: more-extremes
    description: The ends of the other dtypes, in a row long enough for their widest loops.
    shapes: [[291]]
    dtypes: [uint16]
    fills: [extremes]

  - name: every-tail
    description: Each side of every vector width, and a length that is split among threads.
    tier: full
    dtypes: [uint32]
    shapes: [[2], [3], [4], [5], [8], [9], [15], [17], [31], [32], [63], [64], [65], [127], [128],
             [129], [256], [257], [70001]]

  - name: broadcast-every-dtype
    description: Every way to stretch an operand, in every dtype.
    tier: full
    dtypes: *every
    matrix: *pairs
    inputs: *paired
