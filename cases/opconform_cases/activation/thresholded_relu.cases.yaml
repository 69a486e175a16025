op: ThresholdedRelu
cases:
  - name: worked
    description: An x equal to alpha becomes 0, and the next float does not.
    inputs: [{values: [-inf, -2, 0.5, 1, 1.0000001, 3]}]
    expect: [{values: [0, 0, 0, 0, 1.0000001, 3]}]

  - name: alpha
    description: A negative alpha keeps some negative numbers.
    shapes: [[2, 3, 47]]
    matrix: {alpha: [0, -1.5, 2.3]}
    attrs: {alpha: $alpha}

  - name: exhaustive
    from: ../shared/unary.yaml
    attrs: {alpha: 0.3}

  - {name: old-opsets, from: ../shared/unary.yaml}

  - name: tails
    from: ../shared/unary.yaml
    matrix: {n: [1, 17, 1031]}
    inputs: [{shape: [$n], fill: {normal: [0, 3]}}]

  - {name: shapes, from: ../shared/unary.yaml, shapes: [[], [3, 0, 2], [67, 19]], fills: [{normal: [0, 3]}]}
  - {name: dtypes, from: ../shared/unary.yaml, shapes: [[3, 5, 19]], dtypes: [bfloat16, float64], fills: [{normal: [0, 3]}]}
  - {name: round-sizes, from: ../shared/unary.yaml, shapes: [[4, 1024]], fills: [{normal: [0, 3]}]}
  - {name: past-the-grid, from: ../shared/unary.yaml, fills: [{normal: [0, 3]}]}
  - {name: layouts, from: ../shared/unary.yaml, layouts: [transposed, strided], fills: [{normal: [0, 3]}]}
  - {name: special, from: ../shared/unary.yaml, dtypes: [float32]}
  - {name: extremes, from: ../shared/unary.yaml}
  - {name: subnormal-inputs, from: ../shared/unary.yaml}
  - {name: all-tails, from: ../shared/unary.yaml}
  - {name: large, from: ../shared/unary.yaml, fills: [{normal: [0, 3]}]}
