op: RandomUniform
opset: 21  # ONNX Runtime has no kernel for the version of opset 22, which only adds bfloat16
cases:
  - name: worked
    description: A distribution without width has one value. ONNX may not allow it.
    advisory: true
    attrs: {low: 2.5, high: 2.5, shape: [2]}
    expect: [{values: [2.5, 2.5]}]

  - {name: defaults, from: random_normal.cases.yaml}

  - name: parameters
    description: Both attrs, also where the width is small beside the offset, or beside 1.
    matrix: {p: [{a: -3, b: 5}, {a: 1000, b: 1001}, {a: -0.002, b: -0.001}]}
    attrs: {shape: [67, 131], low: $p.a, high: $p.b}

  - name: dtypes
    description: Each dtype may have a generator of its own.
    dtypes: [float16, float64]
    attrs: {shape: [131, 259], dtype: $dtype, low: -1, high: 3}

  - {name: seeds, from: random_normal.cases.yaml}

  - name: small
    description: Too few draws for a distribution, but each must be in range. Here a zero is not.
    matrix: {size: [[], [1], [2, 0], [19, 67], [2, 9, 8]]}
    attrs: {shape: $size, low: 100, high: 101}

  - name: later-opset
    description: Opset 22 adds bfloat16.
    opset: 22
    dtypes: [bfloat16, float32]
    attrs: {shape: [131, 259], dtype: $dtype, low: -1, high: 3}

  - {name: many, from: random_normal.cases.yaml}
