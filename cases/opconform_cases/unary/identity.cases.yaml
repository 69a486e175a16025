op: Identity
cases:
  - name: worked
    description: Nothing changes.
    inputs: [{values: [-2.5, 0, 7]}]
    expect: [{values: [-2.5, 0, 7]}]

  - {name: past-int32, from: abs.cases.yaml}
  - {name: tails, from: asin.cases.yaml}
  - {name: shapes, from: asin.cases.yaml}

  - name: dtypes
    description: Every dtype, to its ends, so that a trip through another type shows.
    shapes: [[3, 47]]
    dtypes: [float16, bfloat16, float32, float64, float8_e4m3fn, float8_e5m2, bool,
             int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11, 13, 14, 16, 19, 21, 23]

  - {name: constant, from: asin.cases.yaml}
  - {name: layouts, from: asin.cases.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: NaN and the infinities are copied too.

  - name: exhaustive
    from: is_nan.cases.yaml
    description: A copy keeps every value, subnormal ones included.

  - {name: round-sizes, from: asin.cases.yaml}
  - {name: past-the-grid, from: asin.cases.yaml}

  - name: subnormal-inputs
    from: ../shared/unary.yaml
    description: A value that is only moved or classed is not changed by being subnormal.

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, float64, int8, int64]
    inputs: [{shape: [$n]}]

  - {name: large, from: asin.cases.yaml}

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [float16, float64, int8, int64]
    fills: [extremes]
    inputs: [{shape: [13, 19], constant: true}]

  - name: small-types
    from: ../shared/small_types.yaml

  - name: strings
    description: Text is copied too.
    inputs: [{shape: [3, 7], dtype: string}]

  - name: containers
    description: So are sequences from opset 14, and optionals from 16, be they empty or not.
    opset: 16
    matrix:
      x:
        - {sequence: [{shape: [2, 3]}, {shape: []}, {shape: [0]}]}
        - {sequence: []}
        - {optional: present, shape: [3]}
        - {optional: present, sequence: [{shape: [2]}]}
        - {optional: empty}
    inputs: [$x]

  - name: two-bits
    from: ../shared/small_types.yaml
