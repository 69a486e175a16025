op: Less
cases:
  - name: worked
    description: Less, equal and greater, against a row.
    inputs: [{values: [[1, 2, 3], [4, -5, -3]]}, {values: [2, 2, -3]}]
    expect: [{values: [[true, false, false], [false, true, false]]}]

  - {name: dtypes, from: ../shared/binary.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: old-opsets, from: sum.cases.yaml}
  - {name: special, from: ../shared/binary.yaml}
  - {name: extremes, from: ../shared/binary.yaml}

  - name: limits
    description: Zeros of either sign are equal, as are like infinities; NaN is unordered.
    dtypes: [float32, bfloat16]
    inputs:
      - {values: [0, nan, 1, inf, -inf, 1e-30, inf]}
      - {values: [-0.0, nan, nan, inf, -inf, 2e-30, -inf]}
    expect: [{values: [false, false, false, false, false, true, false]}]

  - name: half-limits
    description: The same in float16, whose bits a kernel may compare as integers.
    dtypes: [float16]
    inputs:
      - {values: [0, nan, 1, inf, -inf, 1e-7, inf]}
      - {values: [-0.0, nan, nan, inf, -inf, 2e-7, -inf]}
    expect: [{values: [false, false, false, false, false, true, false]}]

  - name: top-bit
    description: An unsigned integer with its top bit set is not negative.
    dtypes: [uint32]
    inputs: [{values: [2147483648]}, {values: [1]}]
    expect: [{values: [false]}]

  - {name: long-against-scalar, from: ../shared/comparison.yaml}
  - {name: fast-paths, from: ../shared/binary.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: every-pair, from: ../shared/binary.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}

  - name: shared-among-threads
    description: Every result is true, so that even one element left out of the shares shows.
    inputs: [{shape: [259, 257], values: 1}, {shape: [259, 257], values: 2}]

  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/comparison.yaml}
  - {name: round-stretches, from: ../shared/comparison.yaml}
  - {name: past-the-grid, from: ../shared/comparison.yaml}
  - {name: more-extremes, from: ../shared/binary.yaml}
  - {name: round-halves, from: ../shared/comparison.yaml}
  - {name: infinite-against-finite, from: ../shared/comparison.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}
  - {name: zeros-in-both-orders, from: ../shared/comparison.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
