op: ReduceSumSquare
cases:
  - name: worked
    description: The squares of each row add up.
    inputs: [{values: [[1, -2, 3], [-4, 0, 0.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [14, 16.25]}]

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

  - name: half-rounding
    description: With exact squares, only the rounding of the result is left, and it is to nearest.
    shapes: [[16, 521]]
    dtypes: [float16, bfloat16]
    fills: [exact]
    attrs: {axes: [-1]}

  - name: one-element
    description: An axis of size 1 leaves nothing to add, but the rest must still be done.
    inputs: [{values: [[-3], [0.5]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[9], [0.25]]}]

  - name: half-subnormals
    description: A sum below the normal range of float16 is not flushed to zero.
    dtypes: [float16]
    inputs: [{values: [0.00390625, 0.00390625]}]
    expect: [{values: [0.000030517578125]}]

  - name: past-2-to-the-31
    description: A value that only unsigned 32 bits hold, whose square still fits.
    dtypes: [int64]
    inputs: [{values: [3000000001]}]
    expect: [{values: [9000000006000000001]}]

  - name: past-2-to-the-53
    description: A float64 square would lose the last bits.
    dtypes: [int64]
    inputs: [{values: [2147483647, 2]}]
    expect: [{values: [4611686014132420613]}]

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The sum of no squares is 0.

  - {name: no-axes, from: ../shared/reduction.yaml}
  - {name: old-opsets, from: ../shared/reduction.yaml}
  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}
  - {name: two-stages, from: reduce_sum.cases.yaml}
  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}
  - {name: one-result-from-threads, from: reduce_l1.cases.yaml}
  - {name: shared-among-threads, from: reduce_l1.cases.yaml}
  - {name: round-sizes, from: reduce_l1.cases.yaml}
  - {name: ends-of-round-rows, from: reduce_l1.cases.yaml}

  - name: round-columns
    from: reduce_sum.cases.yaml
    tier: full

  - {name: round-wholes, from: reduce_sum.cases.yaml}
  - {name: several-large-axes, from: reduce_l1.cases.yaml}
  - {name: sizes-of-one, from: reduce_sum.cases.yaml}
  - {name: sizes-of-dtypes, from: reduce_l1.cases.yaml}
  - {name: long-rows-of-dtypes, from: reduce_l1.cases.yaml}
  - {name: layouts-of-whole-vectors, from: reduce_sum.cases.yaml}
  - {name: past-the-grid, from: reduce_l1.cases.yaml}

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
  - {name: million-terms, from: reduce_l1.cases.yaml}
  - {name: million-terms-in-halves, from: reduce_sum.cases.yaml}

  - name: first-reduction
    from: ../shared/versions.yaml
