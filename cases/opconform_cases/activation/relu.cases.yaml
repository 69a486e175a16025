op: Relu
cases:
  - name: worked
    description: Negative numbers become 0.
    inputs: [{values: [-2.5, 0, 0.25, 7]}]
    expect: [{values: [0, 0, 0.25, 7]}]

  - name: past-float32
    description: The first integer that float32 does not hold.
    dtypes: [int32]
    inputs: [{values: [16777217]}]
    expect: [{values: [16777217]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {normal: [1, 3]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{normal: [1, 3]}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [1, 3]}]

  - {name: integers, from: ../unary/neg.cases.yaml}

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11, 13]
    fills: [{normal: [1, 3]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {normal: [1, 3]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{normal: [1, 3]}]

  - name: special
    from: ../shared/unary.yaml
    description: ONNX does not say whether a maximum or minimum keeps NaN.

  - {name: extremes, from: ../unary/neg.cases.yaml}
  - {name: exhaustive, from: ../unary/neg.cases.yaml}

  - name: infinities
    from: hard_sigmoid.cases.yaml
    description: Multiplying by a mask, or halving x + |x|, makes NaN of -inf.

  - {name: halves, from: ../unary/abs.cases.yaml}

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [4, 5, 6, 8, 10, 11, 12, 13, 14, 15, 24, 32, 64, 96, 128, 256, 384, 512, 768, 1024, 2048,
          3072, 4096, 8192, 16384, 65536]
    inputs: [{shape: [$n], fill: {normal: [3, 3]}}]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    matrix: {n: [12, 33, 1024]}
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [$n], fill: {normal: [3, 3]}}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[70001, 15]]
    fills: [{normal: [3, 3]}]

  - name: long-integers
    description: Vectors of narrow integers are long, and a tail follows several of them.
    shapes: [[1031]]
    dtypes: [int8, int16, int32, int64]
    fills: [{uniform: [-20, 100]}]

  - {name: subnormal-inputs, from: ../shared/unary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64, int8, int16, int32, int64]
    inputs: [{shape: [$n], fill: {normal: [1, 3]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{normal: [1, 3]}]

  - {name: constant-corners, from: ../unary/neg.cases.yaml}
