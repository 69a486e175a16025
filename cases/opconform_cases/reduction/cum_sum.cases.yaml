op: CumSum
attrs: {axis: -1}
cases:
  - name: worked
    description: The four ways to run along 1, 2, 4.
    matrix:
      way:
        - {exclusive: false, reverse: false, sums: [1, 3, 7]}
        - {exclusive: true, reverse: false, sums: [0, 1, 3]}
        - {exclusive: false, reverse: true, sums: [7, 6, 4]}
        - {exclusive: true, reverse: true, sums: [6, 4, 0]}
    inputs: [{values: [1, 2, 4]}]
    attrs: {axis: 0, exclusive: $way.exclusive, reverse: $way.reverse}
    expect: [{values: $way.sums}]

  - name: tails
    description: Lengths either side of each vector width, where a carry is passed on.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n], fill: exact}]

  - name: long
    description: The carry must cross every block, in both directions.
    shapes: [[2, 1031], [4099]]
    dtypes: [float32, float16]
    fills: [exact]
    matrix: {reverse: [false, true]}
    attrs: {axis: -1, reverse: $reverse}

  - name: many-results
    description: Thousands of results, in whole tiles and with some left over.
    shapes: [[67, 64], [67, 67]]
    fills: [exact]
    axes: [0, 1]
    attrs: {}

  - name: long-half-sums
    description: A total kept in a half type stops growing long before the end.
    shapes: [[4099]]
    dtypes: [float16, bfloat16]
    fills: [{uniform: [0.5, 1.5]}]

  - name: precision
    description: Short rows of values that TF32 and half types cannot add exactly.
    shapes: [[16, 7]]
    dtypes: [float32, float16, bfloat16]
    fills: [odd]

  - name: every-axis-and-way
    description: Each axis has its own strides, in each of the four ways.
    shapes: [[2, 3, 19]]
    axes: [0, -2, 2]
    matrix: {exclusive: [false, true], reverse: [false, true]}
    attrs: &way {exclusive: $exclusive, reverse: $reverse}

  - name: one-element
    description: An exclusive sum along an axis of size 1 is 0, not a copy.
    shapes: [[2, 3, 1, 2, 2]]
    axes: [2]
    matrix: {exclusive: [false, true], reverse: [false, true]}
    attrs: *way

  - name: dtypes
    description: Every dtype, with ordinary values and with those at the edge of what fits.
    shapes: [[5, 19]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [uniform, extremes]

  - name: special-values
    description: NaN and infinity reach later sums only, which subtracting from a total gets wrong.
    shapes: [[13, 19]]
    fills: [special]
    axes: [1]
    matrix: {exclusive: [false, true], reverse: [false, true]}
    attrs: *way

  - name: no-cancellation
    description: A large element must not disturb the sums that leave it out.
    inputs: [{values: [1, 2, 1e20, 4, 8]}]
    axes: [0]
    matrix: {exclusive: [false, true], reverse: [false, true]}
    attrs: *way

  - name: past-2-to-the-53
    description: A float64 total would lose the 1.
    dtypes: [int64]
    inputs: [{values: [9007199254740992, 1]}]
    expect: [{values: [9007199254740992, 9007199254740993]}]

  - name: half-total
    description: In bfloat16, 256 + 1 is 256 again; the total must be kept wider.
    tolerance: exact
    dtypes: [bfloat16]
    inputs: [{values: [256, 1, 1]}]
    expect: [{values: [256, 256, 258]}]

  - name: empty
    description: A zero along the axis, and across it.
    shapes: [[0, 3], [2, 0]]
    matrix: {flag: [false, true]}
    attrs: {axis: -1, exclusive: $flag, reverse: $flag}

  - name: old-opsets
    description: Opset 14 added only dtypes.
    shapes: [[3, 5]]
    opsets: [11, 18]

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [3, 5], constant: true}]
    axes: [0]
    matrix: {exclusive: [false, true], reverse: [false, true]}
    attrs: *way

  - name: axis-out-of-range
    description: A matrix has no axis 2 or -3.
    advisory: true
    shapes: [[2, 3]]
    axes: [2, -3]
    attrs: {}
    expect: error

  - name: carries
    description: The carry between blocks in each mode, down columns, and between blocks of blocks.
    matrix:
      size: [{shape: [2, 1031], axis: 1}, {shape: [1031, 3], axis: 0}, {shape: [70001], axis: 0}]
      way: [{exclusive: false, reverse: false}, {exclusive: true, reverse: false}, {exclusive: true, reverse: true}]
    inputs: [{shape: $size.shape, fill: exact}]
    attrs: {axis: $size.axis, exclusive: $way.exclusive, reverse: $way.reverse}

  - name: round-sizes
    description: Small counts, powers of two and model widths, as the length of a row and as the number of rows.
    shapes: [[4096, 4], [2048, 5], [1024, 6], [768, 10], [512, 11], [384, 12], [256, 13], [128, 14],
             [8192, 2], [1000, 8], [96, 16], [160, 20], [64, 24], [32, 32], [80, 48], [48, 64],
             [40, 80], [24, 96], [20, 128], [17, 160], [16, 197], [15, 256], [14, 320], [13, 384],
             [12, 512], [11, 601], [10, 768], [9, 1000], [8, 1024], [7, 1536], [6, 2048], [5, 3072],
             [4, 4096], [4, 5120], [3, 8192], [2, 12288], [1, 768]]
    fills: [exact]

  - name: round-columns
    description: The same along a middle axis, for its length and for the sizes before and after it.
    shapes: [[1, 4, 1024], [3, 6, 256], [4, 8, 128], [2, 10, 64], [1, 12, 32], [1, 14, 768],
             [2, 16, 12], [32, 32, 4], [1, 96, 6], [1, 256, 32], [1, 512, 16], [2, 1024, 8],
             [1, 4096, 4], [2, 64, 64], [3, 128, 2]]
    fills: [exact]
    attrs: {axis: 1}

  - name: round-sizes-each-way
    description: A shift or a reversal meets the end of a block exactly, in rows and in columns.
    shapes: [[5, 8, 1], [4, 32, 1], [3, 256, 1], [2, 600, 1], [2, 1024, 1], [1, 4096, 1], [2, 64, 40]]
    fills: [exact]
    axes: [1]
    matrix: {exclusive: [false, true], reverse: [false, true]}
    exclude: [{exclusive: false, reverse: false}]
    attrs: *way

  - name: sizes-of-dtypes
    description: Each dtype carries its own total between blocks, in rows and in columns, either way.
    shapes: [[35, 264]]
    dtypes: [float16, bfloat16, float64, int32, int64]
    fills: [exact]
    axes: [0, 1]
    matrix: {flag: [false, true]}
    attrs: {exclusive: $flag, reverse: $flag}

  - name: wide-carries
    description: A carry between blocks needs every bit of its dtype.
    shapes: [[2, 1031]]
    dtypes: [float64, int32, int64]
    fills: [extremes]

  - name: subnormals
    description: Small float16 terms add up, and not to zero.
    dtypes: [float16]
    inputs: [{shape: [3, 19], fill: {normal: [0, 1e-5]}}]

  - name: special-values-elsewhere
    description: NaN and infinities cross the blocks of a long row, in the half types too.
    shapes: [[13, 1031]]
    dtypes: [float16, bfloat16, float32]
    fills: [special]

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more blocks than one block can scan.
    shapes: [[70001, 3], [70001, 2, 2], [1, 2, 70001], [1, 1050011]]
    fills: [exact]
    attrs: {axis: 1}

  - name: layouts-of-whole-vectors
    description: Rows that fill whole vectors need be neither adjacent nor aligned.
    shapes: [[2, 8, 32]]
    layouts: [transposed, strided, unaligned]
    axes: [1, 2]
    attrs: {}

  - name: more-tails
    description: The lengths that the quick tier leaves out, in each of the four ways.
    tier: full
    matrix:
      n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]
      exclusive: [false, true]
      reverse: [false, true]
    inputs: [{shape: [3, $n], fill: exact}]
    axes: [1]
    attrs: *way

  - name: every-dtype-and-way
    description: Every dtype down long columns, in each of the four ways.
    tier: full
    shapes: [[257, 19]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    axes: [0]
    matrix: {exclusive: [false, true], reverse: [false, true]}
    attrs: *way

  - {name: layouts, from: ../normalization/layer_normalization.cases.yaml}

  - name: folded-nothing
    description: A constant with no elements is folded by other code.
    inputs: [{shape: [3, 0], constant: true}]
    attrs: {axis: 0}
