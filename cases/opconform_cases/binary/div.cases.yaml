op: Div
cases:
  - name: worked
    description: Each row of a matrix is divided by a row.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [4, -10, 0.5]}]
    expect: [{values: [[0.25, -0.2, 6], [1, -0.5, 12]]}]

  - name: truncates
    description: Integer quotients are rounded towards zero, whatever the signs.
    dtypes: [int8, int32, int64]
    inputs: [{values: [11, -11, 11, -11, 0, -6]}, {values: [3, 3, -3, -3, 5, 3]}]
    expect: [{values: [3, -3, -3, 3, 0, -2]}]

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

  - name: long-quotients
    description: Dividends of any size over small divisors, so that every digit counts.
    dtypes: [int32, int64, uint32, uint64]
    inputs: [{shape: [67], fill: extremes}, {shape: [67], fill: {uniform: [1, 100]}}]

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [1, -1, 3]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - {name: special-constants-first, from: sub.cases.yaml}

  - name: integer-constants
    description: A shift or a reciprocal in place of a constant divisor rounds the wrong way.
    dtypes: [int32, int64]
    matrix: {c: [4, -7, 41]}
    inputs: [{shape: [257], fill: {uniform: [-170, 170]}}, {values: $c, constant: true}]

  - name: multiples
    description: 41 times the float nearest to 1/41 is just under 1, and 49 is so in float64.
    dtypes: [uint8, int32]
    inputs: [{values: [41, 82, 49, 98, 47]}, {values: [41, 41, 49, 49, 47]}]
    expect: [{values: [1, 2, 1, 2, 1]}]

  - name: past-float32
    description: A quotient that float32 cannot hold.
    dtypes: [int32]
    inputs: [{values: [16777217]}, {values: [1]}]
    expect: [{values: [16777217]}]

  - name: by-zero
    description: Floats over zero are infinite, with the sign of the zero, or NaN.
    dtypes: [float32, float16]
    inputs: [{values: [1, -1, 1, 0, inf, 1]}, {values: [0, 0, -0.0, 0, inf, inf]}]
    expect: [{values: [inf, -inf, -inf, nan, nan, 0]}]

  - name: far-apart
    description: Both operands are near an end of the range, and the quotient is not.
    inputs: [{values: [3e38, 2e-38, 1e-30, 3e38]}, {values: [5e37, 4e-38, 1e-37, 0.5]}]
    expect: [{values: [6, 0.5, 1e7, inf]}]

  - name: half-reciprocals
    description: In float16 the reciprocal of these divisors is infinite or subnormal.
    dtypes: [float16]
    inputs: [{values: [0.0009765625, 60000]}, {values: [7.62939453125e-6, 60000]}]
    expect: [{values: [128, 1]}]

  - name: huge-divisor
    description: Its reciprocal is subnormal, which a device may flush.
    inputs: [{values: [3e38]}, {values: [3e38]}]

  - name: integer-by-zero
    description: There is no such integer.
    advisory: true
    dtypes: [int32]
    inputs: [{values: [1]}, {values: [0]}]
    expect: error

  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: add.cases.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: round-sizes, from: add.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}

  - name: long-scalars
    description: A scalar is passed by value, perhaps as a float or in 32 bits.
    dtypes: [int64]
    inputs: [{values: [27021597764222991, 27021597764222990, -1152921504606846976]}, {values: 9007199254740997}]

  - {name: subnormal-operands, from: add.cases.yaml}
  - {name: second-layouts, from: add.cases.yaml}

  - name: half-scalar-reciprocal
    description: A single divisor invites a product with its reciprocal, which float16 cannot hold.
    dtypes: [float16]
    matrix: {known: [false, true]}
    inputs: [{shape: [19], fill: {uniform: [0.001, 0.1]}}, {values: 7.62939453125e-6, constant: $known}]

  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: equal-counts, from: add.cases.yaml}
  - {name: stretches-of-dtypes, from: add.cases.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: ../shared/binary.yaml}
  - {name: more-special, from: add.cases.yaml}
  - {name: round-halves, from: ../shared/binary.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}

  - name: exact-multiples
    description: Times a rounded reciprocal, an exact multiple falls just short and truncates to one less.
    dtypes: [int32, int64]
    matrix: {by: [41, 49, 103, -107], known: [false, true]}
    inputs: [{shape: [431], fill: arange}, {values: $by, constant: $known}]

  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads-of-dtypes, from: add.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}
