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

  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}

  - name: broadcast-other-dtypes
    description: Each dtype has its own loops for a stretched operand.
    dtypes: [uint32]
    matrix: {pair: [{a: [], b: [67]}, {a: [3, 1, 347], b: [4, 1]}]}
    inputs: &paired [{shape: $pair.a}, {shape: $pair.b}]

  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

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

  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: and.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}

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
    matrix:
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
    inputs: *paired

  - name: signed
    description: From opset 28 a right shift extends the sign, and every count is defined.
    opset: 28
    dtypes: [int8, int16, int32, int64, uint8, uint64]
    shapes: [[3, 67]]
    matrix: {direction: [LEFT, RIGHT]}
    attrs: {direction: $direction}

  - name: worked-out-of-range
    description: A count that is negative or too large leaves only copies of the sign.
    opset: 28
    dtypes: [int8, int32]
    inputs: [{values: [-7, -7, -7, 7, 7, -128]}, {values: [1, -1, 32, -1, 64, 7]}]
    attrs: {direction: RIGHT}
    expect: [{values: [-4, -1, -1, 0, 0, -1]}]

  - name: one-signed-count
    description: A single count takes another loop, which must check its range too.
    opset: 28
    dtypes: [int32]
    matrix: {count: [-1, 31, 32], direction: [LEFT, RIGHT]}
    inputs: [{shape: [37]}, {values: $count}]
    attrs: {direction: $direction}
