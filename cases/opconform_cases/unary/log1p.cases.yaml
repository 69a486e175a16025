op: Log1p
opset: 29
cases:
  - name: worked
    description: A tiny x is not lost against the 1. The domain ends at -1.
    inputs: [{values: [0, 1e-8, -1e-20, 1, -1, -2, inf]}]
    expect: [{values: [0, 1e-8, -1e-20, 0.693147181, -inf, nan, inf]}]

  - name: ranges
    description: Dense where a kernel changes from its series to log, and near the pole.
    shapes: [[2053]]
    fills: [{uniform: [-0.002, 0.002]}, {uniform: [-1, 1]}, {uniform: [-1, -0.999]}]

  - name: tails
    from: ../shared/unary.yaml
    matrix: {n: [1, 17, 1031]}
    inputs: [{shape: [$n], fill: {uniform: [-0.9, 5]}}]

  - {name: shapes, from: ../shared/unary.yaml, shapes: [[], [3, 0, 2], [2, 67, 19]], fills: [{uniform: [-0.9, 5]}]}
  - {name: dtypes, from: ../shared/unary.yaml, shapes: [[3, 5, 19]], dtypes: [float16, bfloat16, float64], fills: [{uniform: [-0.9, 5]}]}
  - {name: round-sizes, from: ../shared/unary.yaml, shapes: [[4, 1024]], fills: [{uniform: [-0.9, 5]}]}
  - {name: past-the-grid, from: ../shared/unary.yaml, fills: [{uniform: [-0.9, 5]}]}
  - {name: layouts, from: ../shared/unary.yaml, layouts: [transposed, strided], fills: [{uniform: [-0.9, 5]}]}
  - {name: special, from: ../shared/unary.yaml, dtypes: [float32]}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml, fills: [{uniform: [-0.9, 5]}]}
  - {name: exhaustive, from: ../shared/unary.yaml}
