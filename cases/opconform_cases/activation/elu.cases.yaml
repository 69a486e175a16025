op: Elu
cases:
  - name: worked
    description: Below zero, alpha times exp(x) - 1.
    inputs: [{values: [-20, -1, 0, 3]}]
    attrs: {alpha: 2}
    expect: [{values: [-2, -1.26424112, 0, 3]}]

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
    description: Dense where exp bends, where it underflows, and where the unused branch overflows.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-20, 5]}, {uniform: [-200, 200]}]

  - name: alpha
    description: Taking a maximum of the two branches is right only for some alphas.
    shapes: [[3, 47]]
    dtypes: [float16, float32, float64]
    fills: [{normal: [0, 3]}]
    matrix: {alpha: [1, 0.3, 0, 2.5, -0.5]}
    attrs: {alpha: $alpha}

  - name: alpha-corners
    description: Other settings may take other paths, which must treat the corners alike.
    shapes: [[13, 19]]
    fills: [special, extremes]
    matrix: {alpha: [2.5]}
    attrs: {alpha: $alpha}

  - name: near-zero
    description: Small results keep their digits, unless 1 is subtracted from exp(x).
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values:
          [&tiny [-1e-30, -1e-20, -1e-10, -1e-8, -1e-7, -1e-6, -1e-5, -1e-4, 1e-7],
           *tiny, *tiny, *tiny, *tiny]

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
