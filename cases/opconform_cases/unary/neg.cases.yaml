op: Neg
cases:
  - name: worked
    description: Each sign is flipped.
    inputs: [{values: [-2.5, 0, 1, 7]}]
    expect: [{values: [2.5, 0, -1, -7]}]

  - name: past-int32
    from: abs.cases.yaml
    expect: [{values: [-2147483648]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}

  - name: integers
    description: Every integer dtype, over a vector body and a tail.
    shapes: [[3, 47]]
    dtypes: [int8, int16, int32, int64]

  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}
  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    description: The dtype's ends, and integers too long for a float or for 32 bits.
    shapes: [[263]]
    dtypes: [float32, float64, int32, int64]
    fills: [extremes]

  - name: exhaustive
    description: Every value of the narrow dtypes.
    dtypes: [float16, bfloat16, int8, int16]
    fills: [exhaustive]

  - {name: halves, from: abs.cases.yaml}
  - {name: least-integer, from: abs.cases.yaml}
  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64]
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - {name: large, from: ../shared/unary.yaml}

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64]
    fills: [extremes]
    inputs: [{shape: [13, 19], constant: true}]
