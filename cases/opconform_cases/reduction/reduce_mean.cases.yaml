op: ReduceMean
cases:
  - name: worked
    description: Each row adds up, and is divided by 3.
    inputs: [{values: [[1, 2, 6], [4, -5, 2.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [3, 0.5]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n], fill: exact}]
    attrs: {axes: [-1]}

  - name: columns
    description: Down columns a kernel vectorizes across the results, with tails both ways.
    shapes: [[5, 37], [67, 19]]
    attrs: {axes: [0]}

  - name: many-results
    description: Thousands of results, in whole tiles and with some left over.
    matrix:
      size:
        - {shape: [2, 67, 64], axes: [0]}
        - {shape: [2, 67, 67], axes: [0]}
        - {shape: [67, 67, 2], axes: [2]}
    inputs: [{shape: $size.shape}]
    attrs: {axes: $size.axes, keepdims: false}

  - name: whole-tensor
    description: With no axes named, everything is reduced to one element.
    shapes: [[], [1], [7], [3, 37]]
    dtypes: [float32, float16]

  - name: long
    description: Primes past likely block sizes, in rows, in columns and over the whole tensor.
    matrix:
      size:
        - {shape: [3, 1031], axes: [1]}
        - {shape: [3, 4099], axes: [-1]}
        - {shape: [1031, 3], axes: [0]}
        - {shape: [4099], axes: null}
    inputs: [{shape: $size.shape, fill: spike}]
    attrs: {axes: $size.axes}

  - name: every-subset
    description: Each pattern of kept and reduced axes takes its own path in a kernel.
    shapes: [[2, 3, 5]]
    axes: all
    attrs: {keepdims: false}

  - name: high-rank
    description: Axes apart, negative and out of order, around a dimension of 1.
    shapes: [[2, 3, 1, 2, 2, 3]]
    axes: [[0, 2, 4], [-2, 1], [2]]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[5, 19]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    attrs: {axes: [-1]}

  - name: extremes
    description: Values at the edge of what fits, and integers that no float holds.
    shapes: [[37, 3]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [extremes]
    attrs: {axes: [-1]}

  - name: special-values
    description: NaN and infinities first, in the middle and last, along rows and down columns.
    matrix: {size: [{shape: [13, 19], axes: [1]}, {shape: [5, 26], axes: [0]}]}
    dtypes: [float32, float16]
    inputs: [{shape: $size.shape, fill: special}]
    attrs: {axes: $size.axes}

  - name: one-special-value
    description: A NaN or an infinity must reach the result of a whole tensor too.
    matrix: {value: [nan, inf, -inf]}
    inputs: [{values: [1, 2, $value, 3, 4]}]

  - name: precision
    description: Short rows of 12-bit values, which TF32 and float16 cannot hold.
    shapes: [[16, 7]]
    fills: [odd]
    attrs: {axes: [-1]}

  - name: long-half-sums
    description: A total kept in a half type stops growing long before the end.
    dtypes: [float16, bfloat16]
    matrix:
      size: [{shape: [2, 4099], axes: [1]}, {shape: [1031, 2], axes: [0]}, {shape: [4099], axes: null}]
    inputs: [{shape: $size.shape, fill: {uniform: [0.5, 1.5]}}]
    attrs: {axes: $size.axes}

  - name: half-rounding
    description: With exact terms, only the rounding of the result is left, and it is to nearest.
    shapes: [[64, 7]]
    dtypes: [float16, bfloat16]
    fills: [odd]
    attrs: {axes: [-1]}

  - name: half-subnormals
    description: A mean below the normal range of float16 is not flushed to zero.
    dtypes: [float16]
    inputs: [{values: [0.0001220703125, 0, 0, 0]}]
    expect: [{values: [0.000030517578125]}]

  - name: half-sum-overflows
    description: The sum passes the largest float16, and the mean does not.
    shapes: [[3, 19]]
    dtypes: [float16]
    fills: [{uniform: [30000, 60000]}]
    attrs: {axes: [-1]}

  - name: whole-integer-means
    description: Means that need no rounding, which dividing each term first would lose.
    dtypes: [int32]
    inputs: [{values: [[1, 1, 1], [-2, -5, -2], [16777217, 16777217, 16777217]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[1], [-3], [16777217]]}]

  - name: past-2-to-the-53
    description: A float64 total would lose the last bit.
    dtypes: [int64]
    inputs: [{values: [9007199254740993, 9007199254740993]}]
    expect: [{values: [9007199254740993]}]

  - name: integer-sum-overflows
    description: The mean fits, but ONNX does not say how wide the sum is.
    dtypes: [int32]
    inputs: [{values: [2147483647, 2147483647]}]

  - name: empty-result
    description: A zero in a kept dimension leaves nothing to compute.
    matrix: {size: [{shape: [0, 3], axes: [-1]}, {shape: [2, 3, 0], axes: [1]}]}
    inputs: [{shape: $size.shape}]
    attrs: {axes: $size.axes}

  - name: of-nothing
    description: The mean of no elements is undefined; 0 / 0 gives NaN.
    opset: 18
    matrix:
      corner:
        - {axes: [1], keepdims: true}
        - {axes: [-2], keepdims: false}
        - {axes: null, keepdims: true}
    inputs: [{shape: [2, 0, 3]}]
    attrs: {axes: $corner.axes, keepdims: $corner.keepdims}

  - name: no-axes
    description: Omitted or empty axes mean all of them, or none; named axes override the flag.
    opset: 18
    shapes: [[2, 3]]
    matrix:
      corner:
        - {axes: [], noop: false}
        - {axes: [], noop: true}
        - {axes: null, noop: true}
        - {axes: [1], noop: true}
    attrs: {axes: $corner.axes, noop_with_empty_axes: $corner.noop, keepdims: false}

  - name: old-opsets
    description: ONNX turned the axes from an attribute into an input; the meaning stayed.
    shapes: [[2, 3, 5]]
    opsets: [11, 13, 18]
    attrs: {axes: [-1, 0]}

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [3, 5], constant: true}]
    attrs: {axes: [-1]}

  - name: invalid-axes
    description: A matrix has no axis 2 or -3, and no axis can be reduced twice.
    advisory: true
    shapes: [[2, 3]]
    axes: [[2], [-3], [1, -1]]
    expect: error

  - name: two-stages
    description: Enough for blocks to reduce a part each, in rows, in wide columns and over planes.
    matrix:
      size:
        - {shape: [3, 70001], axes: [1]}
        - {shape: [263, 67], axes: [0]}
        - {shape: [2, 3, 17, 19], axes: [2, 3]}
    inputs: [{shape: $size.shape, fill: arange}]
    attrs: {axes: $size.axes}

  - name: large-counts
    description: The number of elements fits neither float16 nor, over a plane, 8 bits.
    dtypes: [float16]
    matrix: {size: [{shape: [70001], axes: [0]}, {shape: [2, 3, 17, 19], axes: [2, 3]}]}
    inputs: [{shape: $size.shape, fill: {uniform: [0.5, 1.5]}}]
    attrs: {axes: $size.axes}

  - name: stored-block-sums
    description: The terms add up exactly in float32, so a block's sum that is stored in the half type shows.
    dtypes: [float16, bfloat16]
    inputs: [{shape: [67, 521], fill: {uniform: [0.5, 1.5]}}]
    attrs: {axes: [-1]}

  - name: round-sizes
    description: Small counts, powers of two and model widths, as the length of a row and as the number of rows.
    shapes: [[4096, 4], [2048, 5], [1024, 6], [768, 10], [512, 11], [384, 12], [256, 13], [128, 14],
             [8192, 2], [1000, 8], [96, 16], [160, 20], [64, 24], [32, 32], [80, 48], [48, 64],
             [40, 80], [24, 96], [20, 128], [17, 160], [16, 197], [15, 256], [14, 320], [13, 384],
             [12, 512], [11, 601], [10, 768], [9, 1000], [8, 1024], [7, 1536], [6, 2048], [5, 3072],
             [4, 4096], [4, 5120], [3, 8192], [2, 12288], [1, 768]]
    fills: [exact]
    attrs: {axes: [-1]}

  - name: round-columns
    description: The same along a middle axis, for its length and for the sizes before and after it.
    shapes: [[1, 4, 1024], [2, 5, 512], [3, 6, 256], [1, 7, 4096], [4, 8, 128], [1, 9, 96],
             [2, 10, 64], [5, 11, 48], [1, 12, 32], [8, 13, 24], [1, 14, 768], [16, 15, 16],
             [2, 16, 12], [3, 17, 8], [32, 32, 4], [1, 96, 6], [1, 256, 32], [1, 512, 16],
             [2, 1024, 8], [1, 4096, 4]]
    fills: [exact]
    attrs: {axes: [1]}

  - name: round-wholes
    description: A whole tensor has a kernel of its own, here with no tail.
    shapes: [[32], [256], [32, 32], [8, 512]]
    fills: [spike]
    attrs: {keepdims: false}

  - name: ends-of-round-rows
    description: The first, middle and last element each decide a row that fills its blocks.
    shapes: [[3, 64], [3, 256], [3, 1024], [3, 4096], [3, 8192]]
    fills: [spike]
    attrs: {axes: [-1]}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[16, 64], [35, 300]]
    dtypes: [float16, bfloat16, float64, int32, int64]
    fills: [{uniform: [-100, 100]}]
    axes: [[0], [1]]
    exclude: [{shape: [16, 64], axes: [0]}]

  - name: several-large-axes
    description: Reduced and kept axes alternate, with more than a vector or an unrolled loop in each.
    matrix:
      size: [{shape: [9, 4, 40], axes: [0, 2]}, {shape: [4, 16, 8, 8], axes: [0, 2, 3]},
             {shape: [2, 7, 7, 32], axes: [1, 2]}, {shape: [3, 10, 5, 18], axes: [1, 3]},
             {shape: [8, 3, 9, 17], axes: [0, 2]}, {shape: [2, 3, 2, 3, 2, 3], axes: [1, 3, 5]},
             {shape: [4, 4, 4, 4], axes: [-1, 0]}]
    inputs: [{shape: $size.shape, fill: exact}]
    attrs: {axes: $size.axes, keepdims: false}

  - name: sizes-of-one
    description: Only the reduced dimensions are dropped, whichever others have a size of 1.
    shapes: [[1, 3, 1, 4]]
    axes: [[1], [0], [2, 3], [1, 3]]
    attrs: {keepdims: false}

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[70001, 3], [70001, 2, 2], [1, 2, 70001]]
    fills: [exact]
    attrs: {axes: [1]}

  - name: past-the-partial-results
    description: More blocks than a second pass has threads, in a row and down columns.
    shapes: [[1, 300007], [1, 100003, 2]]
    fills: [arange]
    attrs: {axes: [1]}

  - name: special-values-elsewhere
    description: NaN and infinities in the other dtypes, and across the blocks of a long row.
    shapes: [[13, 1031]]
    dtypes: [bfloat16, float32, float64]
    fills: [special]
    attrs: {axes: [1]}

  - name: extremes-in-vectors
    description: Wide values along rows and down columns that are long enough for the vector loops.
    shapes: [[3, 19, 35], [19, 67]]
    dtypes: [bfloat16, int32, int64]
    fills: [extremes]
    attrs: {axes: [1]}

  - name: subnormal-terms
    description: float16 subnormals are not read as zero.
    dtypes: [float16]
    inputs: [{shape: [5, 19], fill: {uniform: [1e-5, 5e-5]}}]
    attrs: {axes: [1]}

  - name: axes-of-dtypes
    description: The other dtypes have their own loops for axes that lie apart, and for a whole tensor.
    shapes: [[5, 3, 4, 19]]
    dtypes: [float16, bfloat16, int32]
    fills: [exact]
    axes: [[0, 2], [0, 1, 2, 3]]
    attrs: {keepdims: false}

  - name: long-rows-of-dtypes
    description: They have their own second pass too.
    shapes: [[3, 66001]]
    dtypes: [float16, bfloat16, int32]
    fills: [{uniform: [1, 100]}]
    attrs: {axes: [1]}

  - name: layouts-of-whole-vectors
    description: Rows that fill whole vectors need be neither adjacent nor aligned.
    shapes: [[2, 8, 32]]
    layouts: [transposed, strided, unaligned]
    fills: [exact]
    axes: [[1], [2]]

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n], fill: spike}]
    attrs: {axes: [-1]}

  - name: every-subset-of-four
    description: Every pattern of four axes, with and without the reduced dimensions.
    tier: full
    shapes: [[3, 2, 5, 4]]
    axes: all
    matrix: {keep: [true, false]}
    attrs: {keepdims: $keep}

  - name: every-dtype-and-corner
    description: The hard inputs again in every dtype, down columns.
    tier: full
    shapes: [[19, 26], [2, 26]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    fills: [special, extremes]
    attrs: {axes: [0]}

  - name: of-nothing-in-every-dtype
    description: The starting value of the reduction depends on the dtype.
    tier: full
    shapes: [[2, 0]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64]
    attrs: {axes: [-1]}

  - name: large
    description: Enough work to be split among threads, whose parts must then be combined.
    tier: full
    shapes: [[2, 33, 1031]]
    fills: [spike]
    axes: [[0], [1], [2], [0, 2], [1, 2], [0, 1, 2]]

  - name: layouts
    description: The same values, placed otherwise in memory.
    tier: full
    shapes: [[5, 19]]
    layouts: [transposed, strided, reversed, unaligned]
    axes: [[0], [1]]

  - name: stored-sums-of-long-blocks
    description: A sum of 1024 or 2048 terms is not stored in the half type before a second pass.
    dtypes: [float16, bfloat16]
    inputs: [{shape: [67, 2311], fill: {uniform: [0.5, 1.5]}}]
    attrs: {axes: [-1]}

  - name: million-terms
    description: A million terms, of which its companion shows one that is lost.
    shapes: [[1024, 1024]]

  - name: million-terms-in-halves
    description: The same, where the result has few digits.
    tier: full
    shapes: [[1024, 1024]]
    dtypes: [float16, bfloat16]

  - name: image-planes
    description: The planes of an image, whose size is no power of two.
    tier: full
    shapes: [[2, 3, 224, 224]]
    attrs: {axes: [2, 3]}
    dtypes: [float16, bfloat16, float32]
