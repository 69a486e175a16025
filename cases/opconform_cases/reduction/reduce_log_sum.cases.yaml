op: ReduceLogSum
cases:
  - name: worked
    description: The logarithms of 1 and of 8.
    inputs: [{values: [[0.25, 0.25, 0.5], [1, 3, 4]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [0, 2.0794415416798357]}]

  - {name: tails, from: ../shared/reduction.yaml}
  - {name: columns, from: ../shared/reduction.yaml}
  - {name: many-results, from: ../shared/reduction.yaml}
  - {name: whole-tensor, from: ../shared/reduction.yaml}
  - {name: long, from: reduce_sum.cases.yaml}
  - {name: every-subset, from: ../shared/reduction.yaml}
  - {name: high-rank, from: ../shared/reduction.yaml}
  - {name: dtypes, from: ../shared/reduction.yaml}
  - {name: extremes, from: ../shared/reduction.yaml}
  - {name: special-values, from: ../shared/reduction.yaml}
  - {name: one-special-value, from: ../shared/reduction.yaml}
  - {name: precision, from: ../shared/reduction.yaml}
  - {name: long-half-sums, from: ../shared/reduction.yaml}

  - name: any-sign
    description: Only the sum must be positive; a sum of zeros gives -inf, and a negative one NaN.
    inputs: [{values: [[-1, 2], [0, 0], [-2, 1]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[0], [-inf], [nan]]}]

  - name: small-values
    description: An epsilon inside the logarithm would outweigh these.
    shapes: [[3, 5]]
    fills: [{uniform: [1e-20, 1e-19]}]
    attrs: {axes: [-1]}

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The logarithm of an empty sum is -inf.

  - {name: no-axes, from: ../shared/reduction.yaml}
  - {name: old-opsets, from: ../shared/reduction.yaml}
  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}
  - {name: two-stages, from: reduce_sum.cases.yaml}
  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}
  - {name: one-result-from-threads, from: reduce_l1.cases.yaml}
  - {name: shared-among-threads, from: reduce_l1.cases.yaml}

  - name: round-sizes
    description: Small counts and powers of two, as the reduced length and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [2, 6, 256], [3, 64, 16], [1, 256, 4]]
    fills: [{uniform: [0.5, 1.5]}]
    attrs: {axes: [1]}

  - {name: ends-of-round-rows, from: reduce_l2.cases.yaml}

  - name: round-columns
    from: reduce_sum.cases.yaml
    tier: full
    fills: [{uniform: [0.5, 1.5]}]

  - name: round-wholes
    from: reduce_sum.cases.yaml
    fills: [{uniform: [0.5, 1.5]}]

  - name: several-large-axes
    description: Reduced and kept axes alternate, with whole vectors in them, or sizes of 1 that must stay.
    shapes: [[4, 16, 3, 8], [1, 5, 1, 32]]
    fills: [{uniform: [0.5, 1.5]}]
    axes: [[0, 2], [1, 3]]
    attrs: {keepdims: false}

  - {name: sizes-of-one, from: reduce_sum.cases.yaml}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[3, 35, 40]]
    dtypes: [float16, float64]
    fills: [{uniform: [0.5, 1.5]}]
    attrs: {axes: [1]}

  - name: long-rows-of-dtypes
    description: The other dtypes have their own loops for long rows.
    shapes: [[5, 300]]
    dtypes: [float64]
    fills: [{uniform: [0.5, 1.5]}]
    attrs: {axes: [1]}

  - name: layouts-of-whole-vectors
    from: reduce_sum.cases.yaml
    fills: [{uniform: [0.5, 1.5]}]

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[65543, 5], [1, 2, 65543]]
    fills: [{uniform: [0.5, 1.5]}]
    attrs: {axes: [1]}

  - name: past-the-partial-results
    from: reduce_sum.cases.yaml
    tier: full

  - {name: special-values-elsewhere, from: reduce_sum.cases.yaml}
  - {name: extremes-in-vectors, from: reduce_sum.cases.yaml}
  - {name: axes-of-dtypes, from: reduce_sum.cases.yaml}
  - {name: more-tails, from: reduce_sum.cases.yaml}
  - {name: every-subset-of-four, from: ../shared/reduction.yaml}
  - {name: every-dtype-and-corner, from: ../shared/reduction.yaml}
  - {name: of-nothing-in-every-dtype, from: ../shared/reduction.yaml}
  - {name: large, from: reduce_sum.cases.yaml}
  - {name: layouts, from: ../shared/reduction.yaml}

  - name: first-reduction
    from: ../shared/versions.yaml

  - name: last-opset
    from: ../shared/versions.yaml
    attrs: {axes: [-1]}
