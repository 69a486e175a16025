op: Hardmax
cases:
  - name: worked
    description: A 1 at the greatest of each row; of equals, at the first.
    inputs: [{values: [[1, 3, 3], [-0.5, -5, -2]]}]
    expect: [{values: [[0, 1, 0], [1, 0, 0]]}]

  - name: tails
    description: Lengths either side of each vector width, so that a dropped tail shows.
    matrix: {n: [1, 2, 3, 7, 8, 9, 15, 16, 17, 31, 33, 63, 65, 127, 129, 257]}
    inputs: [{shape: [3, $n], fill: spike}]

  - {name: dtypes, from: softmax.cases.yaml}
  - {name: long, from: softmax.cases.yaml}
  - {name: many-rows, from: softmax.cases.yaml}

  - name: ties
    description: Equal maxima in different lanes and blocks, of which only the first is marked.
    shapes: [[16, 37], [4, 1031]]
    dtypes: [float32, float16]
    fills: [ties]

  - name: ties-in-columns
    description: The same along another axis.
    shapes: [[7, 19]]
    fills: [ties]
    attrs: {axis: 0}

  - name: all-negative
    description: A maximum that starts at 0 is never replaced.
    shapes: [[5, 19]]
    fills: [{uniform: [-100, -1]}]

  - name: extremes
    description: Values that a narrower type would overflow, or flush to zero.
    shapes: [[37, 5]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [extremes]

  - name: close-halves
    description: Neighbours that are equal as bfloat16.
    dtypes: [float16]
    inputs: [{values: [1, 1.001]}]
    expect: [{values: [0, 1]}]

  - name: close-floats
    description: Neighbours that are equal in a half type.
    inputs: [{values: [1, 1.0000001]}]
    expect: [{values: [0, 1]}]

  - name: close-doubles
    description: Neighbours that are equal as float32.
    dtypes: [float64]
    inputs: [{values: [1, 1.000000000001]}]
    expect: [{values: [0, 1]}]

  - name: tie-across-vectors
    description: Two equal maxima, the later of which is in a lower lane.
    inputs:
      - values: [0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]

  - {name: special-values, from: softmax.cases.yaml}
  - {name: special-values-in-columns, from: softmax.cases.yaml}
  - {name: every-axis, from: softmax.cases.yaml}
  - {name: default-axis, from: softmax.cases.yaml}
  - {name: high-rank, from: softmax.cases.yaml}
  - {name: columns, from: softmax.cases.yaml}
  - {name: vector, from: softmax.cases.yaml}
  - {name: empty, from: softmax.cases.yaml}
  - {name: constant, from: softmax.cases.yaml}
  - {name: axis-out-of-range, from: softmax.cases.yaml}

  - name: tied-zeros
    description: Zeros of both signs tie, though a key made from their bits orders them.
    dtypes: [float32, float16]
    inputs: [{values: [[-1, -0.0, 0, -0.0], [-1, 0, -0.0, 0]]}]

  - {name: row-past-shared-memory, from: softmax.cases.yaml}
  - {name: shared-among-threads, from: ../layout/concat.cases.yaml}

  - name: round-sizes
    description: Small counts and powers of two, as the length of the axis and as the sizes before and after it.
    shapes: [[1024, 4], [96, 12], [32, 32], [20, 128], [12, 512], [4, 4096], [2, 6, 256], [3, 64, 16]]
    fills: [{uniform: [-100, -1]}]
    attrs: {axis: 1}

  - name: few-ties
    description: The dtype has 128 values in this range, so equal maxima lie in a few lanes and blocks, anywhere.
    shapes: [[64, 128], [16, 2048], [2, 300, 35]]
    fills: [{uniform: [8388608, 8388736]}]
    attrs: {axis: 1}

  - {name: past-the-grid, from: ../unary/asin.cases.yaml}

  - name: more-tails
    description: The lengths that the quick tier leaves out, in the other float types too.
    tier: full
    matrix: {n: [4, 5, 31, 32, 64, 127, 128, 255, 256, 521, 2053]}
    dtypes: [float16, bfloat16, float32, float64]
    inputs: [{shape: [3, $n], fill: spike}]

  - {name: every-dtype-and-axis, from: softmax.cases.yaml}
  - {name: vocabulary, from: softmax.cases.yaml}
  - {name: layouts, from: softmax.cases.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
