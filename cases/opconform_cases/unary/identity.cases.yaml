op: Identity
cases:
  - name: worked
    description: Nothing changes.
    inputs: [{values: [-2.5, 0, 7]}]
    expect: [{values: [-2.5, 0, 7]}]

  - name: past-int32
    description: The first number that int32 does not hold.
    dtypes: [int64]
    inputs: [{values: [2147483648]}]
    expect: [{values: [2147483648]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n]}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]

  - name: dtypes
    description: Every dtype, to its ends, so that a trip through another type shows.
    shapes: [[3, 47]]
    dtypes: [float16, bfloat16, float32, float64, float8_e4m3fn, float8_e5m2, bool,
             int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11, 13, 14, 16, 19, 21, 23]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]

  - name: special
    description: NaN and the infinities are copied too.
    shapes: [[13, 19]]
    dtypes: [float16, float32, float64]
    fills: [special]

  - name: exhaustive
    description: A copy keeps every value, subnormal ones included.
    dtypes: [float16, bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [exhaustive]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]

  - name: subnormal-inputs
    description: A value that is only moved or classed is not changed by being subnormal.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-310, -2e-308, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, float64, int8, int64]
    inputs: [{shape: [$n]}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [float16, float64, int8, int64]
    fills: [extremes]
    inputs: [{shape: [13, 19], constant: true}]
