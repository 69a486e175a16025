op: Sub
cases:
  - name: worked
    description: A row is taken from each row of a matrix.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [10, -20, 0.5]}]
    expect: [{values: [[-9, 22, 2.5], [-6, 25, 5.5]]}]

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

  - {name: special-constants, from: add.cases.yaml}

  - name: special-constants-first
    description: On the left, the same constants cannot be dropped.
    matrix: {c: [0, 1]}
    inputs: [{shape: [], fill: {constant: $c}, constant: true}, {shape: [19]}]

  - name: cancellation
    description: Neighbours differ by exactly one place; equal infinities by NaN.
    inputs: [{values: [16777215, 1, inf]}, {values: [16777214, 1, inf]}]
    expect: [{values: [1, 0, nan]}]

  - name: float-overflow
    description: A result beyond the largest float is infinite, not clamped.
    dtypes: [float32]
    inputs: [{values: [3e38, -3e38]}, {values: [-3e38, 3e38]}]
    expect: [{values: [inf, -inf]}]

  - name: half-overflow
    description: A float16 difference overflows to infinity, and a subnormal one is kept.
    dtypes: [float16]
    inputs: [{values: [65504, 65504, 6.103515625e-5]}, {values: [-16, -15, 3.0517578125e-5]}]
    expect: [{values: [inf, 65504, 3.0517578125e-5]}]

  - name: long-integers
    description: Differences that float64 cannot hold.
    dtypes: [int64]
    inputs: [{values: [9007199254740997, -9223372036854775806]}, {values: [2, 1]}]
    expect: [{values: [9007199254740995, -9223372036854775807]}]

  - name: least-integer
    description: The difference fits though the subtrahend has no negative.
    dtypes: [int32]
    inputs: [{values: [-1, -2]}, {values: [-2147483648, -2147483648]}]
    expect: [{values: [2147483647, 2147483646]}]

  - name: signed-overflow
    description: ONNX does not say that integers wrap, though most runtimes do.
    dtypes: [int8]
    inputs: [{values: [-120, 120]}, {values: [20, -20]}]

  - name: unsigned-overflow
    description: Nor that unsigned ones do.
    dtypes: [uint8]
    inputs: [{values: [3]}, {values: [9]}]

  - {name: wide-overflow, from: add.cases.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: add.cases.yaml}

  - name: subnormal-differences
    description: The differences of small float16 values are subnormal, and not zero.
    shapes: [[37]]
    dtypes: [float16]
    fills: [{uniform: [7e-5, 1.2e-4]}]

  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: round-sizes, from: add.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/binary.yaml}
  - {name: subnormal-operands, from: add.cases.yaml}
  - {name: second-layouts, from: add.cases.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: equal-counts, from: add.cases.yaml}
  - {name: stretches-of-dtypes, from: add.cases.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: ../shared/binary.yaml}
  - {name: more-special, from: add.cases.yaml}
  - {name: round-halves, from: ../shared/binary.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads-of-dtypes, from: add.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}
