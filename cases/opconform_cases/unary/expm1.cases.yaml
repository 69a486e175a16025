op: Expm1
opset: 29
cases:
  - name: worked
    description: A tiny x is not lost against the 1, and the ends are -1 and infinity.
    inputs: [{values: [0, 1e-8, -1e-20, 1, -inf, inf, 89]}]
    expect: [{values: [0, 1e-8, -1e-20, 1.718281828, -1, inf, inf]}]

  - name: ranges
    description: Dense where a kernel changes from its series to exp, and where that overflows.
    shapes: [[2053]]
    fills: [{uniform: [-0.002, 0.002]}, {uniform: [-1, 1]}, {uniform: [80, 88.72]}]

  - name: tails
    from: ../shared/unary.yaml
    matrix: {n: [1, 17, 1031]}
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - {name: shapes, from: ../shared/unary.yaml, shapes: [[], [3, 0, 2], [2, 67, 19]], fills: [{normal: [0, 3]}]}
  - {name: dtypes, from: ../shared/unary.yaml, shapes: [[3, 5, 19]], dtypes: [float16, bfloat16, float64], fills: [{normal: [0, 3]}]}
  - {name: round-sizes, from: ../shared/unary.yaml, shapes: [[4, 1024]], fills: [{normal: [0, 3]}]}
  - {name: past-the-grid, from: ../shared/unary.yaml, fills: [{normal: [0, 3]}]}
  - {name: layouts, from: ../shared/unary.yaml, layouts: [transposed, strided], fills: [{normal: [0, 3]}]}
  - {name: special, from: ../shared/unary.yaml, dtypes: [float32]}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml, fills: [{normal: [0, 3]}]}
  - {name: exhaustive, from: ../shared/unary.yaml}
