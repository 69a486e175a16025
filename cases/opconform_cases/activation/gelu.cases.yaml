op: Gelu
cases:
  - name: worked
    description: x times the normal distribution's share below x.
    inputs: [{values: [0, 1, -1, 2, -3]}]
    expect: [{values: [0, 0.841344746, -0.158655254, 1.95449974, -0.00404969409]}]

  - name: huge
    description: Far above zero the result is x, though 2x overflows.
    inputs: [{values: [2e38, inf]}]
    expect: [{values: [2e38, inf]}]

  - {name: tails, from: ../unary/exp.cases.yaml}
  - {name: shapes, from: ../unary/exp.cases.yaml}
  - {name: dtypes, from: ../unary/exp.cases.yaml}
  - {name: constant, from: ../unary/exp.cases.yaml}
  - {name: layouts, from: ../unary/exp.cases.yaml}

  - name: special
    from: ../shared/unary.yaml
    description: -inf times a shut gate is NaN by the formula, and 0 in the limit.

  - name: extremes
    from: ../shared/unary.yaml
    description: A product taken in the wrong order overflows where the result does not.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: worked-tanh
    description: The tanh form differs in the fourth decimal place.
    inputs: [{values: [0, 1, -1, 2, -3]}]
    attrs: {approximate: tanh}
    expect: [{values: [0, 0.841191991, -0.158808009, 1.95459769, -0.00363739208]}]

  - name: ranges
    description: Dense over the dip and both ends, where approximations clamp and exp overflows.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-6, 6]}, {uniform: [-200, 200]}]
    matrix: {approximate: [none, tanh]}
    attrs: {approximate: $approximate}

  - name: tanh-tails
    description: The tanh form is another kernel, with tails of its own.
    shapes: [[], [0], [3], [17], [33], [257], [4099]]
    fills: [{normal: [0, 2]}]
    attrs: {approximate: tanh}

  - name: tanh-extremes
    description: x cubed overflows long before the result does.
    shapes: [[263]]
    dtypes: [float32, float64]
    fills: [extremes]
    attrs: {approximate: tanh}

  - name: tanh-exhaustive
    description: The tanh form on every value of the narrow dtypes.
    dtypes: [float16, bfloat16]
    fills: [exhaustive]
    attrs: {approximate: tanh}

  - name: nan-and-infinity
    description: NaN and inf pass through the gate.
    dtypes: [float16, float32, float64]
    matrix: {approximate: [none, tanh]}
    attrs: {approximate: $approximate}
    inputs:
      - values:
          [&specials [nan, inf, 1, -1, 0, -0.0, inf, 2, nan],
           *specials, *specials, *specials, *specials]

  - name: far-below-zero
    description: Small results keep their digits, unless 1 + erf or 1 + tanh cancels.
    advisory: true
    tolerance: {rtol: 1e-3}
    matrix: {approximate: [none, tanh]}
    attrs: {approximate: $approximate}
    inputs:
      - values: [&far [-3, -3.5, -4, -4.5, -5, -5.5, -6, -8, -9], *far, *far, *far, *far]

  - name: shut-gate
    description: A gate that never quite shuts lets a share of a huge x through.
    advisory: true
    tolerance: {atol: 1e-5, rtol: 1e-5}
    matrix: {approximate: [none, tanh]}
    attrs: {approximate: $approximate}
    inputs:
      - values:
          [&huge [-200, -1000, -1e4, -1e5, -1e7, -1e10, -1e20, -1e30, 1],
           *huge, *huge, *huge, *huge]

  - {name: branch-points, from: ../unary/exp.cases.yaml}

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [4, 5, 6, 8, 10, 11, 12, 13, 14, 15, 24, 32, 64, 96, 128, 256, 384, 512, 768, 1024, 2048,
          3072, 4096, 8192, 16384, 65536]
    inputs: [{shape: [$n], fill: {normal: [1, 2]}}]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    matrix: {n: [12, 33, 1024]}
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [$n], fill: {normal: [1, 2]}}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[70001, 15]]
    fills: [{normal: [1, 2]}]

  - {name: lone-large-values, from: ../unary/exp.cases.yaml}

  - name: tanh-round-sizes
    description: The tanh form has whole blocks, half types and a grid of its own.
    shapes: [[8], [64], [3, 768], [4096], [270001]]
    dtypes: [float32, float16]
    fills: [{normal: [1, 2]}]
    attrs: {approximate: tanh}

  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../unary/exp.cases.yaml}
  - {name: large, from: ../unary/exp.cases.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
