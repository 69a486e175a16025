op: ReduceLogSumExp
cases:
  - name: worked
    description: log 3, and 5 + log 2.
    inputs: [{values: [[0, 0, 0], [5, -inf, 5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [1.0986122886681098, 5.693147180559945]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n]}]
    attrs: {axes: [-1]}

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
  - {name: long-half-sums, from: ../shared/reduction.yaml}

  - name: far-from-zero
    description: Without each row's own maximum subtracted, exp leaves its range.
    dtypes: [float32, float16]
    fills: [{normal: [1000, 2]}, {normal: [-1000, 2]}, {normal: [0, 300]}]
    shapes: [[9, 19]]
    attrs: {axes: [-1]}

  - name: far-from-zero-elsewhere
    description: The same down columns, and over the whole tensor.
    matrix: {mean: [1000, -1000], along: [[0], null]}
    inputs: [{shape: [5, 19], fill: {normal: [$mean, 2]}}]
    attrs: {axes: $along}

  - name: integer-weights
    description: Each small weight is less than 1, and they must not be rounded away one by one.
    dtypes: [int32, int64]
    inputs: [{values: [1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]}]

  - name: half-weights
    description: 1 plus the small weight is 1 in float16, whose logarithm is 0.
    dtypes: [float16]
    inputs: [{values: [0, -8]}]
    expect: [{values: [0.0003354063728957689]}]

  - name: infinities
    description: Subtracting an infinite maximum gives NaN, where the definition does not.
    opset: 18
    inputs: [{values: [[-inf, -inf], [inf, 1], [inf, -inf]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[-inf], [inf], [inf]]}]

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The logarithm of an empty sum is -inf.

  - {name: no-axes, from: ../shared/reduction.yaml}
  - {name: old-opsets, from: ../shared/reduction.yaml}
  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}
  - {name: two-stages, from: reduce_max.cases.yaml}
  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}
  - {name: one-result-from-threads, from: reduce_l2.cases.yaml}
  - {name: shared-among-threads, from: reduce_l2.cases.yaml}

  - name: round-sizes
    description: Small counts and powers of two, as the reduced length and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [2, 6, 256], [3, 64, 16], [1, 256, 4]]
    fills: [{normal: [0, 2]}]
    attrs: {axes: [1]}

  - {name: ends-of-round-rows, from: reduce_l2.cases.yaml}

  - name: round-columns
    from: reduce_sum.cases.yaml
    tier: full
    fills: [{normal: [0, 2]}]

  - name: round-wholes
    from: reduce_sum.cases.yaml
    fills: [{normal: [0, 2]}]

  - name: several-large-axes
    description: Reduced and kept axes alternate, with whole vectors in them, or sizes of 1 that must stay.
    shapes: [[4, 16, 3, 8], [1, 5, 1, 32]]
    fills: [{normal: [0, 2]}]
    axes: [[0, 2], [1, 3]]
    attrs: {keepdims: false}

  - {name: sizes-of-one, from: reduce_sum.cases.yaml}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[3, 35, 40]]
    dtypes: [float16, float64]
    fills: [{normal: [0, 2]}]
    attrs: {axes: [1]}

  - name: long-rows-of-dtypes
    description: The other dtypes have their own loops for long rows.
    shapes: [[5, 300]]
    dtypes: [float64]
    fills: [{normal: [0, 2]}]
    attrs: {axes: [1]}

  - name: layouts-of-whole-vectors
    from: reduce_sum.cases.yaml
    fills: [{normal: [0, 2]}]

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[65543, 5], [1, 2, 65543]]
    fills: [{normal: [0, 2]}]
    attrs: {axes: [1]}

  - name: past-the-partial-results
    from: reduce_max.cases.yaml
    tier: full

  - {name: special-values-elsewhere, from: reduce_sum.cases.yaml}
  - {name: extremes-in-vectors, from: reduce_sum.cases.yaml}
  - {name: axes-of-dtypes, from: reduce_sum.cases.yaml}

  - name: far-values-in-long-rows
    description: The kernels for long rows and wide columns must subtract their own maximum too.
    shapes: [[3, 1024], [2, 40, 64]]
    fills: [{normal: [-1000, 2]}, {normal: [0, 300]}]
    attrs: {axes: [1]}

  - name: subnormal-result
    description: A float16 result this small is not flushed to zero.
    dtypes: [float16]
    inputs: [{values: [0, -10.5]}]

  - {name: more-tails, from: reduce_max.cases.yaml}
  - {name: every-subset-of-four, from: ../shared/reduction.yaml}
  - {name: every-dtype-and-corner, from: ../shared/reduction.yaml}
  - {name: of-nothing-in-every-dtype, from: ../shared/reduction.yaml}
  - {name: large, from: reduce_max.cases.yaml}
  - {name: layouts, from: ../shared/reduction.yaml}

  - name: real-vocabulary
    description: The vocabulary of a large model, in which the companion shows a lost logit at either end.
    tier: full
    shapes: [[2, 256000]]
    attrs: {axes: [1]}
    dtypes: [float16, bfloat16, float32]

  - name: first-reduction
    from: ../shared/versions.yaml

  - name: last-opset
    from: ../shared/versions.yaml
    attrs: {axes: [-1]}
