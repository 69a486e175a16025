op: Asinh
cases:
  - name: worked
    description: 0.75 gives log(2), since 0.75 squared plus 1 is 1.25 squared.
    inputs: [{values: [0, 0.75, -0.75, 100]}]
    expect: [{values: [0, 0.693147181, -0.693147181, 5.29834237]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}
  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: x*x and 2x overflow long before the result does.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Far below zero, x + sqrt(x*x + 1) cancels.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-100, 100]}, {uniform: [-1e5, 1e5]}]

  - name: near-zero
    from: ../shared/unary.yaml
    description: Small results keep their digits, unless they are added to 1.

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
