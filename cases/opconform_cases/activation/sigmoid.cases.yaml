op: Sigmoid
cases:
  - name: worked
    description: A half at 0, and opposite inputs add up to 1.
    inputs: [{values: [0, 1, -1, 4, 30]}]
    expect: [{values: [0.5, 0.731058579, 0.268941421, 0.98201379, 1]}]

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
    description: Dense over the bend and the flat ends, where kernels clamp and exp overflows.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-20, 20]}, {uniform: [-200, 200]}]

  - name: far-below-zero
    description: Small results keep their digits, unless x is clamped or a sum cancels.
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values: [&far [-8, -10, -12, -15, -17, -20, -30, -60, -80], *far, *far, *far, *far]

  - {name: branch-points, from: ../unary/exp.cases.yaml}

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [4, 5, 6, 8, 10, 11, 12, 13, 14, 15, 24, 32, 64, 96, 128, 256, 384, 512, 768, 1024, 2048,
          3072, 4096, 8192, 16384, 65536]
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    matrix: {n: [12, 33, 1024]}
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[70001, 15]]
    fills: [{normal: [0, 3]}]

  - {name: lone-large-values, from: ../unary/exp.cases.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
  - {name: constant-corners, from: ../shared/unary.yaml}
