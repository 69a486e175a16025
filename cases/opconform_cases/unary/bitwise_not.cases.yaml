op: BitwiseNot
cases:
  - name: worked
    description: In two's complement the result is -1 - x.
    dtypes: [int8]
    inputs: [{values: [0, 5, -1, -128]}]
    expect: [{values: [-1, -6, 0, 127]}]

  - name: worked-unsigned
    description: Without a sign it is the greatest value minus x.
    dtypes: [uint8]
    inputs: [{values: [0, 5, 255]}]
    expect: [{values: [255, 250, 0]}]

  - name: tails
    description: Lengths around each vector width and block size, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 9, 16, 17, 31, 33, 65, 127, 257, 1031, 4099, 66001]}
    inputs: [{shape: [$n]}]

  - name: shapes
    description: A scalar, one element, nothing at all, rows left after whole tiles, and high ranks.
    shapes: [[], [1, 1], [0], [3, 0, 2], [67, 19], [2, 3, 5, 7], [2, 1, 3, 2, 1, 2, 3]]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[3, 47]]
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]

  - name: constant
    description: A constant input is folded when the model is built, often by other code.
    inputs: [{shape: [3, 19], constant: true}]

  - name: layouts
    description: The same values, placed otherwise in memory.
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]

  - name: extremes
    description: Every bit counts, past the reach of a float or of 32 bits.
    shapes: [[263]]
    dtypes: [int32, int64, uint32, uint64]
    fills: [extremes]

  - name: exhaustive
    description: Every value of the narrow dtypes.
    dtypes: [int8, int16, uint8, uint16]
    fills: [exhaustive]

  - name: shared-among-threads
    description: The elements left over after equal shares have results that are not zero.
    shapes: [[259, 257]]
    fills: [{uniform: [1, 100]}]

  - name: round-sizes
    description: Sizes that fill whole vectors and blocks, where a loop has no tail or a size has its own kernel.
    shapes: [[8], [96], [4, 1024]]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]

  - name: all-tails
    description: Every dtype at more lengths, since each has a loop of its own.
    tier: full
    matrix: {n: [4, 5, 8, 15, 32, 63, 64, 129, 255, 256, 521, 16411]}
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    inputs: [{shape: [$n]}]

  - name: large
    description: Enough to be shared out among threads, in parts of unequal size.
    tier: full
    shapes: [[3, 521, 211]]

  - name: constant-corners
    description: Folding must treat the corners as the kernel does.
    tier: full
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]
    inputs: [{shape: [13, 19], constant: true}]
