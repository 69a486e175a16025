op: Floor
cases:
  - name: worked
    description: Down, which is away from zero for negative numbers.
    inputs: [{values: [-2.5, -1.5, -0.75, 0.25, 0.5, 1.5, 2.5, 3]}]
    expect: [{values: [-3, -2, -1, 0, 0, 1, 2, 3]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {normal: [0, 20]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{normal: [0, 20]}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [0, 20]}]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [11]
    fills: [{normal: [0, 20]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {normal: [0, 20]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{normal: [0, 20]}]

  - name: special
    from: ../shared/unary.yaml
    description: NaN, the infinities and the zeros are returned as they are.

  - name: extremes
    from: ../shared/unary.yaml
    description: Every magnitude, most of them beyond any integer type.

  - {name: exhaustive, from: ../shared/unary.yaml}

  - name: ties
    description: Whole numbers and exact halves, of both signs.
    shapes: [[3, 47]]
    dtypes: [float32, float64]
    fills: [ties]

  - name: landmarks-float32
    description: Neighbours of 0, a half and 1; the last fractions; numbers too large for int32.
    inputs:
      - values:
          [&single [1e-30, -1e-30, 0.49999997, -0.49999997, 0.50000006, 0.99999994, -0.99999994,
                    1.0000001, -1.0000001, 2.5000002, 4194304.5, -4194305.5, 8388607.5, -8388607.5,
                    8388609, -8388609, 16777215, 2147483648, -2147483904, 1e19, -1e19],
           *single]

  - name: landmarks-float64
    description: The same for float64, where a trip through float32 shows too.
    dtypes: [float64]
    inputs:
      - values:
          [&double [1e-300, -1e-300, 0.49999999999999994, -0.49999999999999994, 0.5000000000000001,
                    0.9999999999999999, -1.0000000000000002, 16777216.5, -16777217.5, 4294967296.5,
                    2251799813685248.5, 4503599627370495.5, 4503599627370497, -4503599627370497,
                    1e19, -1e19],
           *double, *double]

  - name: ranges
    description: Where fractions give out, and adding a half or a magic number rounds wrongly.
    shapes: [[2053]]
    fills: [{uniform: [-2e7, 2e7]}]

  - name: shared-among-threads
    description: The elements left over after equal shares have results that are not zero.
    shapes: [[259, 257]]
    fills: [{uniform: [1, 100]}]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{normal: [0, 20]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{normal: [0, 20]}]

  - {name: subnormal-inputs, from: ../shared/unary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n], fill: {normal: [0, 20]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{normal: [0, 20]}]

  - {name: constant-corners, from: ../shared/unary.yaml}
