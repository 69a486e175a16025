op: SimplifiedLayerNormalization
attrs: {epsilon: 1e-6}
cases:
  - name: worked
    description: The root mean square of 1 and 7 is 5, and no mean is taken off.
    inputs: [{values: [[1, 7]]}, {values: [5, 10]}]
    attrs: {epsilon: 0}
    expect: [{values: [[1, 14]]}, {values: [[0.2]]}]

  - name: dtypes
    description: Every dtype, with a scale that is fed or is part of the model.
    matrix: {constant: [false, true]}
    inputs: [{shape: [2, 3, 37]}, {constant: $constant}]
    dtypes: [float16, bfloat16, float32, float64]

  - name: axes
    description: All axes from the given one on are normalized together.
    shapes: [[3, 4, 2, 5]]
    axes: [0, 2, -3]
    attrs: {stash_type: float32, epsilon: 1e-6}
    outputs: 2

  - name: broadcast-scale
    description: The scale may be shared along some of the normalized axes.
    inputs: [{shape: [2, 3, 4]}, {shape: [3, 1]}]
    axes: [-2]

  - name: tails
    description: Rows around vector widths, the heads of a query, and more rows than a grid has blocks.
    shapes: [[3, 1], [5, 8], [1, 2, 3, 17], [2, 1031], [65543, 3], [0, 8]]

  - name: epsilon
    description: Rows so small that epsilon counts, at its default and at a model's value.
    matrix: {epsilon: [null, 1e-6]}
    inputs: [{shape: [3, 24], fill: {normal: [0, 0.003]}}, {}]
    attrs: {epsilon: $epsilon}

  - {name: large-halves, from: skip_layer_normalization.cases.yaml, inputs: [{shape: [4, 64], fill: {normal: [0, 2000]}}, {}]}
  - {name: corners, from: skip_layer_normalization.cases.yaml, inputs: [{shape: [13, 19]}, {fill: uniform}]}
  - {name: extreme-gamma, from: skip_layer_normalization.cases.yaml, inputs: [{shape: [5, 6]}, {values: [inf, -inf, 1e-5, -3e-5, 2e-5, 1]}]}
  - {name: model-sizes, from: skip_layer_normalization.cases.yaml, inputs: [{}, {constant: true}]}
