op: GreaterOrEqual
cases:
  - name: worked
    description: Less, equal and greater, against a row.
    inputs: [{values: [[1, 2, 3], [4, -5, -3]]}, {values: [2, 2, -3]}]
    expect: [{values: [[false, true, true], [true, false, true]]}]

  - {name: dtypes, from: ../shared/binary.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

  - name: old-opsets
    description: The earlier versions mean the same.
    opsets: [12]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - {name: special, from: ../shared/binary.yaml}
  - {name: extremes, from: ../shared/binary.yaml}

  - name: limits
    description: Zeros of either sign are equal, as are like infinities; NaN is unordered.
    dtypes: [float32, bfloat16]
    inputs:
      - {values: [0, nan, 1, inf, -inf, 1e-30, inf]}
      - {values: [-0.0, nan, nan, inf, -inf, 2e-30, -inf]}
    expect: [{values: [true, false, false, true, true, false, true]}]

  - name: half-limits
    description: The same in float16, whose bits a kernel may compare as integers.
    dtypes: [float16]
    inputs:
      - {values: [0, nan, 1, inf, -inf, 1e-7, inf]}
      - {values: [-0.0, nan, nan, inf, -inf, 2e-7, -inf]}
    expect: [{values: [true, false, false, true, true, false, true]}]

  - {name: top-bit, from: greater.cases.yaml}
  - {name: long-against-scalar, from: ../shared/comparison.yaml}
  - {name: fast-paths, from: ../shared/binary.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: every-pair, from: ../shared/binary.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: shared-among-threads, from: greater.cases.yaml}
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
