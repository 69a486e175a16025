op: LeakyRelu
cases:
  - name: worked
    description: Negative numbers are scaled by alpha.
    inputs: [{values: [-8, -1, 0, 3]}]
    attrs: {alpha: 0.25}
    expect: [{values: [-2, -0.25, 0, 3]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}
  - {name: special, from: ../shared/unary.yaml}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: worked-default
    description: The default slope is 0.01.
    inputs: [{values: [-100, 5]}]
    expect: [{values: [-1, 5]}]

  - name: alpha
    description: max(x, alpha x) is right only up to a slope of 1; 0 is not the default.
    shapes: [[3, 47]]
    dtypes: [float16, float32, float64]
    fills: [{normal: [0, 3]}]
    matrix: {alpha: [0.01, 0.3, 0, 1, 2.5, -0.5]}
    attrs: {alpha: $alpha}

  - name: alpha-corners
    description: Other settings may take other paths, which must treat the corners alike.
    shapes: [[13, 19]]
    fills: [special, extremes]
    matrix: {alpha: [2.5, -0.5]}
    attrs: {alpha: $alpha}

  - name: infinities
    description: Without a slope, inf must not be multiplied by it.
    dtypes: [float16, float32, float64]
    attrs: {alpha: 0}
    inputs:
      - values:
          [&infinities [inf, -1, 1, -3, 0, -0.0, inf, 2, -2],
           *infinities, *infinities, *infinities, *infinities]

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
