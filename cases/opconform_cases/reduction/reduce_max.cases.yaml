op: ReduceMax
cases:
  - name: worked
    description: The greatest of each row.
    inputs: [{values: [[1, 3, 2], [-4, -5, -0.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [3, -0.5]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n], fill: spike}]
    attrs: {axes: [-1]}

  - {name: columns, from: ../shared/reduction.yaml}
  - {name: many-results, from: ../shared/reduction.yaml}
  - {name: whole-tensor, from: ../shared/reduction.yaml}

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

  - {name: every-subset, from: ../shared/reduction.yaml}
  - {name: high-rank, from: ../shared/reduction.yaml}

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[5, 19]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64, int8, uint8, bool]
    attrs: {axes: [-1]}

  - name: extremes
    description: Values at the edge of what fits, and integers that no float holds.
    shapes: [[37, 3]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64, int8, uint8, bool]
    fills: [extremes]
    attrs: {axes: [-1]}

  - {name: special-values, from: ../shared/reduction.yaml}
  - {name: one-special-value, from: ../shared/reduction.yaml}

  - name: half-tails
    description: Half types have vector loops of their own.
    dtypes: [float16, bfloat16]
    shapes: [[3, 33], [3, 257]]
    fills: [spike]
    attrs: {axes: [-1]}

  - name: every-lane
    description: Enough rows for the greatest element to fall in every lane of a vector.
    shapes: [[131, 35]]
    attrs: {axes: [-1]}

  - name: one-sign
    description: A result that starts at 0 is never replaced.
    shapes: [[3, 19]]
    dtypes: [float32, float16, int32, int8]
    fills: [{uniform: [-100, -1]}]
    attrs: {axes: [-1]}

  - name: only-infinities
    description: A result that starts at the last finite value is never replaced.
    opset: 18
    inputs: [{values: [-inf, -inf]}]
    expect: [{values: [-inf]}]

  - name: past-2-to-the-53
    description: Neighbours that are equal as float64.
    dtypes: [int64]
    inputs: [{values: [[9007199254740993, 9007199254740992], [-9007199254740993, -9007199254740992]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[9007199254740993], [-9007199254740992]]}]

  - name: wide-integers-in-vectors
    description: A vector comparison of 64-bit integers may look at one half only.
    shapes: [[16, 19]]
    dtypes: [int64]
    fills: [{uniform: [0, 8589934592]}]
    attrs: {axes: [-1]}

  - name: booleans
    description: False is less than true.
    dtypes: [bool]
    inputs: [{values: [[false, false], [false, true], [true, true]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[false], [true], [true]]}]

  - name: no-integers
    description: Of no integers, the greatest is the far end of the dtype.
    shapes: [[2, 0]]
    dtypes: [int32, uint8, bool]
    attrs: {axes: [-1]}

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The greatest of no elements is -inf.

  - {name: no-axes, from: ../shared/reduction.yaml}

  - name: old-opsets
    description: ONNX turned the axes from an attribute into an input; the meaning stayed.
    shapes: [[2, 3, 5]]
    opsets: [11, 12, 13, 18]
    attrs: {axes: [-1, 0]}

  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}

  - name: two-stages
    description: Enough for blocks to reduce a part each, in rows, in wide columns and over planes.
    matrix:
      size:
        - {shape: [3, 70001], axes: [1]}
        - {shape: [263, 67], axes: [0]}
        - {shape: [2, 3, 17, 19], axes: [2, 3]}
    inputs: [{shape: $size.shape, fill: spike}]
    attrs: {axes: $size.axes}

  - name: long-of-one-sign
    description: Zeros that pad a block must not win, and the answer may lie in any warp of any block.
    matrix:
      size: [{shape: [131, 1031], axis: 1}, {shape: [3, 8209], axis: 1}, {shape: [263, 5], axis: 0}]
    inputs: [{shape: $size.shape, fill: {uniform: [-100, -1]}}]
    attrs: {axes: [$size.axis]}

  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}
  - {name: one-result-from-threads, from: reduce_l2.cases.yaml}
  - {name: shared-among-threads, from: reduce_l2.cases.yaml}

  - name: round-sizes
    description: Small counts, powers of two and model widths, as the length of a row and as the number of rows.
    shapes: [[4096, 4], [2048, 5], [1024, 6], [768, 10], [512, 11], [384, 12], [256, 13], [128, 14],
             [8192, 2], [1000, 8], [96, 16], [160, 20], [64, 24], [32, 32], [80, 48], [48, 64],
             [40, 80], [24, 96], [20, 128], [17, 160], [16, 197], [15, 256], [14, 320], [13, 384],
             [12, 512], [11, 601], [10, 768], [9, 1000], [8, 1024], [7, 1536], [6, 2048], [5, 3072],
             [4, 4096], [4, 5120], [3, 8192], [2, 12288], [1, 768]]
    fills: [{uniform: [-100, -1]}]
    attrs: {axes: [-1]}

  - name: round-columns
    description: The same along a middle axis, for its length and for the sizes before and after it.
    shapes: [[1, 4, 1024], [2, 5, 512], [3, 6, 256], [1, 7, 4096], [4, 8, 128], [1, 9, 96],
             [2, 10, 64], [5, 11, 48], [1, 12, 32], [8, 13, 24], [1, 14, 768], [16, 15, 16],
             [2, 16, 12], [3, 17, 8], [32, 32, 4], [1, 96, 6], [1, 256, 32], [1, 512, 16],
             [2, 1024, 8], [1, 4096, 4]]
    fills: [{uniform: [-100, -1]}]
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
    dtypes: [float16, bfloat16, float64, int32, int64, int8]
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
    inputs: [{shape: $size.shape, fill: {uniform: [-100, -1]}}]
    attrs: {axes: $size.axes, keepdims: false}

  - {name: sizes-of-one, from: reduce_sum.cases.yaml}

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[70001, 3], [70001, 2, 2], [1, 2, 70001]]
    fills: [{uniform: [-100, -1]}]
    attrs: {axes: [1]}

  - name: past-the-partial-results
    description: More blocks than a second pass has threads, in a row and down columns.
    shapes: [[1, 1200007], [1, 300007, 2]]
    fills: [spike]
    attrs: {axes: [1]}

  - {name: special-values-elsewhere, from: reduce_sum.cases.yaml}

  - name: extremes-in-vectors
    description: Wide values of one sign down columns, and unsigned ones on both sides of the sign bit.
    shapes: [[3, 67]]
    dtypes: [bfloat16, int64, uint8, uint32]
    fills: [extremes]
    attrs: {axes: [0]}

  - name: only-the-least
    description: A result that starts just above the dtype's least value is never replaced.
    matrix:
      least: [{type: int8, value: -128}, {type: uint8, value: 0}, {type: int32, value: -2147483648},
              {type: int64, value: -9223372036854775808}, {type: float16, value: -65504},
              {type: bfloat16, value: -3.38e38}, {type: float32, value: -3.4028234e38}]
    inputs: [{shape: [2, 67], dtype: $least.type, fill: {constant: $least.value}}]
    attrs: {axes: [1]}

  - name: subnormals
    description: float16 subnormals are compared and kept as they are.
    dtypes: [float16]
    inputs: [{shape: [5, 19], fill: {normal: [0, 1e-5]}}]
    attrs: {axes: [1]}

  - name: axes-of-dtypes
    description: The other dtypes have their own loops for axes that lie apart, and for a whole tensor.
    shapes: [[5, 3, 4, 19]]
    dtypes: [float16, bfloat16, int32]
    fills: [{uniform: [-100, -1]}]
    axes: [[0, 2], [0, 1, 2, 3]]
    attrs: {keepdims: false}

  - name: long-rows-of-dtypes
    description: They have their own second pass too.
    shapes: [[3, 66001]]
    dtypes: [float16, bfloat16, int32]
    fills: [spike]
    attrs: {axes: [1]}

  - name: layouts-of-whole-vectors
    description: Rows that fill whole vectors need be neither adjacent nor aligned.
    shapes: [[2, 8, 32]]
    layouts: [transposed, strided, unaligned]
    fills: [{uniform: [-100, -1]}]
    axes: [[1], [2]]

  - name: of-nothing-in-every-dtype
    description: The starting value of the reduction depends on the dtype.
    shapes: [[2, 0]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64, int8, uint8, bool]
    attrs: {axes: [-1]}

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n], fill: spike}]
    attrs: {axes: [-1]}

  - {name: every-subset-of-four, from: ../shared/reduction.yaml}

  - name: every-dtype-and-corner
    description: The hard inputs again in every dtype, down columns.
    tier: full
    shapes: [[19, 26], [2, 26]]
    dtypes: [float16, bfloat16, float32, float64, int32, int64, uint32, uint64, int8, uint8, bool]
    fills: [special, extremes]
    attrs: {axes: [0]}

  - name: large
    description: Enough work to be split among threads, whose parts must then be combined.
    tier: full
    shapes: [[2, 33, 1031]]
    fills: [spike]
    axes: [[0], [1], [2], [0, 2], [1, 2], [0, 1, 2]]

  - {name: layouts, from: ../shared/reduction.yaml}

  - name: whole-range-in-rows
    description: Integers from all over their type, so on both sides of the sign bit, in rows of many vectors.
    dtypes: [int8, uint8, int32, uint32, int64, uint64]
    inputs: [{shape: [5, 131], fill: {uniform: [-1e19, 2e19]}}]
    attrs: {axes: [1]}

  - name: all-of-nothing
    from: reduce_min.cases.yaml
    description: Without axes, an empty tensor gives the least value of its type.

  - name: nan-among-negatives
    description: ONNX leaves open what a NaN gives, but it is not a zero that the row does not hold.
    inputs: [{values: [[-1, nan, -3], [nan, -2, -4]]}]
    attrs: {axes: [1]}

  - name: first-reduction
    from: ../shared/versions.yaml
