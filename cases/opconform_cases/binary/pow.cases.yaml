op: Pow
cases:
  - name: worked
    description: Whole, fractional and negative exponents.
    inputs: [{values: [2, 9, 4, -2, -2, 0, 0]}, {values: [10, 0.5, -1.5, 3, -2, 0, 2]}]
    expect: [{values: [1024, 3, 0.125, -8, 0.25, 1, 0]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: &every [float16, bfloat16, float32, float64, int32, int64]

  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

  - name: old-opsets
    description: The earlier versions mean the same.
    opsets: [11, 12, 13]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - name: exponent-dtypes
    description: The exponent has a dtype of its own.
    matrix:
      y: [float16, bfloat16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    inputs: [{shape: [37]}, {shape: [37], dtype: $y}]

  - name: mixed-dtypes
    description: The result has the dtype of the base, and the exponent is not rounded to it.
    dtypes: [float16, float64, int32, int64]
    matrix: {y: [float32, int32]}
    exclude: [{dtype: int32, y: int32}]
    inputs: [{shape: [37]}, {shape: [37], dtype: $y}]

  - name: special-exponents
    description: Exponents that kernels turn into products, roots and reciprocals.
    matrix: {y: [0, 1, 2, 3, 4, -1, -2, 0.5, -0.5, 1.5, 2.001]}
    inputs: [{shape: [67], fill: extremes}, {values: $y, constant: true}]

  - name: squares-and-cubes
    description: The same short cuts in other dtypes, up to the largest base that fits.
    dtypes: [float16, int32, int64]
    matrix: {y: [2, 3]}
    inputs: [{shape: [67], fill: extremes}, {values: [[$y]]}]

  - name: special-bases
    description: Bases that kernels turn into an exponential or a constant.
    matrix: {x: [1, 2, 10]}
    inputs: [{values: $x, constant: true}, {shape: [37]}]

  - name: negative-bases
    description: exp(y log x) gives NaN where a whole exponent gives a sign.
    dtypes: [float32, float16]
    inputs: [{shape: [67], fill: {uniform: [-4, 4]}}, {shape: [67], fill: exact}]

  - name: no-real-power
    description: A negative base has no fractional power; zero has infinite negative ones.
    dtypes: [float32, float16]
    inputs: [{values: [-8, -1, 0, 0, -0.0]}, {values: [0.5, 1.5, -1, -0.5, -1]}]
    expect: [{values: [nan, nan, inf, inf, -inf]}]

  - name: special
    description: NaN and the infinities as bases, in the vector body and in the tail.
    dtypes: [float32, float16]
    inputs: [{shape: [13, 19], fill: special}, {shape: [13, 19], fill: exact}]

  - name: special-in-exponent
    description: And as exponents.
    inputs: [{shape: [13, 19]}, {shape: [13, 19], fill: special}]

  - name: extremes
    description: Bases of any size, with results at the edge of the range.
    shapes: [[131]]
    dtypes: [float16, float32, float64, int32, int64]
    fills: [extremes]

  - name: large-exponents
    description: Small bases raised as far as the dtype allows.
    dtypes: [float32, int32, int64]
    inputs: [{shape: [67], fill: {uniform: [2, 12]}}, {shape: [67], fill: extremes}]

  - name: long-integers
    description: Powers that float64 cannot hold.
    dtypes: [int64]
    inputs: [{values: [3, -7]}, {values: [35, 21]}]
    expect: [{values: [50031545098999707, -558545864083284007]}]

  - name: long-exponent
    description: An odd exponent that float32 would make even.
    inputs: [{values: [-1, -1]}, {values: [16777217, 16777216], dtype: int64}]

  - name: by-convention
    description: C's pow chooses these results; a square root or IEEE 754's powr does not.
    inputs: [{values: [1, 1, -1, nan, -inf]}, {values: [nan, inf, inf, 0, 0.5]}]

  - name: negative-integer-exponent
    description: ONNX does not say how a fraction becomes an integer.
    dtypes: [int32]
    inputs: [{values: [2, 1, -1]}, {values: [-1, -2, -3]}]

  - {name: shapes-differ, from: ../shared/binary.yaml}

  - name: fast-paths
    description: Equal sizes that still broadcast, a long stretched operand, and more than one grid.
    matrix: {pair: [{a: [5, 1], b: [1, 5]}, {a: [3, 1031], b: [1031]}, {a: [66001], b: [66001]}]}
    inputs: [{shape: $pair.a, fill: {uniform: [0.5, 2]}}, {shape: $pair.b}]

  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}

  - name: fractional-power-of-integers
    description: However the result becomes an integer, the exponent is not cut to one first.
    dtypes: [int32, int64]
    inputs: [{values: [5, 27, 200]}, {values: [1.5, 0.5, 0.75], dtype: float32}]
    expect: [{values: [11, 5, 53]}]
    tolerance: {atol: 1}

  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: sum.cases.yaml}

  - name: round-halves
    description: float16 has loops of its own, and its subnormals are not read as zero.
    dtypes: [float16]
    inputs: [{shape: [4, 128], fill: {uniform: [1e-6, 6e-5]}}, {shape: [128], fill: {uniform: [0.2, 1]}}]

  - {name: every-tail, from: ../shared/binary.yaml}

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
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}
