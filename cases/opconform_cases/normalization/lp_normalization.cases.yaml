op: LpNormalization
cases:
  - name: worked
    description: Each row is divided by its length.
    inputs: [{values: [[3, -4], [0, 2]]}]
    expect: [{values: [[0.6, -0.8], [0, 1]]}]

  - name: worked-l1
    description: Each column is divided by the sum of its magnitudes.
    inputs: [{values: [[1, -4], [-3, 1]]}]
    attrs: {p: 1, axis: 0}
    expect: [{values: [[0.25, -0.8], [-0.75, 0.2]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 33, 63, 65, 129, 257]}
    inputs: [{shape: [3, $n]}]

  - name: long
    description: Primes past likely block sizes, with one element that decides the norm.
    shapes: [[3, 1031], [3, 4099]]
    fills: [spike]
    matrix: {p: [1, 2]}
    attrs: &p {p: $p}

  - name: long-half-sums
    description: A total kept in a half type stops growing long before the end.
    shapes: [[2, 4099]]
    dtypes: [float16, bfloat16]

  - name: dtypes
    description: Every dtype, with ordinary values and with those at the edge of what fits.
    shapes: [[8, 19]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]
    matrix: {p: [1, 2]}
    attrs: *p

  - name: every-axis
    description: Each axis has its own strides.
    shapes: [[2, 3, 19]]
    axes: [0, -2, 2]
    matrix: {p: [1, 2]}
    attrs: *p

  - name: ranks
    description: A single row, more rows than one tile holds, and a high rank.
    shapes: [[19], [67, 64], [67, 67], [2, 1, 3, 2, 1, 5]]

  - name: zero-norm
    description: A row of zeros stays zeros, and is not 0 / 0.
    inputs: [{values: [[0, 0], [0, -5]]}]
    matrix: {p: [1, 2]}
    attrs: *p
    expect: [{values: [[0, 0], [0, -1]]}]

  - name: small-values
    description: An epsilon beside the norm would outweigh these.
    matrix: {spread: [1e-4, 1e-15]}
    inputs: [{shape: [3, 7], fill: {normal: [0, $spread]}}]

  - name: small-value-worked
    description: However short a vector is, the result has length 1.
    inputs: [{values: [0.0001, 0]}]
    expect: [{values: [1, 0]}]

  - name: special-values
    description: A NaN spreads along its row; an infinity makes the rest of it 0.
    shapes: [[13, 19]]
    fills: [special]
    matrix: {p: [1, 2]}
    attrs: *p

  - name: empty
    description: A zero along the axis, and across it.
    shapes: [[0, 3], [2, 0]]

  - name: old-opsets
    description: Opset 22 added only bfloat16.
    shapes: [[3, 5]]
    opsets: [11, 18]

  - name: constant
    description: A runtime may fold a constant input with other code than its kernel.
    inputs: [{shape: [3, 5], constant: true}]

  - {name: axis-out-of-range, from: softmax.cases.yaml}
  - {name: row-past-shared-memory, from: softmax.cases.yaml}
  - {name: shared-among-threads, from: ../layout/concat.cases.yaml}

  - name: round-sizes
    description: Small counts and powers of two, as the length of the axis and as the sizes before and after it.
    shapes: [[1024, 4], [32, 32], [12, 512], [2, 6, 256], [3, 64, 16], [3, 1, 8]]
    fills: [exact]
    matrix: {p: [1, 2]}
    attrs: {axis: 1, p: $p}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    shapes: [[3, 264], [2, 9, 40]]
    dtypes: [float16, float64]
    attrs: {axis: 1}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    fills: [exact]

  - name: more-tails
    description: The lengths that the quick tier leaves out, for both norms.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053], p: [1, 2]}
    dtypes: [float32, float16, bfloat16]
    inputs: [{shape: [3, $n]}]
    attrs: *p

  - {name: layouts, from: softmax.cases.yaml}
