op: Softplus
cases:
  - name: worked
    description: log(2) at 0, and x itself far above.
    inputs: [{values: [0, 1, -1, 100]}]
    expect: [{values: [0.693147181, 1.31326169, 0.313261688, 100]}]

  - name: almost-zero
    description: An error the size of x's last digit is far too large here.
    inputs: [{values: [-64.125, 0]}]
    expect: [{values: [1.41535814e-28, 0.693147181]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}
  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: exp(x) overflows long before the result does.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Dense where kernels switch to x or to 0, and where exp overflows.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-40, 40]}, {uniform: [-200, 200]}]

  - name: far-below-zero
    from: sigmoid.cases.yaml
    description: Small results keep their digits, unless exp(x) is added to 1.

  - {name: branch-points, from: ../unary/exp.cases.yaml}
  - {name: round-sizes, from: sigmoid.cases.yaml}
  - {name: sizes-of-dtypes, from: sigmoid.cases.yaml}
  - {name: past-the-grid, from: sigmoid.cases.yaml}
  - {name: lone-large-values, from: ../unary/exp.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
