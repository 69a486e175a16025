op: Selu
cases:
  - name: worked
    description: gamma scales both branches, and alpha only the lower.
    inputs: [{values: [-20, -1, 0, 3]}]
    attrs: {alpha: 2, gamma: 3}
    expect: [{values: [-5.99999999, -3.79272335, 0, 9]}]

  - name: zero-alpha
    description: An alpha of 0 is not the default.
    inputs: [{values: [-1]}]
    attrs: {alpha: 0}
    expect: [{values: [0]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}
  - {name: old-opsets, from: ../shared/unary.yaml}
  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}
  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: Every magnitude, up to the last that gamma leaves finite.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: worked-default
    description: The defaults give gamma at 1, and minus alpha times gamma in the limit.
    inputs: [{values: [1, -100]}]
    expect: [{values: [1.05070102, -1.75809935]}]

  - {name: ranges, from: elu.cases.yaml}

  - name: settings
    description: Each constant alone, both together, and the signs that break shortcuts.
    shapes: [[3, 47]]
    dtypes: [float16, float32, float64]
    fills: [{normal: [0, 3]}]
    matrix:
      set:
        - {alpha: 0.3, gamma: null}
        - {alpha: null, gamma: 0.7}
        - {alpha: 0, gamma: 1}
        - {alpha: -0.5, gamma: 2}
        - {alpha: 2.5, gamma: -1.5}
    attrs: {alpha: $set.alpha, gamma: $set.gamma}

  - name: infinities
    description: With a gamma below 1, only an infinite x gives an infinite result.
    attrs: {gamma: 0.5}
    inputs:
      - values:
          [&infinities [inf, -inf, 1, -1, 0, -0.0, inf, 2, -inf],
           *infinities, *infinities, *infinities, *infinities]

  - {name: near-zero, from: elu.cases.yaml}
  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
