op: com.microsoft.Gelu
cases:
  - name: worked
    description: The gate is the normal distribution function, and not its approximation by tanh.
    inputs: [{values: [0, 1, -1, 2, 20]}]
    expect: [{values: [0, 0.841344746, -0.158655254, 1.954499736, 20]}]

  - name: tails
    description: Lengths around vector widths, and past the blocks of 4096 that threads share out.
    matrix: {n: [1, 8, 33, 4099, 66001]}
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - name: dtypes
    description: The other dtypes, over a vector body and a tail.
    shapes: [[3, 5, 47]]
    dtypes: [float16, bfloat16, float64]
    fills: [{normal: [0, 3]}]

  - name: shapes
    description: A scalar, nothing at all, and many rows.
    shapes: [[], [3, 0, 2], [65543, 2]]
    fills: [{normal: [0, 3]}]

  - name: corners
    description: NaN, the infinities and every magnitude.
    shapes: [[13, 19]]
    fills: [special, extremes]

  - {name: constant, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml}
