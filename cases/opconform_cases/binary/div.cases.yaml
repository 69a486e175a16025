op: Div
cases:
  - name: worked
    description: Each row of a matrix is divided by a row.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [4, -10, 0.5]}]
    expect: [{values: [[0.25, -0.2, 6], [1, -0.5, 12]]}]

  - name: truncates
    description: Integer quotients are rounded towards zero, whatever the signs.
    dtypes: [int8, int32, int64]
    inputs: [{values: [11, -11, 11, -11, 0, -6]}, {values: [3, 3, -3, -3, 5, 3]}]
    expect: [{values: [3, -3, -3, 3, 0, -2]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: &every [float16, bfloat16, float32, float64,
             int8, int16, int32, int64, uint8, uint16, uint32, uint64]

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
    opsets: [11, 13]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - name: special
    description: NaN and the infinities, in the vector body and in the tail.
    shapes: [[13, 19]]
    dtypes: [float32, float16]
    fills: [special]

  - name: extremes
    description: The edges of the range in which results fit, and integers that no float holds.
    shapes: [[131]]
    dtypes: [float16, float32, float64, int8, int32, int64, uint8, uint32, uint64]
    fills: [extremes]

  - name: long-quotients
    description: Dividends of any size over small divisors, so that every digit counts.
    dtypes: [int32, int64, uint32, uint64]
    inputs: [{shape: [67], fill: extremes}, {shape: [67], fill: {uniform: [1, 100]}}]

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [1, -1, 3]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - name: special-constants-first
    description: On the left, the same constants cannot be dropped.
    matrix: {c: [0, 1]}
    inputs: [{shape: [], fill: {constant: $c}, constant: true}, {shape: [19]}]

  - name: integer-constants
    description: A shift or a reciprocal in place of a constant divisor rounds the wrong way.
    dtypes: [int32, int64]
    matrix: {c: [4, -7, 41]}
    inputs: [{shape: [257], fill: {uniform: [-170, 170]}}, {values: $c, constant: true}]

  - name: multiples
    description: 41 times the float nearest to 1/41 is just under 1, and 49 is so in float64.
    dtypes: [uint8, int32]
    inputs: [{values: [41, 82, 49, 98, 47]}, {values: [41, 41, 49, 49, 47]}]
    expect: [{values: [1, 2, 1, 2, 1]}]

  - name: past-float32
    description: A quotient that float32 cannot hold.
    dtypes: [int32]
    inputs: [{values: [16777217]}, {values: [1]}]
    expect: [{values: [16777217]}]

  - name: by-zero
    description: Floats over zero are infinite, with the sign of the zero, or NaN.
    dtypes: [float32, float16]
    inputs: [{values: [1, -1, 1, 0, inf, 1]}, {values: [0, 0, -0.0, 0, inf, inf]}]
    expect: [{values: [inf, -inf, -inf, nan, nan, 0]}]

  - name: far-apart
    description: Both operands are near an end of the range, and the quotient is not.
    inputs: [{values: [3e38, 2e-38, 1e-30, 3e38]}, {values: [5e37, 4e-38, 1e-37, 0.5]}]
    expect: [{values: [6, 0.5, 1e7, inf]}]

  - name: half-reciprocals
    description: In float16 the reciprocal of these divisors is infinite or subnormal.
    dtypes: [float16]
    inputs: [{values: [0.0009765625, 60000]}, {values: [7.62939453125e-6, 60000]}]
    expect: [{values: [128, 1]}]

  - name: huge-divisor
    description: Its reciprocal is subnormal, which a device may flush.
    inputs: [{values: [3e38]}, {values: [3e38]}]

  - name: integer-by-zero
    description: There is no such integer.
    advisory: true
    dtypes: [int32]
    inputs: [{values: [1]}, {values: [0]}]
    expect: error

  - name: shapes-differ
    description: Sizes of 3 and 2 do not broadcast.
    advisory: true
    inputs: [{shape: [2, 3]}, {shape: [2]}]
    expect: error

  - name: fast-paths
    description: Shapes that pick a kernel's special loops, or outgrow its grid or its copy of an operand.
    matrix:
      pair:
        - {a: [5, 1], b: [1, 5]}
        - {a: [12, 7], b: [12, 1]}
        - {a: [2, 3, 2, 2, 3], b: [2, 1, 2, 1, 3]}
        - {a: [3, 1031], b: [1031]}
        - {a: [2, 259, 2, 3], b: [259, 1, 1]}
        - {a: [66001], b: [66001]}
        - {a: [66001, 2], b: [66001, 1]}
    inputs: [{shape: $pair.a}, {shape: $pair.b}]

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

  - name: long-scalars
    description: A scalar is passed by value, perhaps as a float or in 32 bits.
    dtypes: [int64]
    inputs: [{values: [27021597764222991, 27021597764222990, -1152921504606846976]}, {values: 9007199254740997}]

  - name: half-scalar-reciprocal
    description: A single divisor invites a product with its reciprocal, which float16 cannot hold.
    dtypes: [float16]
    matrix: {known: [false, true]}
    inputs: [{shape: [19], fill: {uniform: [0.001, 0.1]}}, {values: 7.62939453125e-6, constant: $known}]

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
    dtypes: [bfloat16, int16, uint16]
    fills: [extremes]

  - name: round-halves
    description: float16 has loops of its own, and its subnormals are not read as zero.
    dtypes: [float16]
    inputs: [{shape: [4, 128], fill: &tiny {uniform: [1e-6, 6e-5]}}, {shape: [128], fill: *tiny}]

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

  - name: exact-multiples
    description: Times a rounded reciprocal, an exact multiple falls just short and truncates to one less.
    dtypes: [int32, int64]
    matrix: {by: [41, 49, 103, -107], known: [false, true]}
    inputs: [{shape: [431], fill: arange}, {values: $by, constant: $known}]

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
