op: BitwiseAnd
dtypes: [int32]
cases:
  - name: worked
    description: Negative numbers are in two's complement.
    dtypes: [int8, int64]
    inputs: [{values: [12, -1, -1, -128]}, {values: [10, 0, 85, 1]}]
    expect: [{values: [8, 0, 85, 0]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: &every [int8, int16, int32, int64, uint8, uint16, uint32, uint64]

  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}

  - name: broadcast-other-dtypes
    description: Each dtype has its own loops for a stretched operand.
    dtypes: [uint8, int64]
    matrix: {pair: [{a: [], b: [67]}, {a: [3, 1, 347], b: [4, 1]}]}
    inputs: &paired [{shape: $pair.a}, {shape: $pair.b}]

  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

  - name: extremes
    description: The sign bit, and integers that no float holds.
    shapes: [[131]]
    dtypes: [int32, int64, uint32, uint64]
    fills: [extremes]

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [0, -1]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - {name: every-pair, from: ../shared/binary.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: and.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}

  - name: more-extremes
    description: The ends of the other dtypes, in a row long enough for their widest loops.
    shapes: [[291]]
    dtypes: [int16, uint16]
    fills: [extremes]

  - name: every-tail
    description: Each side of every vector width, and a length that is split among threads.
    tier: full
    dtypes: [uint8, int64]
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

  - {name: row-shared-among-threads-of-dtypes, from: add.cases.yaml}
