op: Mod
attrs: {fmod: true}
cases:
  - name: worked
    description: The remainder has the sign of the divisor.
    dtypes: [int8, int32, int64]
    attrs: {}
    inputs: [{values: [7, -7, 7, -7, -6, 6]}, {values: [3, 3, -3, -3, 3, -3]}]
    expect: [{values: [1, 2, -2, -1, 0, 0]}]

  - name: worked-fmod
    description: With `fmod`, it has the sign of the dividend.
    dtypes: [float32, int32]
    inputs: [{values: [7, -7, 7, -7, -6, 6]}, {values: [3, 3, -3, -3, 3, -3]}]
    expect: [{values: [1, -1, 1, -1, 0, 0]}]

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
    opsets: [11]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - name: floored-dtypes
    description: Every integer dtype without `fmod`, with values of any size.
    attrs: {}
    shapes: [[131]]
    dtypes: [int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]

  - name: floored-broadcast
    description: The loops for a stretched operand, and long ones, without `fmod`.
    attrs: {}
    dtypes: [int32]
    matrix: {pair: [{a: [], b: [67]}, {a: [4099], b: []}, {a: [3, 1, 19], b: [4, 1]}]}
    inputs: *paired

  - name: constant-divisors
    description: A mask in place of a power of two gives the wrong sign.
    dtypes: [int32]
    matrix: {c: [8, -8], fmod: [false, true]}
    attrs: {fmod: $fmod}
    inputs: [{shape: [67]}, {values: $c, constant: true}]

  - name: special
    description: NaN and the infinities, in the vector body and in the tail.
    shapes: [[13, 19]]
    dtypes: [float32, float16]
    fills: [special]

  - name: extremes
    description: Quotients far beyond the precision, or the range, of the dtype.
    shapes: [[131]]
    dtypes: [float16, float32, float64, int64, uint64]
    fills: [extremes]

  - name: long-quotients
    description: Dividends of any size over small divisors, so that every digit counts.
    dtypes: [int32, int64, uint64]
    matrix: {fmod: [false, true]}
    attrs: {fmod: $fmod}
    inputs: [{shape: [67], fill: extremes}, {shape: [67], fill: {uniform: [1, 100]}}]

  - name: huge-quotient
    description: The quotient overflows, and the remainder is still exact.
    inputs:
      - {shape: [19], fill: {constant: 1.7014118346046923e38}}
      - {shape: [19], fill: {constant: 0.25}}
    expect: [{shape: [19], values: [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}]

  - name: exact
    description: The float nearest to 0.1 goes into 1 only nine times.
    inputs: [{values: [1]}, {values: [0.1]}]
    expect: [{values: [0.09999998658895493]}]

  - name: long-integers
    description: A dividend that float64 cannot hold.
    dtypes: [int64]
    inputs: [{values: [9007199254740993]}, {values: [2]}]
    expect: [{values: [1]}]

  - name: limits
    description: By zero and of an infinity it is NaN; by an infinity it is the dividend.
    dtypes: [float32, float16]
    inputs: [{values: [1, inf, 2.5, -2.5, 0]}, {values: [0, 2, inf, inf, 3]}]
    expect: [{values: [nan, nan, 2.5, -2.5, 0]}]

  - name: least-by-minus-one
    description: The quotient overflows and traps on x86, but the remainder is 0.
    dtypes: [int32]
    attrs: {fmod: $fmod}
    matrix: {fmod: [false, true]}
    inputs: [{values: [-2147483648]}, {values: [-1]}]
    expect: [{values: [0]}]

  - name: floats-need-fmod
    description: Without `fmod`, only integers are allowed.
    advisory: true
    attrs: {}
    inputs: [{values: [5.5]}, {values: [2]}]
    expect: error

  - name: integer-by-zero
    description: There is no such remainder.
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
    description: Equal sizes that still broadcast, a long stretched operand, and more than one grid.
    matrix: {pair: [{a: [5, 1], b: [1, 5]}, {a: [3, 1031], b: [1031]}, {a: [66001], b: [66001]}]}
    inputs: [{shape: $pair.a, fill: exact}, {shape: $pair.b, fill: exact}]
    attrs: {fmod: true}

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
    matrix: {pair: [{a: [19], b: []}, {a: [], b: [19]}]}
    inputs:
      - {shape: $pair.a, fill: &long {uniform: [1e17, 4e18]}}
      - {shape: $pair.b, fill: *long}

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
    dtypes: [int32]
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
