op: Min
cases:
  - name: worked
    description: A matrix, a row and a scalar.
    inputs: [{values: [[1, 2, -3], [4, 5, 6]]}, {values: [2, 5, -3]}, {values: 2}]
    expect: [{values: [[1, 2, -3], [2, 2, -3]]}]

  - {name: dtypes, from: ../shared/binary.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: old-opsets, from: max.cases.yaml}
  - {name: one-input, from: max.cases.yaml}
  - {name: three-inputs, from: max.cases.yaml}
  - {name: many-inputs, from: max.cases.yaml}
  - {name: extremes, from: ../shared/binary.yaml}

  - name: infinities
    description: A result that starts from the largest finite value never reaches infinity.
    dtypes: [float32, float16]
    inputs: [{values: [inf, -inf, inf, -inf]}, {values: [inf, -inf, 1, 1]}]
    expect: [{values: [inf, -inf, 1, -inf]}]

  - {name: special-constants, from: max.cases.yaml}
  - {name: special, from: max.cases.yaml}
  - {name: special-against-scalar, from: max.cases.yaml}
  - {name: nan-scalar, from: max.cases.yaml}
  - {name: fast-paths, from: ../shared/binary.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: past-pointer-table, from: max.cases.yaml}
  - {name: every-pair, from: ../shared/binary.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: ../shared/binary.yaml}
  - {name: round-halves, from: ../shared/binary.yaml}
  - {name: mixed-operands, from: max.cases.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
