op: Celu
cases:
  - name: worked
    description: Unlike Elu, the exponent is divided by alpha.
    inputs: [{values: [-40, -2, 0, 3]}]
    attrs: {alpha: 2}
    expect: [{values: [-2, -1.26424112, 0, 3]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{normal: [0, 3]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {normal: [0, 3]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{normal: [0, 3]}]

  - name: special
    description: ONNX does not say whether a maximum or minimum keeps NaN.
    shapes: [[13, 19]]
    dtypes: [float32]
    fills: [special]

  - name: extremes
    description: Every magnitude, up to the dtype's ends.
    shapes: [[263]]
    dtypes: [float32]
    fills: [extremes]

  - name: ranges
    description: Dense where exp bends, where it underflows, and where the unused branch overflows.
    shapes: [[2053]]
    fills: [{uniform: [-1, 1]}, {uniform: [-20, 5]}, {uniform: [-200, 200]}]

  - name: alpha
    description: Only an alpha other than 1 tells Celu from Elu.
    shapes: [[3, 47]]
    fills: [{normal: [0, 3]}]
    matrix: {alpha: [1, 0.3, 2.5, 100]}
    attrs: {alpha: $alpha}

  - name: negative-alpha
    description: For a negative alpha, ONNX's formula and its function body disagree.
    shapes: [[3, 47]]
    attrs: {alpha: -1.5}

  - name: large-over-alpha
    description: x / alpha overflows where the result does not.
    shapes: [[263]]
    fills: [extremes]
    attrs: {alpha: 0.3}

  - name: infinities
    description: inf is kept, and -inf gives -alpha.
    attrs: {alpha: 2}
    inputs:
      - values:
          [&infinities [inf, -inf, 1, -1, 0, -0.0, inf, 2, -inf],
           *infinities, *infinities, *infinities, *infinities]

  - name: near-zero
    description: Small results keep their digits, unless 1 is subtracted from exp(x).
    advisory: true
    tolerance: {rtol: 1e-3}
    inputs:
      - values:
          [&tiny [-1e-30, -1e-20, -1e-10, -1e-8, -1e-7, -1e-6, -1e-5, -1e-4, 1e-7],
           *tiny, *tiny, *tiny, *tiny]

  - name: zero-alpha
    description: alpha is a divisor.
    advisory: true
    shapes: [[3]]
    attrs: {alpha: 0}
    expect: error

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{normal: [0, 3]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{normal: [0, 3]}]

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-42, -5e-39, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float32]
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{normal: [0, 3]}]

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [float32]
    fills: [special, extremes]
    inputs: [{shape: [13, 19], constant: true}]
