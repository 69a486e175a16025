op: Mish
cases:
  - name: worked
    description: x times the tanh of Softplus.
    inputs: [{values: [0, 1, -1, -4, 30]}]
    expect: [{values: [0, 0.865098388, -0.303401461, -0.0725917408, 30]}]

  - {name: tails, from: ../shared/unary.yaml}
  - {name: shapes, from: ../shared/unary.yaml}
  - {name: dtypes, from: ../shared/unary.yaml}

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [18]
    fills: [{normal: [0, 3]}]

  - {name: constant, from: ../shared/unary.yaml}
  - {name: layouts, from: ../shared/unary.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: -inf times a shut gate is NaN by the formula, and 0 in the limit.

  - name: extremes
    from: ../shared/unary.yaml
    description: A product taken in the wrong order overflows where the result does not.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    from: sigmoid.cases.yaml
    description: Dense over the dip and both ends, where approximations clamp and exp overflows.

  - {name: nan-and-infinity, from: hard_swish.cases.yaml}

  - name: far-below-zero
    from: sigmoid.cases.yaml
    description: Small results keep their digits, unless exp(x) is added to 1.

  - name: shut-gate
    description: A gate that never quite shuts lets a share of a huge x through.
    advisory: true
    tolerance: {atol: 1e-5, rtol: 1e-5}
    inputs:
      - values:
          [&huge [-200, -1000, -1e4, -1e5, -1e7, -1e10, -1e20, -1e30, 1],
           *huge, *huge, *huge, *huge]

  - {name: round-sizes, from: ../shared/unary.yaml}
  - {name: past-the-grid, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
