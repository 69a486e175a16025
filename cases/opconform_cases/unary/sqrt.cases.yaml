op: Sqrt
cases:
  - name: worked
    description: Two squares, an irrational root and zero.
    inputs: [{values: [0.25, 9, 2, 0]}]
    expect: [{values: [0.5, 3, 1.41421356, 0]}]

  - name: infinity
    description: A whole vector of infinities, each its own root.
    inputs: [{shape: [16], values: inf}]
    expect: [{shape: [16], values: inf}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {uniform: [0, 9]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{uniform: [0, 9]}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{uniform: [0, 9]}]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11]
    fills: [{uniform: [0, 9]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {uniform: [0, 9]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{uniform: [0, 9]}]

  - name: special
    from: ../shared/unary.yaml
    description: x times its reciprocal root makes NaN of zero and infinity.

  - {name: extremes, from: ../shared/unary.yaml}
  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Every significand, with odd and even exponents.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [1, 4]}]

  - name: negative
    description: A negative number has no root, however small it is.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&negative [-1, -1e-30, -4, -1e30, -0.0, 0, 1, -0.25, 4],
           *negative, *negative, *negative, *negative]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{uniform: [0, 9]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{uniform: [0, 9]}]

  - {name: subnormal-inputs, from: ../shared/unary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n], fill: {uniform: [0, 9]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{uniform: [0, 9]}]

  - {name: constant-corners, from: ../shared/unary.yaml}
