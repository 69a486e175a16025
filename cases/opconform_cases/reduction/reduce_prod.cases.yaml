op: ReduceProd
cases:
  - name: worked
    description: Each row multiplies out.
    inputs: [{values: [[1, 2, 3], [4, -5, 0.5]]}]
    attrs: {axes: [1], keepdims: false}
    expect: [{values: [6, -10]}]

  - {name: tails, from: reduce_log_sum_exp.cases.yaml}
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
    inputs: [{shape: $size.shape}]
    attrs: {axes: $size.axes}

  - {name: every-subset, from: ../shared/reduction.yaml}
  - {name: high-rank, from: ../shared/reduction.yaml}
  - {name: dtypes, from: ../shared/reduction.yaml}
  - {name: extremes, from: ../shared/reduction.yaml}
  - {name: special-values, from: ../shared/reduction.yaml}
  - {name: one-special-value, from: ../shared/reduction.yaml}

  - name: signs
    description: Negative factors, in odd and even numbers.
    shapes: [[8, 7], [3, 18]]
    dtypes: [float32, float16]
    fills: [exact]
    attrs: {axes: [-1]}

  - name: half-products
    description: A product kept in a half type is rounded at every step.
    shapes: [[8, 257]]
    dtypes: [float16, bfloat16]
    fills: [{uniform: [0.9, 1.1]}]
    attrs: {axes: [-1]}

  - name: zeros
    description: A zero decides the product, unless an infinity makes it NaN.
    inputs: [{values: [[2, 0, 3], [0, 2, inf], [-2, inf, 3]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[0], [nan], [-inf]]}]

  - name: half-partial-products
    description: Partial products leave the range of float16, and the whole does not.
    dtypes: [float16]
    inputs: [{values: [[1024, 1024, 0.0009765625], [0.0001220703125, 0.0001220703125, 8192]]}]
    attrs: {axes: [-1]}
    expect: [{values: [[1024], [0.0001220703125]]}]

  - name: past-2-to-the-31
    description: A factor that 32 bits do not hold.
    dtypes: [int64]
    inputs: [{values: [4294967297, -3]}]
    expect: [{values: [-12884901891]}]

  - name: past-2-to-the-53
    description: A float64 product would lose the last bits.
    dtypes: [int64]
    inputs: [{values: [2147483647, 2147483647]}]
    expect: [{values: [4611686014132420609]}]

  - {name: empty-result, from: ../shared/reduction.yaml}

  - name: of-nothing
    from: ../shared/reduction.yaml
    description: The product of no elements is 1.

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
    inputs: [{shape: $size.shape}]
    attrs: {axes: $size.axes}

  - {name: unsorted-axes-dropped, from: ../shared/reduction.yaml}

  - name: one-result-from-threads
    description: The threads' partial results are combined by a step that differs from their own.
    shapes: [[259, 257]]

  - name: long-signs
    description: A long product that is taken through logarithms loses its sign.
    shapes: [[2, 4099]]
    fills: [{uniform: [-1.001, -0.999]}]
    attrs: {axes: [-1]}

  - {name: shared-among-threads, from: reduce_l2.cases.yaml}

  - name: round-sizes
    description: Small counts and powers of two, as the reduced length and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [2, 6, 256], [3, 64, 16], [1, 256, 4]]
    fills: [{uniform: [0.9, 1.1]}]
    attrs: {axes: [1]}

  - name: ends-of-round-rows
    description: Every element counts in a long row that fills its blocks.
    shapes: [[3, 2048]]
    fills: [{uniform: [-1.01, -0.99]}]
    attrs: {axes: [1]}

  - name: round-columns
    from: reduce_sum.cases.yaml
    tier: full
    fills: [{uniform: [0.99, 1.01]}]  # so that no order of 4,096 factors overflows

  - name: round-wholes
    from: reduce_sum.cases.yaml
    fills: [{uniform: [0.99, 1.01]}]  # so that no order of 4,096 factors overflows

  - name: several-large-axes
    description: Reduced and kept axes alternate, with whole vectors in them, or sizes of 1 that must stay.
    shapes: [[4, 16, 3, 8], [1, 5, 1, 32]]
    fills: [{uniform: [0.9, 1.1]}]
    axes: [[0, 2], [1, 3]]
    attrs: {keepdims: false}

  - {name: sizes-of-one, from: reduce_sum.cases.yaml}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[3, 9, 40]]
    dtypes: [float16, float64, int32]
    fills: [exact]
    attrs: {axes: [1]}

  - name: long-rows-of-dtypes
    description: The other dtypes have their own loops for long rows.
    shapes: [[5, 300]]
    dtypes: [float64]
    fills: [{uniform: [0.9, 1.1]}]
    attrs: {axes: [1]}

  - name: layouts-of-whole-vectors
    from: reduce_sum.cases.yaml
    fills: [{uniform: [0.9, 1.1]}]

  - name: past-the-grid
    description: More rows or columns than a grid has blocks, and more elements than a capped grid has threads.
    shapes: [[65543, 5], [1, 2, 65543]]
    fills: [{uniform: [0.9, 1.1]}]
    attrs: {axes: [1]}

  - name: past-the-partial-results
    from: reduce_sum.cases.yaml
    tier: full

  - {name: special-values-elsewhere, from: reduce_sum.cases.yaml}
  - {name: extremes-in-vectors, from: reduce_sum.cases.yaml}
  - {name: axes-of-dtypes, from: reduce_sum.cases.yaml}

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n]}]
    attrs: {axes: [-1]}

  - {name: every-subset-of-four, from: ../shared/reduction.yaml}
  - {name: every-dtype-and-corner, from: ../shared/reduction.yaml}
  - {name: of-nothing-in-every-dtype, from: ../shared/reduction.yaml}

  - name: large
    description: Enough work to be split among threads, whose parts must then be combined.
    tier: full
    shapes: [[2, 33, 1031]]
    axes: [[0], [1], [2], [0, 2], [1, 2], [0, 1, 2]]

  - {name: layouts, from: ../shared/reduction.yaml}

  - name: first-reduction
    from: ../shared/versions.yaml

  - name: subnormal-results
    description: The product of two normal float16 numbers can be a subnormal one, which must not become zero.
    inputs: [{shape: [1, 2, 1031], dtype: float16, fill: {normal: [0, 0.001]}}]
    attrs: {axes: [1]}
