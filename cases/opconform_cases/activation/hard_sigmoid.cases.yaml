op: HardSigmoid
cases:
  - name: worked
    description: x / 5 + 1/2 by default, held within [0, 1].
    inputs: [{values: [-3, -1, 0, 2, 3]}]
    expect: [{values: [0, 0.3, 0.5, 0.9, 1]}]

  - name: zero-beta
    description: A beta of 0 is not the default.
    inputs: [{values: [2]}]
    attrs: {alpha: 0.25, beta: 0}
    expect: [{values: [0.5]}]

  - name: corner
    description: The line meets 0 here, unless alpha is rounded the wrong way.
    dtypes: [bfloat16]
    inputs: [{values: [-2.5]}]
    expect: [{values: [0]}]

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
    description: ONNX does not say whether a maximum or minimum keeps NaN.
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
    description: Dense over both corners.
    shapes: [[2053]]
    dtypes: [float32, float64]
    fills: [{uniform: [-4, 4]}]

  - name: infinities
    description: The infinities are held within [0, 1] too.
    dtypes: [float16, float32, float64]
    inputs:
      - values:
          [&infinities [inf, -inf, 1, -1, 0, -0.0, inf, 2, -inf],
           *infinities, *infinities, *infinities, *infinities]

  - name: subnormal
    description: Without beta, results reach down into float16's subnormal numbers.
    shapes: [[47]]
    dtypes: [float16]
    fills: [{uniform: [0, 3e-4]}]
    attrs: {beta: 0}

  - name: settings
    description: Each constant alone, PyTorch's slope, a flat line and a falling one.
    shapes: [[3, 47]]
    dtypes: [float16, float32, float64]
    fills: [{normal: [0, 3]}]
    matrix:
      set:
        - {alpha: 0.16666667, beta: null}
        - {alpha: null, beta: 0}
        - {alpha: 0, beta: 0.3}
        - {alpha: -0.5, beta: 0.6}
        - {alpha: 2.5, beta: -1.5}
    attrs: {alpha: $set.alpha, beta: $set.beta}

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
