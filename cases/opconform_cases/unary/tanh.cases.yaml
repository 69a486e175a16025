op: Tanh
cases:
  - name: worked
    description: Odd, and 1 in the limit.
    inputs: [{values: [0, 0.5, -1, 2, 20]}]
    expect: [{values: [0, 0.462117157, -0.761594156, 0.96402758, 1]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {normal: [0, 2]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{normal: [0, 2]}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [0, 2]}]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11]
    fills: [{normal: [0, 2]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {normal: [0, 2]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{normal: [0, 2]}]

  - name: special
    description: NaN and the infinities, in the vector body and in the tail.
    shapes: [[13, 19]]
    dtypes: [float16, float32, float64]
    fills: [special]

  - name: extremes
    description: Every magnitude, up to the dtype's ends.
    shapes: [[263]]
    dtypes: [float32, float64]
    fills: [extremes]

  - name: exhaustive
    description: Every value of the narrow dtypes.
    dtypes: [float16, bfloat16]
    fills: [exhaustive]

  - name: ranges
    description: Dense over the bend and the flat ends, where kernels clamp and exp overflows.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-10, 10]}, {uniform: [-100, 100]}]

  - name: near-zero
    description: Small results keep their digits, unless 1 is subtracted from an exponential.
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values:
          [&tiny [1e-30, -1e-20, 1e-10, -1e-8, 1e-7, -1e-6, 1e-5, -1e-4, 1e-3],
           *tiny, *tiny, *tiny, *tiny]

  - name: branch-points
    description: Round numbers at which kernels change formula, and which < and > both leave out.
    inputs:
      - values: [0.125, 0.25, 0.5, 0.625, 0.75, 0.84375, 1, 1.25, 1.5, 2, 3, 4, 5, 6, 8, 9, 10, 15, 20,
                 -0.125, -0.25, -0.5, -0.625, -0.75, -0.84375, -1, -1.25, -1.5, -2, -3, -4, -5, -6, -8]

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [4, 5, 6, 8, 10, 11, 12, 13, 14, 15, 24, 32, 64, 96, 128, 256, 384, 512, 768, 1024, 2048,
          3072, 4096, 8192, 16384, 65536]
    inputs: [{shape: [$n], fill: {normal: [0, 2]}}]

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    matrix: {n: [12, 33, 1024]}
    dtypes: [float16, bfloat16, float64]
    inputs: [{shape: [$n], fill: {normal: [0, 2]}}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[70001, 15]]
    fills: [{normal: [0, 2]}]

  - name: lone-large-values
    description: A short cut for small values must hold for every lane of a vector.
    shapes: [[67, 35]]
    fills: [spike]

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-310, -2e-308, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n], fill: {normal: [0, 2]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{normal: [0, 2]}]

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [float16, bfloat16, float32, float64]
    fills: [special, extremes]
    inputs: [{shape: [13, 19], constant: true}]
