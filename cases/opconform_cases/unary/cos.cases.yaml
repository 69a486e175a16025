op: Cos
cases:
  - name: worked
    description: Angles are in radians.
    inputs: [{values: [0, 0.5, -1, 2, 4, 100]}]
    expect: [{values: [1, 0.877582562, 0.540302306, -0.416146837, -0.653643621, 0.862318872]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: An infinite angle gives NaN.

  - name: extremes
    from: ../shared/unary.yaml
    description: Angles of every magnitude, up to the dtype's ends.

  - {name: exhaustive, from: ../shared/unary.yaml}
  - {name: ranges, from: sin.cases.yaml}
  - {name: quadrants, from: sin.cases.yaml}
  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
