op: Mul
cases:
  - name: worked
    description: Each row of a matrix is multiplied by a row.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [10, -20, 0.5]}]
    expect: [{values: [[10, -40, 1.5], [40, -100, 3]]}]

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

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [0, 1, -1]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - name: times-zero
    description: Zero times an infinity or NaN is NaN, even if the zero is a constant.
    inputs: [{values: [inf, -inf, nan, 2]}, {values: 0, constant: true}]
    expect: [{values: [nan, nan, nan, 0]}]

  - name: float-overflow
    description: A result beyond the largest float is infinite, not clamped.
    dtypes: [float32]
    inputs: [{values: [3e38, -3e38]}, {values: [2, 2]}]
    expect: [{values: [inf, -inf]}]

  - name: half-overflow
    description: So it is in float16, whose subnormal results are kept too.
    dtypes: [float16]
    inputs: [{values: [256, 255, 0.00390625]}, {values: [256, 256, 0.00390625]}]
    expect: [{values: [inf, 65280, 1.52587890625e-5]}]

  - name: long-integers
    description: Products that float64 cannot hold, of operands wider than 32 bits.
    dtypes: [int64]
    inputs: [{values: [9007199254740993, -3]}, {values: [3, 4294967297]}]
    expect: [{values: [27021597764222979, -12884901891]}]

  - name: past-float32
    description: Products that float32 cannot hold.
    dtypes: [int32]
    inputs: [{values: [4097, 16777217]}, {values: [4097, -3]}]
    expect: [{values: [16785409, -50331651]}]

  - name: signed-overflow
    description: ONNX does not say that integers wrap, though most runtimes do.
    dtypes: [int8]
    inputs: [{values: [100, -100]}, {values: [2, 2]}]

  - name: unsigned-overflow
    description: Nor that unsigned ones do.
    dtypes: [uint8]
    inputs: [{values: [130]}, {values: [2]}]

  - name: wide-overflow
    description: The same for the 16-bit integers, in a vector body too.
    shapes: [[37]]
    dtypes: [int16]
    inputs: [&any {fill: {uniform: [-32768, 32768]}}, *any]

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

  - name: round-sizes
    description: Small counts, powers of two and model widths, where a loop has no tail or a size has its own kernel.
    matrix:
      n: [2, 3, 4, 5, 6, 8, 10, 12, 15, 24, 32, 64, 96, 128, 256, 384, 512, 768, 1024, 2048, 3072,
          4096, 8192, 16384, 65536]
    inputs: [{shape: [$n]}, {shape: [$n]}]

  - name: round-stretches
    description: Rows, columns, channels and scalars on either side, at sizes that fill whole vectors and blocks.
    matrix:
      pair: [{a: [4, 8], b: [8]}, {a: [64], b: [16, 64]}, {a: [6, 768], b: [768]},
             {a: [1, 1024], b: [4, 1024]}, {a: [2, 4096], b: [4096]}, {a: [1024, 4], b: [4]},
             {a: [256, 3], b: [3]}, {a: [2], b: [515, 2]}, {a: [8, 32], b: [8, 1]},
             {a: [5, 1], b: [5, 67]}, {a: [3, 1], b: [3, 1024]}, {a: [512, 2], b: [512, 1]},
             {a: [1024], b: []}, {a: [], b: [4096]}, {a: [1], b: [3, 128]},
             {a: [2, 16, 8, 8], b: [16, 1, 1]}, {a: [1, 6, 1, 1], b: [3, 6, 7, 7]},
             {a: [2, 8, 4, 4], b: [2, 8, 1, 1]}, {a: [2, 4, 16, 16], b: [2, 1, 1, 16]},
             {a: [2, 3, 32], b: [2, 1, 32]}, {a: [64, 1], b: [1, 96]}]
    inputs: *paired

  - name: equal-counts
    description: Operands of one size, or of one rank, may still be stretched against each other.
    matrix:
      pair: [{a: [6], b: [6, 1]}, {a: [2, 1, 3], b: [1, 2, 3]}, {a: [4, 1, 4], b: [4, 4]},
             {a: [1, 1, 5], b: [5]}, {a: [3, 3, 3], b: [3, 1]},
             {a: [3, 2, 1, 2, 1, 3, 2], b: [3, 1, 2, 1, 2, 3, 1]}]
    inputs: *paired

  - name: stretches-of-dtypes
    description: Each dtype has its own loops for whole blocks, a scalar, a row and a column.
    dtypes: [float16, bfloat16, float64, int8, int64]
    matrix:
      pair: [{a: [1024], b: [1024]}, {a: [261], b: []}, {a: [40], b: [3, 40]}, {a: [5, 35], b: [5, 1]}]
    inputs: *paired

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    matrix:
      pair: [{a: [1050011], b: [1050011]}, {a: [70001, 2, 2], b: [2, 1]}, {a: [2, 1], b: [70001]}]
    inputs: *paired

  - name: more-extremes
    description: bfloat16 reaches far past float16, and 16-bit integers past 8 bits.
    shapes: [[131]]
    dtypes: [bfloat16, int16, uint16]
    fills: [extremes]

  - name: more-special
    description: NaN and the infinities in the other float types.
    shapes: [[13, 19]]
    dtypes: [bfloat16, float64]
    fills: [special]

  - name: long-scalars
    description: A scalar is passed by value, perhaps as a float32 or in 32 bits.
    dtypes: [int64, uint64, float64]
    matrix: {pair: [{a: [19], b: []}, {a: [], b: [19]}]}
    inputs:
      - {shape: $pair.a, fill: &long {uniform: [2.2e9, 3e9]}}
      - {shape: $pair.b, fill: *long}

  - name: subnormal-operands
    description: A float16 subnormal on either side is not read as zero.
    dtypes: [float16]
    matrix: {deviation: [{a: 2e-5, b: 100}, {a: 100, b: 2e-5}]}
    inputs:
      - {shape: [67], fill: {normal: [0, $deviation.a]}}
      - {shape: [67], fill: {normal: [0, $deviation.b]}}

  - name: second-layouts
    description: The second operand has strides too, also when it is stretched or fills whole vectors.
    layouts: [transposed, reversed, unaligned]
    inputs: [{shape: [2, 8, 16], layout: contiguous}, {shape: [8, 16]}]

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
