op: ReduceSum
cases:
  - name: worked
    description: Each row adds up.
    inputs: [{values: [[1, 2, 3], [4, -5, 0.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [6, -0.5]}]

  - {name: tails, from: ../shared/reduction.yaml}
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
    inputs: [{shape: $size.shape, fill: exact}]
    attrs: {axes: $size.axes}

  - {name: every-subset, from: ../shared/reduction.yaml}
  - {name: high-rank, from: ../shared/reduction.yaml}
  - {name: dtypes, from: ../shared/reduction.yaml}
  - {name: extremes, from: ../shared/reduction.yaml}
  - {name: special-values, from: ../shared/reduction.yaml}
  - {name: one-special-value, from: ../shared/reduction.yaml}
  - {name: precision, from: ../shared/reduction.yaml}
  - {name: long-half-sums, from: ../shared/reduction.yaml}

  - name: half-rounding
    description: With exact terms, only the rounding of the result is left, and it is to nearest.
    shapes: [[64, 7]]
    dtypes: [float16, bfloat16]
    fills: [odd]
    attrs: {axes: [-1]}

  - name: half-partial-sums
    description: Partial sums pass the largest float16, and the whole does not.
    dtypes: [float16]
    inputs: [{values: [60000, 60000, 60000, -60000, -60000]}]
    expect: [{values: [60000]}]

  - name: past-2-to-the-24
    description: A float32 total would lose the 1.
    dtypes: [int32]
    inputs: [{values: [16777216, 1]}]
    expect: [{values: [16777217]}]

  - name: past-2-to-the-53
    description: A float64 total would lose the 1.
    dtypes: [int64]
    inputs: [{values: [9007199254740992, 1]}]
    expect: [{values: [9007199254740993]}]

  - name: integer-overflow
    description: ONNX does not say that a sum wraps; most kernels do.
    dtypes: [int32]
    inputs: [{values: [2147483647, 1]}]

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The sum of no elements is 0.

  - {name: no-axes, from: ../shared/reduction.yaml}

  - name: old-opsets
    description: ONNX turned the axes from an attribute into an input; the meaning stayed.
    shapes: [[2, 3, 5]]
    opsets: [11, 13]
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
    inputs: [{shape: $size.shape, fill: exact}]
    attrs: {axes: $size.axes}

  - name: subnormal-totals
    description: Small float16 terms add up to subnormal totals, and not to zero.
    dtypes: [float16]
    inputs: [{shape: [19, 3], fill: {normal: [0, 2e-5]}}]
    attrs: {axes: [-1]}

  - name: stored-block-sums
    description: The terms add up exactly in float32, so a block's sum that is stored in the half type shows.
    dtypes: [float16, bfloat16]
    inputs: [{shape: [67, 521], fill: {uniform: [0.5, 1.5]}}]
    attrs: {axes: [-1]}

  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}
  - {name: one-result-from-threads, from: reduce_l1.cases.yaml}
  - {name: shared-among-threads, from: reduce_l1.cases.yaml}

  - name: round-sizes
    description: Small counts, powers of two and model widths, as the length of a row and as the number of rows.
    shapes: [[4096, 4], [2048, 5], [1024, 6], [768, 10], [512, 11], [384, 12], [256, 13], [128, 14],
             [8192, 2], [1000, 8], [96, 16], [160, 20], [64, 24], [32, 32], [80, 48], [48, 64],
             [40, 80], [24, 96], [20, 128], [17, 160], [16, 197], [15, 256], [14, 320], [13, 384],
             [12, 512], [11, 601], [10, 768], [9, 1000], [8, 1024], [7, 1536], [6, 2048], [5, 3072],
             [4, 4096], [4, 5120], [3, 8192], [2, 12288], [1, 768]]
    fills: [exact]
    attrs: {axes: [-1]}

  - {name: ends-of-round-rows, from: reduce_l1.cases.yaml}

  - name: round-columns
    description: The same along a middle axis, for its length and for the sizes before and after it.
    shapes: [[1, 4, 1024], [2, 5, 512], [3, 6, 256], [1, 7, 4096], [4, 8, 128], [1, 9, 96],
             [2, 10, 64], [5, 11, 48], [1, 12, 32], [8, 13, 24], [1, 14, 768], [16, 15, 16],
             [2, 16, 12], [3, 17, 8], [32, 32, 4], [2, 64, 64], [1, 96, 6], [3, 128, 2], [1, 256, 32],
             [2, 384, 5], [1, 512, 16], [1, 768, 7], [2, 1024, 8], [1, 2048, 3], [1, 4096, 4]]
    fills: [exact]
    attrs: {axes: [1]}

  - name: round-wholes
    description: A whole tensor has a kernel of its own, here with no tail.
    shapes: [[32], [256], [32, 32], [8, 512]]
    fills: [exact]
    attrs: {keepdims: false}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[16, 64], [35, 300]]
    dtypes: [float16, bfloat16, float64, int32, int64]
    fills: [exact]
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
    shapes: [[1, 1200007], [1, 300007, 2]]
    fills: [exact]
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
    fills: [exact]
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
    inputs: [{shape: [3, $n], fill: exact}]
    attrs: {axes: [-1]}

  - {name: every-subset-of-four, from: ../shared/reduction.yaml}
  - {name: every-dtype-and-corner, from: ../shared/reduction.yaml}
  - {name: of-nothing-in-every-dtype, from: ../shared/reduction.yaml}

  - name: large
    description: Enough work to be split among threads, whose parts must then be combined.
    tier: full
    shapes: [[2, 33, 1031]]
    fills: [exact]
    axes: [[0], [1], [2], [0, 2], [1, 2], [0, 1, 2]]

  - {name: layouts, from: ../shared/reduction.yaml}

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

  - name: first-reduction
    from: ../shared/versions.yaml
