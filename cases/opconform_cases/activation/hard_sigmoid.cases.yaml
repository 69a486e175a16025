op: HardSigmoid
cases:
  - name: worked
    description: x / 5 + 1/2 by default, held within [0, 1].
    inputs: [{values: [-3, -1, 0, 2, 3]}]
    expect: [{values: [0, 0.3, 0.5, 0.9, 1]}]

  - name: zero-beta
    description: A beta of 0 is not the default.
    inputs: [{values: [2]}]
    attrs: {alpha: 0.25, beta: 0}
    expect: [{values: [0.5]}]

  - name: corner
    description: The line meets 0 here, unless alpha is rounded the wrong way.
    dtypes: [bfloat16]
    inputs: [{values: [-2.5]}]
    expect: [{values: [0]}]

  - {name: tails, from: ../unary/exp.cases.yaml}
  - {name: shapes, from: ../unary/exp.cases.yaml}
  - {name: dtypes, from: ../unary/exp.cases.yaml}
  - {name: old-opsets, from: ../unary/exp.cases.yaml}
  - {name: constant, from: ../unary/exp.cases.yaml}
  - {name: layouts, from: ../unary/exp.cases.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: ONNX does not say whether a maximum or minimum keeps NaN.

  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Dense over both corners.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-4, 4]}]

  - name: infinities
    description: The infinities are held within [0, 1] too.
    dtypes: [float16, float32, float64]
    inputs:
      - values:
          [&infinities [inf, -inf, 1, -1, 0, -0.0, inf, 2, -inf],
           *infinities, *infinities, *infinities, *infinities]

  - name: subnormal
    description: Without beta, results reach down into float16's subnormal numbers.
    shapes: [[47]]
    dtypes: [float16]
    fills: [{uniform: [0, 3e-4]}]
    attrs: {beta: 0}

  - name: settings
    description: Each constant alone, PyTorch's slope, a flat line and a falling one.
    shapes: [[3, 47]]
    dtypes: [float16, float32, float64]
    fills: [{normal: [0, 3]}]
    matrix:
      set:
        - {alpha: 0.16666667, beta: null}
        - {alpha: null, beta: 0}
        - {alpha: 0, beta: 0.3}
        - {alpha: -0.5, beta: 0.6}
        - {alpha: 2.5, beta: -1.5}
    attrs: {alpha: $set.alpha, beta: $set.beta}

  - {name: round-sizes, from: ../unary/cosh.cases.yaml}
  - {name: past-the-grid, from: ../unary/cosh.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../unary/exp.cases.yaml}
  - {name: large, from: ../unary/exp.cases.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
