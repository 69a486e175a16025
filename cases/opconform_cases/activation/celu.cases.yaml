op: Celu
cases:
  - name: worked
    description: Unlike Elu, the exponent is divided by alpha.
    inputs: [{values: [-40, -2, 0, 3]}]
    attrs: {alpha: 2}
    expect: [{values: [-2, -1.26424112, 0, 3]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    description: ONNX does not say whether a maximum or minimum keeps NaN.
    shapes: [[13, 19]]
    dtypes: [float32]
    fills: [special]

  - name: extremes
    description: Every magnitude, up to the dtype's ends.
    shapes: [[263]]
    dtypes: [float32]
    fills: [extremes]

  - name: ranges
    description: Dense where exp bends, where it underflows, and where the unused branch overflows.
    shapes: [[2053]]
    fills: [{uniform: [-1, 1]}, {uniform: [-20, 5]}, {uniform: [-200, 200]}]

  - name: alpha
    description: Only an alpha other than 1 tells Celu from Elu.
    shapes: [[3, 47]]
    fills: [{normal: [0, 3]}]
    matrix: {alpha: [1, 0.3, 2.5, 100]}
    attrs: {alpha: $alpha}

  - name: negative-alpha
    description: For a negative alpha, ONNX's formula and its function body disagree.
    shapes: [[3, 47]]
    attrs: {alpha: -1.5}

  - name: large-over-alpha
    description: x / alpha overflows where the result does not.
    shapes: [[263]]
    fills: [extremes]
    attrs: {alpha: 0.3}

  - name: infinities
    description: inf is kept, and -inf gives -alpha.
    attrs: {alpha: 2}
    inputs:
      - values:
          [&infinities [inf, -inf, 1, -1, 0, -0.0, inf, 2, -inf],
           *infinities, *infinities, *infinities, *infinities]

  - {name: near-zero, from: elu.cases.yaml}

  - name: zero-alpha
    description: alpha is a divisor.
    advisory: true
    shapes: [[3]]
    attrs: {alpha: 0}
    expect: error

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-42, -5e-39, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float32]
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - {name: large, from: ../shared/unary.yaml}

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [float32]
    fills: [special, extremes]
    inputs: [{shape: [13, 19], constant: true}]

  - name: other-dtypes
    description: Opset 28 added the other floats, which may not hold alpha.
    opset: 28
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [0, 3]}, special]
    shapes: [[13, 19]]
    attrs: {alpha: 0.3}

  - name: exhaustive
    from: ../shared/unary.yaml
    opset: 28
    attrs: {alpha: 2.7}

  - name: subnormal-inputs-of-float64
    description: A device may read a subnormal number as zero, and as nothing else.
    opset: 28
    inputs: [{dtype: float64, values: [1e-310, -2e-308, 0.5]}]
