op: Softsign
cases:
  - name: worked
    description: x over 1 + |x|.
    inputs: [{values: [0, 1, -3, 7]}]
    expect: [{values: [0, 0.5, -0.75, 0.875]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: At the infinities the formula gives NaN, and its limit is 1 or -1.

  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: The result nears 1 slowly, so no clamp will do.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-1e4, 1e4]}]

  - name: nan
    description: NaN passes through.
    dtypes: [float16, float32, float64]
    inputs:
      - values: [&nans [nan, 1, -1, 0, -0.0, nan, 2, -2, nan], *nans, *nans, *nans, *nans]

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
