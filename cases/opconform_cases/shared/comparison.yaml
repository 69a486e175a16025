# Cases for the comparisons.
# The file of each op takes those that suit it with `from`.
cases:
  - name: long-against-scalar
    description: A scalar integer must not be taken through a float.
    dtypes: [int32, int64]
    inputs: [{shape: [37], fill: extremes}, {values: 16777217, constant: true}]

  - name: long-scalars
    description: A scalar is passed by value, perhaps as a float or in 32 bits.
    dtypes: [int64]
    matrix:
      pair:
        - {a: &near [9007199254740992, 9007199254740993, 9007199254740994, 1], b: 9007199254740993}
        - {a: 9007199254740993, b: *near}
    inputs: [{values: $pair.a}, {values: $pair.b}]

  - name: round-stretches
    description: Whole vectors and blocks, stretched on either side, and equal counts that still broadcast.
    fills: [exact]
    matrix:
      pair: [{a: [4096], b: [4096]}, {a: [], b: [256]}, {a: [1024, 4], b: [4]}, {a: [8, 1], b: [8, 32]},
             {a: [2, 8, 4, 4], b: [2, 8, 1, 1]}, {a: [2, 1, 64], b: [2, 3, 64]}, {a: [4, 1, 6], b: [1, 4, 6]}]
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    fills: [exact]
    inputs: [{shape: [65543, 5]}, {shape: [65543, 1]}]

  - name: round-halves
    description: float16 has loops of its own, and its subnormals are not read as zero.
    dtypes: [float16]
    inputs: [{shape: [4, 128], fill: &tiny {uniform: [-3e-7, 3e-7]}}, {shape: [128], fill: *tiny}]

  - name: infinite-against-finite
    description: An infinity lies beyond the last finite value.
    inputs:
      - {values: [inf, 3.4028234e38, -inf, -3.4028234e38, 1]}
      - {values: [3.4028234e38, inf, -3.4028234e38, -inf, 1]}

  - name: zeros-in-both-orders
    description: Zeros of either sign are equal whichever stands first, though a key made from their bits orders them.
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{values: [[0], [-0.0]]}, {values: [0, -0.0]}]
