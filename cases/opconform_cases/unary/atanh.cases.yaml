op: Atanh
cases:
  - name: worked
    description: Half the logarithm of (1 + x) / (1 - x).
    inputs: [{values: [0, 0.5, -0.5, 0.875]}]
    expect: [{values: [0, 0.549306144, -0.549306144, 1.3540251]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {uniform: [-0.99, 0.99]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{uniform: [-0.99, 0.99]}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{uniform: [-0.99, 0.99]}]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11]
    fills: [{uniform: [-0.99, 0.99]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {uniform: [-0.99, 0.99]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{uniform: [-0.99, 0.99]}]

  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: The last numbers before 1 and -1, and every magnitude between.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ends
    description: Near the ends the slope is steep.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [0.99, 1]}, {uniform: [-0.99999, -0.99]}]

  - name: outside
    from: asin.cases.yaml
    description: 1 and -1 give the infinities; beyond them is NaN.

  - name: near-zero
    from: ../shared/unary.yaml
    description: Small results keep their digits, unless they are added to 1.

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{uniform: [-0.99, 0.99]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{uniform: [-0.99, 0.99]}]

  - {name: subnormal-inputs, from: ../shared/unary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n], fill: {uniform: [-0.99, 0.99]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{uniform: [-0.99, 0.99]}]

  - {name: constant-corners, from: ../shared/unary.yaml}
