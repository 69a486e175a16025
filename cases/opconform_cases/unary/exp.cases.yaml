op: Exp
cases:
  - name: worked
    description: Powers of e.
    inputs: [{values: [0, 1, -1, 10]}]
    expect: [{values: [1, 2.71828183, 0.367879441, 22026.4658]}]

  - name: last-finite
    description: A finite result, nearer to 2^128 than to 2^127.
    inputs: [{values: [88.5]}]
    expect: [{values: [2.72308783e+38]}]

  - name: nan
    description: Clamping x must not swallow NaN.
    inputs: [{values: [nan]}]
    expect: [{values: [nan]}]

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

  - {name: special, from: ../shared/unary.yaml}

  - name: extremes
    from: ../shared/unary.yaml
    description: The edges of the range in which the result is finite and normal.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ranges
    description: Dense over each stretch in which an approximation may change its formula.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-1, 1]}, {uniform: [-87, 88]}]

  - name: edges
    description: The last finite results, whose power of two overflows, and the last normal ones.
    shapes: [[2053]]
    fills: [{uniform: [87, 88.72]}, {uniform: [-87.33, -85]}]

  - name: edges-float64
    description: The same for float64.
    shapes: [[2053]]
    dtypes: [float64]
    fills: [{uniform: [708, 709.78]}, {uniform: [-708.39, -706]}]

  - name: beyond
    description: Past its range the result is infinity or 0; an exponent that wraps gives neither.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&beyond [88.8, -104, 90, -110, 128, -200, 200, 710, -746, 1000, -1000, 1e5, -1e5, 1e10,
                    -1e10, 3e38, -3e38],
           *beyond, *beyond]

  - name: subnormal-results
    description: Devices may flush these results to zero.
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values: [&low [-87.5, -88, -89, -90, -91, -92, -93, -94, -95], *low, *low, *low, *low]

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

  - {name: subnormal-inputs, from: ../shared/unary.yaml}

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

  - {name: constant-corners, from: ../shared/unary.yaml}
