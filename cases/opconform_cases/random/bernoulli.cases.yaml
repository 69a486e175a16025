op: Bernoulli
opset: 21  # ONNX Runtime has no kernel for the version of opset 22, which only adds bfloat16
cases:
  - name: worked
    description: The input is the probability of a 1.
    inputs: [{values: [0, 1, 1, 0]}]
    expect: [{values: [0, 1, 1, 0]}]

  - name: one-probability
    description: Enough draws to show a share that is off by 1.5%, and a block that repeats.
    matrix: {p: [0.1, 0.5, 0.97]}
    inputs: [{shape: [3, 131, 263], fill: {constant: $p}}]

  - name: own-probabilities
    description: Each element has its own probability, in each dtype.
    dtypes: [float16, float32, float64]
    shapes: [[131, 259]]

  - name: certain
    description: Probabilities of 0 and 1 show an element that is misplaced, at any shape.
    shapes: [[2, 19, 67], [33, 136], [], [2, 0]]
    fills: [sparse]

  - name: always
    description: A probability of 1 shows any element that is not written.
    inputs: [{shape: [19, 67], fill: {constant: 1}}]

  - name: output-dtypes
    description: The output may have another dtype. A seed must not spoil the draws.
    matrix: {to: [bool, uint8, int64, float64]}
    shapes: [[4099]]
    attrs: {dtype: $to, seed: 3}

  - name: later-opset
    description: Opset 22 adds bfloat16.
    opset: 22
    dtypes: [bfloat16, float32]
    shapes: [[131, 259]]

  - name: constant
    description: A constant input is no reason to draw once for all elements.
    inputs: [{shape: [4099], fill: {constant: 0.3}, constant: true}]
