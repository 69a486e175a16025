op: ReduceL2
cases:
  - name: worked
    description: The length of each row.
    inputs: [{values: [[2, -3, 6], [-4, 0, 3]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [7, 5]}]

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

  - name: one-element
    description: An axis of size 1 leaves nothing to add, but the rest must still be done.
    inputs: [{values: [[-3], [0.5]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[3], [0.5]]}]

  - name: small-values
    description: An epsilon under the root would outweigh these, and would show beside zeros.
    matrix: {value: [0, 1e-7, 1e-15]}
    inputs: [{shape: [2, 5], fill: {constant: $value}}]
    attrs: {axes: [-1]}

  - name: squares-overflow
    description: The norm fits, but ONNX squares in the dtype of the input.
    dtypes: [float16]
    inputs: [{values: [300, 400]}]

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The norm of no elements is 0.

  - {name: no-axes, from: ../shared/reduction.yaml}
  - {name: old-opsets, from: ../shared/reduction.yaml}
  - {name: constant, from: ../shared/reduction.yaml}
  - {name: invalid-axes, from: ../shared/reduction.yaml}
  - {name: two-stages, from: reduce_max.cases.yaml}
  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}

  - name: one-result-from-threads
    description: The threads' partial results are combined by a step that differs from their own.
    shapes: [[259, 257]]
    fills: [spike]

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    axes: [[0], [1]]

  - {name: round-sizes, from: reduce_l1.cases.yaml}

  - name: ends-of-round-rows
    description: Every element counts in a long row that fills its blocks.
    shapes: [[3, 2048]]
    fills: [spike]
    attrs: {axes: [1]}

  - name: round-columns
    from: reduce_sum.cases.yaml
    tier: full

  - {name: round-wholes, from: reduce_sum.cases.yaml}
  - {name: several-large-axes, from: reduce_l1.cases.yaml}
  - {name: sizes-of-one, from: reduce_sum.cases.yaml}
  - {name: sizes-of-dtypes, from: reduce_l1.cases.yaml}

  - name: long-rows-of-dtypes
    description: The other dtypes have their own loops for long rows.
    shapes: [[5, 300]]
    dtypes: [float64]
    fills: [exact]
    attrs: {axes: [1]}

  - {name: layouts-of-whole-vectors, from: reduce_sum.cases.yaml}
  - {name: past-the-grid, from: reduce_l1.cases.yaml}

  - name: past-the-partial-results
    from: reduce_sum.cases.yaml
    tier: full

  - {name: special-values-elsewhere, from: reduce_sum.cases.yaml}
  - {name: extremes-in-vectors, from: reduce_sum.cases.yaml}
  - {name: axes-of-dtypes, from: reduce_sum.cases.yaml}
  - {name: more-tails, from: reduce_max.cases.yaml}
  - {name: every-subset-of-four, from: ../shared/reduction.yaml}
  - {name: every-dtype-and-corner, from: ../shared/reduction.yaml}
  - {name: of-nothing-in-every-dtype, from: ../shared/reduction.yaml}
  - {name: large, from: reduce_max.cases.yaml}
  - {name: layouts, from: ../shared/reduction.yaml}

  - name: million-terms
    description: A million terms, of which its companion shows one that is lost.
    tier: full
    shapes: [[1024, 1024]]
    dtypes: [float16, bfloat16, float32]

  - {name: million-terms-in-halves, from: reduce_sum.cases.yaml}

  - name: first-reduction
    from: ../shared/versions.yaml
