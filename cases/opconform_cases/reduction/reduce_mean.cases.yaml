op: ReduceMean
cases:
  - name: worked
    description: Each row adds up, and is divided by 3.
    inputs: [{values: [[1, 2, 6], [4, -5, 2.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [3, 0.5]}]

  - {name: tails, from: ../shared/reduction.yaml}
  - {name: columns, from: ../shared/reduction.yaml}
  - {name: many-results, from: ../shared/reduction.yaml}
  - {name: whole-tensor, from: ../shared/reduction.yaml}
  - {name: long, from: reduce_max.cases.yaml}
  - {name: every-subset, from: ../shared/reduction.yaml}
  - {name: high-rank, from: ../shared/reduction.yaml}
  - {name: dtypes, from: ../shared/reduction.yaml}
  - {name: extremes, from: ../shared/reduction.yaml}
  - {name: special-values, from: ../shared/reduction.yaml}
  - {name: one-special-value, from: ../shared/reduction.yaml}
  - {name: precision, from: ../shared/reduction.yaml}
  - {name: long-half-sums, from: ../shared/reduction.yaml}
  - {name: half-rounding, from: reduce_sum.cases.yaml}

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

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The mean of no elements is undefined; 0 / 0 gives NaN.

  - {name: no-axes, from: ../shared/reduction.yaml}
  - {name: old-opsets, from: ../shared/reduction.yaml}
  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}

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

  - {name: stored-block-sums, from: reduce_sum.cases.yaml}
  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}
  - {name: one-result-from-threads, from: reduce_l1.cases.yaml}
  - {name: shared-among-threads, from: reduce_l1.cases.yaml}
  - {name: round-sizes, from: reduce_sum.cases.yaml}

  - name: round-columns
    description: The same along a middle axis, for its length and for the sizes before and after it.
    shapes: [[1, 4, 1024], [2, 5, 512], [3, 6, 256], [1, 7, 4096], [4, 8, 128], [1, 9, 96],
             [2, 10, 64], [5, 11, 48], [1, 12, 32], [8, 13, 24], [1, 14, 768], [16, 15, 16],
             [2, 16, 12], [3, 17, 8], [32, 32, 4], [1, 96, 6], [1, 256, 32], [1, 512, 16],
             [2, 1024, 8], [1, 4096, 4]]
    fills: [exact]
    attrs: {axes: [1]}

  - {name: round-wholes, from: reduce_max.cases.yaml}
  - {name: ends-of-round-rows, from: reduce_max.cases.yaml}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[16, 64], [35, 300]]
    dtypes: [float16, bfloat16, float64, int32, int64]
    fills: [{uniform: [-100, 100]}]
    axes: [[0], [1]]
    exclude: [{shape: [16, 64], axes: [0]}]

  - {name: several-large-axes, from: reduce_sum.cases.yaml}
  - {name: sizes-of-one, from: reduce_sum.cases.yaml}
  - {name: past-the-grid, from: reduce_sum.cases.yaml}

  - name: past-the-partial-results
    description: More blocks than a second pass has threads, in a row and down columns.
    shapes: [[1, 300007], [1, 100003, 2]]
    fills: [arange]
    attrs: {axes: [1]}

  - {name: special-values-elsewhere, from: reduce_sum.cases.yaml}
  - {name: extremes-in-vectors, from: reduce_sum.cases.yaml}

  - name: subnormal-terms
    description: float16 subnormals are not read as zero.
    dtypes: [float16]
    inputs: [{shape: [5, 19], fill: {uniform: [1e-5, 5e-5]}}]
    attrs: {axes: [1]}

  - {name: axes-of-dtypes, from: reduce_sum.cases.yaml}

  - name: long-rows-of-dtypes
    description: They have their own second pass too.
    shapes: [[3, 66001]]
    dtypes: [float16, bfloat16, int32]
    fills: [{uniform: [1, 100]}]
    attrs: {axes: [1]}

  - {name: layouts-of-whole-vectors, from: reduce_sum.cases.yaml}
  - {name: more-tails, from: reduce_max.cases.yaml}
  - {name: every-subset-of-four, from: ../shared/reduction.yaml}
  - {name: every-dtype-and-corner, from: ../shared/reduction.yaml}
  - {name: of-nothing-in-every-dtype, from: ../shared/reduction.yaml}
  - {name: large, from: reduce_max.cases.yaml}
  - {name: layouts, from: ../shared/reduction.yaml}
  - {name: stored-sums-of-long-blocks, from: reduce_sum.cases.yaml}
  - {name: million-terms, from: reduce_sum.cases.yaml}
  - {name: million-terms-in-halves, from: reduce_sum.cases.yaml}

  - name: image-planes
    description: The planes of an image, whose size is no power of two.
    tier: full
    shapes: [[2, 3, 224, 224]]
    attrs: {axes: [2, 3]}
    dtypes: [float16, bfloat16, float32]

  - name: first-reduction
    from: ../shared/versions.yaml
