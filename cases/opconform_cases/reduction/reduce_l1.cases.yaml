op: ReduceL1
cases:
  - name: worked
    description: The magnitudes of each row add up.
    inputs: [{values: [[1, -2, 3], [-4, -5, 0.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [6, 9.5]}]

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
  - {name: half-rounding, from: reduce_sum.cases.yaml}

  - name: past-2-to-the-53
    description: A float64 total would lose the 1.
    dtypes: [int64]
    inputs: [{values: [-9007199254740992, 1]}]
    expect: [{values: [9007199254740993]}]

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The norm of no elements is 0.

  - {name: no-axes, from: ../shared/reduction.yaml}
  - {name: old-opsets, from: ../shared/reduction.yaml}
  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}
  - {name: two-stages, from: reduce_sum.cases.yaml}
  - {name: stored-block-sums, from: reduce_sum.cases.yaml}
  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}

  - name: one-result-from-threads
    description: The threads' partial results are combined by a step that differs from their own.
    shapes: [[259, 257]]
    fills: [exact]

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    fills: [exact]
    axes: [[0], [1]]

  - name: round-sizes
    description: Small counts and powers of two, as the reduced length and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [2, 6, 256], [3, 64, 16], [1, 256, 4]]
    fills: [exact]
    attrs: {axes: [1]}

  - name: ends-of-round-rows
    description: Every element counts in a long row that fills its blocks.
    shapes: [[3, 2048]]
    fills: [exact]
    attrs: {axes: [1]}

  - name: round-columns
    from: reduce_sum.cases.yaml
    tier: full

  - {name: round-wholes, from: reduce_sum.cases.yaml}

  - name: several-large-axes
    description: Reduced and kept axes alternate, with whole vectors in them, or sizes of 1 that must stay.
    shapes: [[4, 16, 3, 8], [1, 5, 1, 32]]
    fills: [exact]
    axes: [[0, 2], [1, 3]]
    attrs: {keepdims: false}

  - {name: sizes-of-one, from: reduce_sum.cases.yaml}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[3, 35, 40]]
    dtypes: [float16, float64, int32]
    fills: [exact]
    attrs: {axes: [1]}

  - name: long-rows-of-dtypes
    description: The other dtypes have their own loops for long rows.
    shapes: [[5, 300]]
    dtypes: [float64, int64]
    fills: [exact]
    attrs: {axes: [1]}

  - {name: layouts-of-whole-vectors, from: reduce_sum.cases.yaml}

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[65543, 5], [1, 2, 65543]]
    fills: [exact]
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

  - name: million-terms
    description: A million terms, of which its companion shows one that is lost.
    tier: full
    shapes: [[1024, 1024]]
    dtypes: [bfloat16, float32]

  - {name: million-terms-in-halves, from: reduce_sum.cases.yaml}

  - name: first-reduction
    from: ../shared/versions.yaml
