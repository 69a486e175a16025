op: Asin
cases:
  - name: worked
    description: 0, pi/6, -pi/6 and pi/2.
    inputs: [{values: [0, 0.5, -0.5, 1]}]
    expect: [{values: [0, 0.523598776, -0.523598776, 1.57079633]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n]}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]

  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: Both ends of [-1, 1], and every magnitude between.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ends
    description: Near the ends the slope is steep, and 1 - x*x cancels.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [0.99, 1]}, {uniform: [-1, -0.99]}]

  - name: outside
    description: The ends of [-1, 1] belong to the domain; beyond them is NaN.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&outside [1, -1, 1.0000001, -1.0000001, 2, -2, 1e30, -1e30, 0],
           *outside, *outside, *outside, *outside]

  - name: near-zero
    from: ../shared/unary.yaml
    description: Small results keep their digits, unless they are taken from pi/2.

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]

  - {name: subnormal-inputs, from: ../shared/unary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n]}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]

  - {name: constant-corners, from: ../shared/unary.yaml}
