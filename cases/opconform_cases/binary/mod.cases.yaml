op: Mod
attrs: {fmod: true}
cases:
  - name: worked
    description: The remainder has the sign of the divisor.
    dtypes: [int8, int32, int64]
    attrs: {}
    inputs: [{values: [7, -7, 7, -7, -6, 6]}, {values: [3, 3, -3, -3, 3, -3]}]
    expect: [{values: [1, 2, -2, -1, 0, 0]}]

  - name: worked-fmod
    description: With `fmod`, it has the sign of the dividend.
    dtypes: [float32, int32]
    inputs: [{values: [7, -7, 7, -7, -6, 6]}, {values: [3, 3, -3, -3, 3, -3]}]
    expect: [{values: [1, -1, 1, -1, 0, 0]}]

  - {name: dtypes, from: ../shared/binary.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}
  - {name: old-opsets, from: sum.cases.yaml}

  - name: floored-dtypes
    description: Every integer dtype without `fmod`, with values of any size.
    attrs: {}
    shapes: [[131]]
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]

  - name: floored-broadcast
    description: The loops for a stretched operand, and long ones, without `fmod`.
    attrs: {}
    dtypes: [int32]
    matrix: {pair: [{a: [], b: [67]}, {a: [4099], b: []}, {a: [3, 1, 19], b: [4, 1]}]}
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - name: constant-divisors
    description: A mask in place of a power of two gives the wrong sign.
    dtypes: [int32]
    matrix: {c: [8, -8], fmod: [false, true]}
    attrs: {fmod: $fmod}
    inputs: [{shape: [67]}, {values: $c, constant: true}]

  - {name: special, from: ../shared/binary.yaml}

  - name: extremes
    description: Quotients far beyond the precision, or the range, of the dtype.
    shapes: [[131]]
    dtypes: [float16, float32, float64, int64, uint64]
    fills: [extremes]

  - name: long-quotients
    description: Dividends of any size over small divisors, so that every digit counts.
    dtypes: [int32, int64, uint64]
    matrix: {fmod: [false, true]}
    attrs: {fmod: $fmod}
    inputs: [{shape: [67], fill: extremes}, {shape: [67], fill: {uniform: [1, 100]}}]

  - name: huge-quotient
    description: The quotient overflows, and the remainder is still exact.
    inputs:
      - {shape: [19], fill: {constant: 1.7014118346046923e38}}
      - {shape: [19], fill: {constant: 0.25}}
    expect: [{shape: [19], values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}]

  - name: exact
    description: The float nearest to 0.1 goes into 1 only nine times.
    inputs: [{values: [1]}, {values: [0.1]}]
    expect: [{values: [0.09999998658895493]}]

  - name: long-integers
    description: A dividend that float64 cannot hold.
    dtypes: [int64]
    inputs: [{values: [9007199254740993]}, {values: [2]}]
    expect: [{values: [1]}]

  - name: limits
    description: By zero and of an infinity it is NaN; by an infinity it is the dividend.
    dtypes: [float32, float16]
    inputs: [{values: [1, inf, 2.5, -2.5, 0]}, {values: [0, 2, inf, inf, 3]}]
    expect: [{values: [nan, nan, 2.5, -2.5, 0]}]

  - name: least-by-minus-one
    description: The quotient overflows and traps on x86, but the remainder is 0.
    dtypes: [int32]
    attrs: {fmod: $fmod}
    matrix: {fmod: [false, true]}
    inputs: [{values: [-2147483648]}, {values: [-1]}]
    expect: [{values: [0]}]

  - name: floats-need-fmod
    description: Without `fmod`, only integers are allowed.
    advisory: true
    attrs: {}
    inputs: [{values: [5.5]}, {values: [2]}]
    expect: error

  - name: integer-by-zero
    from: div.cases.yaml
    description: There is no such remainder.

  - {name: shapes-differ, from: ../shared/binary.yaml}

  - name: fast-paths
    description: Equal sizes that still broadcast, a long stretched operand, and more than one grid.
    matrix: {pair: [{a: [5, 1], b: [1, 5]}, {a: [3, 1031], b: [1031]}, {a: [66001], b: [66001]}]}
    inputs: [{shape: $pair.a, fill: exact}, {shape: $pair.b, fill: exact}]
    attrs: {fmod: true}

  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: ../shared/binary.yaml}
  - {name: round-halves, from: ../shared/binary.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}
  - {name: exact-multiples, from: div.cases.yaml}

  - name: row-shared-among-threads
    description: A thread's share starts in the middle of the stretched second operand.
    dtypes: [int32]
    inputs: [{shape: [259, 257]}, {shape: [257]}]

  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: floored-floats
    description: From opset 28 a remainder of floats may have the divisor's sign.
    opset: 28
    dtypes: [float16, bfloat16, float32, float64]
    shapes: [[13, 19]]
    fills: [uniform, special]
    attrs: {fmod: false}

  - name: worked-floored
    description: A zero remainder stays zero, and an infinite divisor of the other sign is the result.
    opset: 28
    inputs: [{values: [-5.5, 5.5, -6, 1e-10, 3, -3, 1, inf]}, {values: [2, -2, 2, 1, inf, inf, 0, 2]}]
    attrs: {fmod: false}
    expect: [{values: [0.5, -0.5, 0, 1e-10, 3, inf, nan, nan]}]

  - name: last-opset
    from: ../shared/versions.yaml
    dtypes: [float32, int32]
