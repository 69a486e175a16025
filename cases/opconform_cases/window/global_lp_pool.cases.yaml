op: GlobalLpPool
cases:
  - name: worked
    description: The default is the Euclidean norm of each plane.
    inputs: [{values: [[[[3, -4]], [[-5, 12]]]]}]
    expect: [{values: [[[[5]], [[13]]]]}]

  - name: planes
    description: One element, tails after whole vectors, many channels, a long sum, and one to three spatial axes.
    shapes: [[2, 3, 1, 1], [2, 3, 67], [2, 67, 7, 7], [3, 347, 2], [1, 2, 8, 8], [1, 2, 33, 35], [2, 2, 3, 4, 5]]

  - name: powers
    description: An odd p needs the magnitudes.
    shapes: [[2, 3, 5, 7]]
    matrix: {p: [1, 2, 3, 6]}
    attrs: {p: $p}

  - name: dtypes
    description: Every dtype, up to the edge of what fits. Half types sum in float32.
    shapes: [[2, 3, 5, 7]]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [uniform, extremes]

  - name: special-values
    description: NaN or an infinity reaches its own plane alone.
    shapes: [[1, 13, 19]]
    fills: [special]

  - name: empty
    description: No images.
    shapes: [[0, 3, 2, 2]]

  - {name: first-opsets, from: ../shared/versions.yaml}
