op: HardSwish
cases:
  - name: worked
    description: x times x / 6 + 1/2, the gate held within [0, 1].
    inputs: [{values: [-4, -1.5, 0, 1.5, 4]}]
    expect: [{values: [0, -0.375, 0, 1.125, 4]}]

  - name: huge
    description: Above 3 the result is x, though 6x overflows.
    matrix: {constant: [false, true]}
    inputs: [{values: [1e38], constant: $constant}]
    expect: [{values: [1e38]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n], fill: {normal: [1, 2]}}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]
    fills: [{normal: [1, 2]}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[0], [7], [3, 35, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [1, 2]}]

  - name: old-opsets
    description: Earlier versions mean the same, but may have kernels of their own.
    shapes: [[3, 47]]
    opsets: [14]
    fills: [{normal: [1, 2]}]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], fill: {normal: [1, 2]}, constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    fills: [{normal: [1, 2]}]

  - name: special
    from: ../shared/unary.yaml
    description: -inf times a shut gate is NaN by the formula, and 0 in the limit.

  - name: extremes
    from: ../shared/unary.yaml
    description: A product taken in the wrong order overflows where the result does not.

  - {name: exhaustive, from: ../shared/unary.yaml}
  - {name: ranges, from: hard_sigmoid.cases.yaml}

  - name: nan-and-infinity
    description: NaN and inf pass through the gate.
    dtypes: [float16, float32, float64]
    inputs:
      - values:
          [&specials [nan, inf, 1, -1, 0, -0.0, inf, 2, nan],
           *specials, *specials, *specials, *specials]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]
    fills: [{normal: [1, 2]}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [{normal: [1, 2]}]

  - {name: subnormal-inputs, from: ../shared/unary.yaml}

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [$n], fill: {normal: [1, 2]}}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]
    fills: [{normal: [1, 2]}]

  - {name: constant-corners, from: ../shared/unary.yaml}
