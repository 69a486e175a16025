op: Det
cases:
  - name: worked
    description: A matrix gives a scalar. A swap of rows changes the sign.
    inputs: [{values: [[1, 2], [3, 4]]}]
    expect: [{values: -2}]

  - name: sizes
    description: Kernels have formulas for the smallest sizes, and factorize the rest in blocks.
    matrix: {n: [1, 2, 3, 4, 5, 8, 9, 17, 33]}
    inputs: [{shape: [5, $n, $n]}]

  - name: batches
    description: Batches of batches, in whole vectors and with tails.
    shapes: [[2, 19, 67, 2, 2], [8, 3, 3], [4135, 2, 2]]

  - name: needs-pivoting
    description: The first pivot is zero, or so small that dividing by it loses the rest of the matrix.
    matrix: {corner: [0, 1e-12]}
    inputs:
      - values: [[$corner, 1, 2, 1, 3], [3, 1, 4, 1, 5], [2, 7, 1, 8, 2], [1, 4, 1, 4, 2], [1, 7, 3, 2, 0]]

  - name: permutations
    description: A cycle of three rows is two swaps, and one of four is three.
    inputs:
      - values:
          - [[0, 2, 0, 0], [0, 0, 3, 0], [5, 0, 0, 0], [0, 0, 0, 7]]
          - [[0, 2, 0, 0], [0, 0, 3, 0], [0, 0, 0, 5], [7, 0, 0, 0]]

  - name: singular
    description: A column of zeros, equal rows, and rank one. No pivot of 0 may be divided by.
    inputs:
      - values:
          - [[0, 1, 2], [0, 3, 4], [0, 5, 7]]
          - [[1, 2, 3], [4, 5, 7], [1, 2, 3]]
          - [[1, 2, 3], [2, 4, 6], [3, 6, 9]]
          - [[0, 0, 0], [0, 0, 0], [0, 0, 0]]

  - name: scaled-rows
    description: A tiny pivot is no sign of a singular matrix.
    inputs: [{values: [[1e9, 2e9, -1e9], [3, -1, 2], [2e-9, 1e-9, 4e-9]]}]

  - name: small-integers
    description: Pivots tie, and many matrices are singular.
    shapes: [[67, 3, 3], [67, 6, 6]]
    fills: [sparse, exact]

  - name: dtypes
    description: Half types are factorized in float32.
    shapes: [[9, 5, 5]]
    dtypes: [float16, bfloat16, float64]

  - name: edges-of-float16
    description: A subnormal result is not flushed, and one that is too large is infinite.
    dtypes: [float16]
    inputs: [{values: [[[0.004, 0.001], [0.002, 0.007]], [[300, 1], [1, 300]]]}]

  - name: nan
    description: A NaN spoils only its own matrix.
    inputs: [{values: [[[1, 2], [3, nan]], [[1, 2], [3, 5]]]}]

  - name: empty
    description: No matrices give no results, and a matrix without rows has the determinant 1.
    shapes: [[0, 3, 3], [2, 0, 0]]

  - name: not-square
    description: ONNX demands no error.
    advisory: true
    shapes: [[2, 3]]
    expect: error

  - name: larger
    description: Whole blocks, scaled so that the result fits. This is the first version.
    tier: full
    opset: 11
    dtypes: [float32, float64]
    matrix: {n: [48, 64]}
    inputs: [{shape: [9, $n, $n], fill: {normal: [0, 0.2]}}]

  - name: past-a-block
    description: The last rows and columns lie past a block of 64.
    inputs: [{shape: [3, 67, 67], fill: {normal: [0, 0.2]}}]
