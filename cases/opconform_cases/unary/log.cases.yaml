op: Log
cases:
  - name: worked
    description: Logarithms to the base e.
    inputs: [{values: [1, 2, 0.5, 10]}]
    expect: [{values: [0, 0.693147181, -0.693147181, 2.30258509]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {uniform: [0.01, 9]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{uniform: [0.01, 9]}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{uniform: [0.01, 9]}]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11]
    fills: [{uniform: [0.01, 9]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {uniform: [0.01, 9]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{uniform: [0.01, 9]}]

  - {name: special, from: ../shared/unary.yaml}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Every significand, on both sides of 1.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [0.5, 2]}]

  - name: outside
    description: Zero gives -inf, and a negative number NaN, however small it is.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&outside [0, -0.0, -1, -1e-30, -1e30, 1, 2, -0.5, 0.5],
           *outside, *outside, *outside, *outside]

  - name: near-one
    description: Small results keep their digits, unless the exponent's share cancels.
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values:
          [&near [0.99999994, 1.0000001, 0.999999, 1.000001, 0.99999, 1.00001, 0.9999, 1.0001,
                  1.001],
           *near, *near, *near, *near]

  - name: subnormal
    description: A kernel may flush or clamp these, but must not forget to normalize them.
    inputs:
      - values:
          [&subnormal [1e-45, 1e-44, 1e-43, 1e-42, 1e-41, 1e-40, 1e-39, 5e-39, 1e-38],
           *subnormal, *subnormal, *subnormal, *subnormal]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{uniform: [0.01, 9]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{uniform: [0.01, 9]}]

  - name: subnormal-inputs
    from: ../shared/unary.yaml
    description: A device may read a subnormal number as zero or as the least normal one.

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n], fill: {uniform: [0.01, 9]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{uniform: [0.01, 9]}]

  - {name: constant-corners, from: ../shared/unary.yaml}
