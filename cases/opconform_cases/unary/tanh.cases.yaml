op: Tanh
cases:
  - name: worked
    description: Odd, and 1 in the limit.
    inputs: [{values: [0, 0.5, -1, 2, 20]}]
    expect: [{values: [0, 0.462117157, -0.761594156, 0.96402758, 1]}]

  - {name: tails, from: exp.cases.yaml}
  - {name: shapes, from: exp.cases.yaml}
  - {name: dtypes, from: exp.cases.yaml}
  - {name: old-opsets, from: exp.cases.yaml}
  - {name: constant, from: exp.cases.yaml}
  - {name: layouts, from: exp.cases.yaml}
  - {name: special, from: ../shared/unary.yaml}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Dense over the bend and the flat ends, where kernels clamp and exp overflows.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-10, 10]}, {uniform: [-100, 100]}]

  - name: near-zero
    from: ../shared/unary.yaml
    description: Small results keep their digits, unless 1 is subtracted from an exponential.

  - {name: branch-points, from: exp.cases.yaml}
  - {name: round-sizes, from: exp.cases.yaml}
  - {name: sizes-of-dtypes, from: exp.cases.yaml}
  - {name: past-the-grid, from: exp.cases.yaml}
  - {name: lone-large-values, from: exp.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: exp.cases.yaml}
  - {name: large, from: exp.cases.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
