op: Swish
cases:
  - name: worked
    description: alpha scales x inside the sigmoid only.
    inputs: [{values: [0, 1, -1, 20]}]
    attrs: {alpha: 2}
    expect: [{values: [0, 0.880797078, -0.119202922, 20]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: -inf times a shut gate is NaN by the formula, and 0 in the limit.

  - name: extremes
    from: ../shared/unary.yaml
    description: A product taken in the wrong order overflows where the result does not.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    from: sigmoid.cases.yaml
    description: Dense over the dip and both ends, where approximations clamp and exp overflows.

  - name: alpha
    description: The default, Gelu's stand-in, a flat gate and a falling one.
    shapes: [[3, 47]]
    dtypes: [float16, float32, float64]
    fills: [{normal: [0, 3]}]
    matrix: {alpha: [1, 1.702, 0, -0.5]}
    attrs: {alpha: $alpha}

  - {name: nan-and-infinity, from: hard_swish.cases.yaml}
  - {name: far-below-zero, from: sigmoid.cases.yaml}
  - {name: shut-gate, from: mish.cases.yaml}
  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
