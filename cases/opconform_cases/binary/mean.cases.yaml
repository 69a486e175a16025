op: Mean
cases:
  - name: worked
    description: A matrix, a row and a scalar.
    inputs: [{values: [[1, 3, 5], [4, 6, 8]]}, {values: [10, 20, 30]}, {values: 1}]
    expect: [{values: [[4, 8, 12], [5, 9, 13]]}]

  - {name: dtypes, from: sum.cases.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: sum.cases.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: old-opsets, from: sum.cases.yaml}
  - {name: one-input, from: max.cases.yaml}
  - {name: three-inputs, from: sum.cases.yaml}
  - {name: many-inputs, from: max.cases.yaml}
  - {name: special, from: ../shared/binary.yaml}
  - {name: extremes, from: sum.cases.yaml}
  - {name: special-constants, from: sum.cases.yaml}
  - {name: exact, from: sum.cases.yaml}

  - name: half-sum-overflows
    description: The mean fits float16, though the sum does not.
    dtypes: [float16]
    inputs: [{values: [60000, -60000]}, {values: [60000, -50016]}]
    expect: [{values: [60000, -55008]}]

  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: ../shared/binary.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: past-pointer-table, from: max.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: sum.cases.yaml}
  - {name: round-halves, from: ../shared/binary.yaml}
  - {name: mixed-operands, from: max.cases.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: sum.cases.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
