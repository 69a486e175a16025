op: Atan
cases:
  - name: worked
    description: 0, pi/4, -pi/4 and pi/2.
    inputs: [{values: [0, 1, -1, inf]}]
    expect: [{values: [0, 0.785398163, -0.785398163, 1.57079633]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}
  - {name: special, from: ../shared/unary.yaml}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Dense over each stretch in which an approximation may change its formula.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-100, 100]}]

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
