op: Mul
cases:
  - name: worked
    description: Each row of a matrix is multiplied by a row.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [10, -20, 0.5]}]
    expect: [{values: [[10, -40, 1.5], [40, -100, 3]]}]

  - {name: dtypes, from: ../shared/binary.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: old-opsets, from: add.cases.yaml}
  - {name: special, from: ../shared/binary.yaml}

  - name: extremes
    from: ../shared/binary.yaml
    description: The edges of the range in which results fit, and integers that no float holds.

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [0, 1, -1]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - name: special-constants-first
    from: sub.cases.yaml
    description: An optimizer looks for those constants on the left too.

  - name: times-zero
    description: Zero times an infinity or NaN is NaN, even if the zero is a constant.
    inputs: [{values: [inf, -inf, nan, 2]}, {values: 0, constant: true}]
    expect: [{values: [nan, nan, nan, 0]}]

  - name: float-overflow
    description: A result beyond the largest float is infinite, not clamped.
    dtypes: [float32]
    inputs: [{values: [3e38, -3e38]}, {values: [2, 2]}]
    expect: [{values: [inf, -inf]}]

  - name: half-overflow
    description: So it is in float16, whose subnormal results are kept too.
    dtypes: [float16]
    inputs: [{values: [256, 255, 0.00390625]}, {values: [256, 256, 0.00390625]}]
    expect: [{values: [inf, 65280, 1.52587890625e-5]}]

  - name: long-integers
    description: Products that float64 cannot hold, of operands wider than 32 bits.
    dtypes: [int64]
    inputs: [{values: [9007199254740993, -3]}, {values: [3, 4294967297]}]
    expect: [{values: [27021597764222979, -12884901891]}]

  - name: past-float32
    description: Products that float32 cannot hold.
    dtypes: [int32]
    inputs: [{values: [4097, 16777217]}, {values: [4097, -3]}]
    expect: [{values: [16785409, -50331651]}]

  - name: signed-overflow
    description: ONNX does not say that integers wrap, though most runtimes do.
    dtypes: [int8]
    inputs: [{values: [100, -100]}, {values: [2, 2]}]

  - name: unsigned-overflow
    description: Nor that unsigned ones do.
    dtypes: [uint8]
    inputs: [{values: [130]}, {values: [2]}]

  - {name: wide-overflow, from: add.cases.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: add.cases.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: round-sizes, from: add.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: round-stretches, from: add.cases.yaml}
  - {name: equal-counts, from: add.cases.yaml}
  - {name: stretches-of-dtypes, from: add.cases.yaml}
  - {name: past-the-grid, from: add.cases.yaml}
  - {name: more-extremes, from: add.cases.yaml}
  - {name: more-special, from: add.cases.yaml}
  - {name: round-halves, from: ../shared/binary.yaml}

  - name: long-scalars
    description: A scalar is passed by value, perhaps as a float32 or in 32 bits.
    dtypes: [int64, uint64, float64]
    matrix: {pair: [{a: [19], b: []}, {a: [], b: [19]}]}
    inputs:
      - {shape: $pair.a, fill: &long {uniform: [2.2e9, 3e9]}}
      - {shape: $pair.b, fill: *long}

  - name: subnormal-operands
    description: A float16 subnormal on either side is not read as zero.
    dtypes: [float16]
    matrix: {deviation: [{a: 2e-5, b: 100}, {a: 100, b: 2e-5}]}
    inputs:
      - {shape: [67], fill: {normal: [0, $deviation.a]}}
      - {shape: [67], fill: {normal: [0, $deviation.b]}}

  - {name: second-layouts, from: add.cases.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads-of-dtypes, from: add.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}
