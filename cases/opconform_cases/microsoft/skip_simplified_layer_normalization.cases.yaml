op: SkipSimplifiedLayerNormalization
cases:
  - name: worked
    description: The input, the skip and the bias add up to 1 and 7, whose root mean square is 5.
    inputs: [{values: [[[1, 4]]]}, {values: [[[1, 1]]]}, {values: [5, 10]}, {values: [-1, 2]}]
    expect: [{values: [[[1, 14]]]}]

  - name: with-bias
    description: The fourth input is added before the norm, whether it is fed or part of the model.
    matrix: {constant: [false, true]}
    inputs: [{shape: [2, 3, 37]}, {}, {constant: $constant}, {constant: $constant}]
    dtypes: [float16, bfloat16, float32]

  - {name: all-outputs, from: skip_layer_normalization.cases.yaml, inputs: [{shape: [2, 3, 37]}, {}, {}, {}]}
  - {name: tails, from: skip_layer_normalization.cases.yaml}
  - {name: shared-skip, from: skip_layer_normalization.cases.yaml}
  - {name: epsilon, from: skip_layer_normalization.cases.yaml}
  - {name: large-halves, from: skip_layer_normalization.cases.yaml}
  - {name: corners, from: skip_layer_normalization.cases.yaml}
  - {name: extreme-gamma, from: skip_layer_normalization.cases.yaml}
  - {name: short-gamma, from: skip_layer_normalization.cases.yaml}
  - {name: model-sizes, from: skip_layer_normalization.cases.yaml}
