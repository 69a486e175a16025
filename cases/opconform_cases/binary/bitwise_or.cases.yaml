op: BitwiseOr
dtypes: [int32]
cases:
  - name: worked
    description: Negative numbers are in two's complement.
    dtypes: [int8, int64]
    inputs: [{values: [12, -1, -1, -128]}, {values: [10, 0, 85, 1]}]
    expect: [{values: [14, -1, -1, -127]}]

  - {name: dtypes, from: bitwise_and.cases.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: bitwise_and.cases.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: extremes, from: bitwise_and.cases.yaml}
  - {name: special-constants, from: bitwise_and.cases.yaml}
  - {name: every-pair, from: ../shared/binary.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: and.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: bitwise_and.cases.yaml}
  - {name: every-tail, from: bitwise_and.cases.yaml}
  - {name: broadcast-every-dtype, from: bitwise_and.cases.yaml}
  - {name: row-shared-among-threads-of-dtypes, from: add.cases.yaml}
