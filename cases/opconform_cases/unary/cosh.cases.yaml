op: Cosh
cases:
  - name: worked
    description: Half the sum of exp(x) and exp(-x).
    inputs: [{values: [0, 1, -2, 10]}]
    expect: [{values: [1, 1.54308063, 3.76219569, 11013.2329]}]

  - name: last-finite
    description: Whole vectors of a finite result whose exp(x) is not.
    inputs: [{shape: [32], values: 89.25}]
    expect: [{shape: [32], values: 2.88238849e+38}]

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
    description: The edges of the range in which the result is finite.
    shapes: [[263]]
    dtypes: [float32, float64]
    fills: [extremes]

  - name: exhaustive
    description: Every value of the narrow dtypes.
    dtypes: [float16, bfloat16]
    fills: [exhaustive]

  - name: ranges
    description: Dense over each stretch in which an approximation may change its formula.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-88, 88]}]

  - name: edges
    description: Here exp(|x|) overflows, and half of it does not.
    shapes: [[2053]]
    fills: [{uniform: [88.73, 89.41]}, {uniform: [-89.41, -88.73]}]

  - name: beyond
    description: Past its range the result is infinite.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&beyond [89.5, -89.5, 100, -200, 711, -711, 1e5, -1e10, 3e38],
           *beyond, *beyond, *beyond, *beyond]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{normal: [0, 2]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{normal: [0, 2]}]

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
