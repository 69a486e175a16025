op: Pow
cases:
  - name: worked
    description: Whole, fractional and negative exponents.
    inputs: [{values: [2, 9, 4, -2, -2, 0, 0]}, {values: [10, 0.5, -1.5, 3, -2, 0, 2]}]
    expect: [{values: [1024, 3, 0.125, -8, 0.25, 1, 0]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: &every [float16, bfloat16, float32, float64, int32, int64]

  - name: tails
    description: Lengths about the vector widths and past the usual block sizes.
    shapes: [[1], [7], [16], [33], [255], [1031], [3, 4099], [2, 23, 23]]

  - name: broadcast
    description: Either operand may be stretched, along any axes.
    matrix: &pairs
      pair:
        - {a: [], b: []}
        - {a: [], b: [67]}
        - {a: [67], b: []}
        - {a: [19], b: [1, 1, 1]}
        - {a: [9, 9], b: [9]}
        - {a: [19], b: [3, 19]}
        - {a: [9, 9], b: [9, 1]}
        - {a: [5, 1], b: [1, 19]}
        - {a: [2, 3, 4, 5], b: [3, 1, 1]}
        - {a: [2, 1, 3, 1, 2, 3], b: [3, 1, 2, 2, 1]}
    inputs: &paired [{shape: $pair.a}, {shape: $pair.b}]

  - name: broadcast-other-dtypes
    description: Each dtype has its own loops for a stretched operand.
    dtypes: [float16, int32]
    matrix: {pair: [{a: [], b: [67]}, {a: [3, 1, 347], b: [4, 1]}]}
    inputs: *paired

  - name: empty
    description: A size of 1 stretches to 0 as well.
    matrix: {pair: [{a: [0, 3], b: [3]}, {a: [2, 1], b: [2, 0]}, {a: [], b: [0]}]}
    inputs: *paired

  - name: constant
    description: A constant on either side, which a runtime may fold into the op.
    matrix: {known: [{a: true, b: false}, {a: false, b: true}]}
    inputs: [{shape: [2, 3, 19], constant: $known.a}, {shape: [3, 1], constant: $known.b}]

  - name: layouts
    description: The operands need not lie alike in memory.
    layouts: [transposed, strided]
    inputs: [{shape: [5, 19]}, {shape: [5, 19], layout: contiguous}]

  - name: old-opsets
    description: The earlier versions mean the same.
    opsets: [11, 12, 13]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - name: exponent-dtypes
    description: The exponent has a dtype of its own.
    matrix:
      y: [float16, bfloat16, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    inputs: [{shape: [37]}, {shape: [37], dtype: $y}]

  - name: mixed-dtypes
    description: The result has the dtype of the base, and the exponent is not rounded to it.
    dtypes: [float16, float64, int32, int64]
    matrix: {y: [float32, int32]}
    exclude: [{dtype: int32, y: int32}]
    inputs: [{shape: [37]}, {shape: [37], dtype: $y}]

  - name: special-exponents
    description: Exponents that kernels turn into products, roots and reciprocals.
    matrix: {y: [0, 1, 2, 3, 4, -1, -2, 0.5, -0.5, 1.5, 2.001]}
    inputs: [{shape: [67], fill: extremes}, {values: $y, constant: true}]

  - name: squares-and-cubes
    description: The same short cuts in other dtypes, up to the largest base that fits.
    dtypes: [float16, int32, int64]
    matrix: {y: [2, 3]}
    inputs: [{shape: [67], fill: extremes}, {values: [[$y]]}]

  - name: special-bases
    description: Bases that kernels turn into an exponential or a constant.
    matrix: {x: [1, 2, 10]}
    inputs: [{values: $x, constant: true}, {shape: [37]}]

  - name: negative-bases
    description: exp(y log x) gives NaN where a whole exponent gives a sign.
    dtypes: [float32, float16]
    inputs: [{shape: [67], fill: {uniform: [-4, 4]}}, {shape: [67], fill: exact}]

  - name: no-real-power
    description: A negative base has no fractional power; zero has infinite negative ones.
    dtypes: [float32, float16]
    inputs: [{values: [-8, -1, 0, 0, -0.0]}, {values: [0.5, 1.5, -1, -0.5, -1]}]
    expect: [{values: [nan, nan, inf, inf, -inf]}]

  - name: special
    description: NaN and the infinities as bases, in the vector body and in the tail.
    dtypes: [float32, float16]
    inputs: [{shape: [13, 19], fill: special}, {shape: [13, 19], fill: exact}]

  - name: special-in-exponent
    description: And as exponents.
    inputs: [{shape: [13, 19]}, {shape: [13, 19], fill: special}]

  - name: extremes
    description: Bases of any size, with results at the edge of the range.
    shapes: [[131]]
    dtypes: [float16, float32, float64, int32, int64]
    fills: [extremes]

  - name: large-exponents
    description: Small bases raised as far as the dtype allows.
    dtypes: [float32, int32, int64]
    inputs: [{shape: [67], fill: {uniform: [2, 12]}}, {shape: [67], fill: extremes}]

  - name: long-integers
    description: Powers that float64 cannot hold.
    dtypes: [int64]
    inputs: [{values: [3, -7]}, {values: [35, 21]}]
    expect: [{values: [50031545098999707, -558545864083284007]}]

  - name: long-exponent
    description: An odd exponent that float32 would make even.
    inputs: [{values: [-1, -1]}, {values: [16777217, 16777216], dtype: int64}]

  - name: by-convention
    description: C's pow chooses these results; a square root or IEEE 754's powr does not.
    inputs: [{values: [1, 1, -1, nan, -inf]}, {values: [nan, inf, inf, 0, 0.5]}]

  - name: negative-integer-exponent
    description: ONNX does not say how a fraction becomes an integer.
    dtypes: [int32]
    inputs: [{values: [2, 1, -1]}, {values: [-1, -2, -3]}]

  - name: shapes-differ
    description: Sizes of 3 and 2 do not broadcast.
    advisory: true
    inputs: [{shape: [2, 3]}, {shape: [2]}]
    expect: error

  - name: fast-paths
    description: Equal sizes that still broadcast, a long stretched operand, and more than one grid.
    matrix: {pair: [{a: [5, 1], b: [1, 5]}, {a: [3, 1031], b: [1031]}, {a: [66001], b: [66001]}]}
    inputs: [{shape: $pair.a, fill: {uniform: [0.5, 2]}}, {shape: $pair.b}]

  - name: vector-as-long-as-channels
    description: A vector lies along the last axis, even when it is as long as the channels.
    inputs: [{shape: [3, 3, 3, 3], fill: exact}, {values: [-2, 1, 3]}]

  - name: more-stretches
    description: A column on the left of long rows, a row shared by threads, and six axes that all differ.
    matrix:
      pair:
        - {a: [5, 1], b: [5, 67]}
        - {a: [257], b: [259, 257]}
        - {a: [3, 2, 1, 2, 1, 3], b: [3, 1, 2, 1, 2, 3]}
    inputs: *paired

  - name: fractional-power-of-integers
    description: However the result becomes an integer, the exponent is not cut to one first.
    dtypes: [int32, int64]
    inputs: [{values: [5, 27, 200]}, {values: [1.5, 0.5, 0.75], dtype: float32}]
    expect: [{values: [11, 5, 53]}]
    tolerance: {atol: 1}

  - name: round-stretches
    description: Whole vectors and blocks, stretched on either side, and equal counts that still broadcast.
    matrix:
      pair: [{a: [4096], b: [4096]}, {a: [], b: [256]}, {a: [1024, 4], b: [4]}, {a: [8, 1], b: [8, 32]},
             {a: [2, 8, 4, 4], b: [2, 8, 1, 1]}, {a: [2, 1, 64], b: [2, 3, 64]}, {a: [4, 1, 6], b: [1, 4, 6]}]
    inputs: *paired

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [65543, 5]}, {shape: [65543, 1]}]

  - name: more-extremes
    description: The ends of the other dtypes, in a row long enough for their widest loops.
    shapes: [[291]]
    dtypes: [bfloat16]
    fills: [extremes]

  - name: round-halves
    description: float16 has loops of its own, and its subnormals are not read as zero.
    dtypes: [float16]
    inputs: [{shape: [4, 128], fill: {uniform: [1e-6, 6e-5]}}, {shape: [128], fill: {uniform: [0.2, 1]}}]

  - name: every-tail
    description: Each side of every vector width, and a length that is split among threads.
    tier: full
    dtypes: [float32, float16]
    shapes: [[2], [3], [4], [5], [8], [9], [15], [17], [31], [32], [63], [64], [65], [127], [128],
             [129], [256], [257], [70001]]

  - name: broadcast-every-dtype
    description: Every way to stretch an operand, in every dtype.
    tier: full
    dtypes: *every
    matrix: *pairs
    inputs: *paired

  - name: row-shared-among-threads
    description: A thread's share starts in the middle of the stretched second operand.
    inputs: [{shape: [259, 257]}, {shape: [257]}]

  - name: subnormal-inputs
    description: A device may read a subnormal number as zero, and as nothing else.
    dtypes: [float32, float64]
    inputs:
      - values:
          [&small [1e-40, -1e-40, 1e-45, -1.1e-38, 1e-310, -2e-308, 0.5, 1.5, 1e-39],
           *small, *small, *small, *small]
      - values:
          [&other [3, 1e30, 0.25, -1e-39, 3, 2e-310, 1e-40, 1e-310, 1e-39],
           *other, *other, *other, *other]
