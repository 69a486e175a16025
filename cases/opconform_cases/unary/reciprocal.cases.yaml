op: Reciprocal
cases:
  - name: worked
    description: Each zero gives the infinity of its sign.
    inputs: [{values: [4, -0.5, 3, 0, -0.0]}]
    expect: [{values: [0.25, -2, 0.333333333, inf, -inf]}]

  - name: folded-fifth
    description: A fifth is 204.8 / 1024, so bfloat16 rounds it up.
    dtypes: [bfloat16]
    inputs: [{values: [5], constant: true}]
    expect: [{values: [0.2001953125]}]
    tolerance: exact

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: Newton's method makes NaN of the zeros and the infinities.

  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Every significand, since a hardware estimate is better for some than for others.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [1, 2]}]

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
