op: RandomUniformLike
opset: 21  # ONNX Runtime has no kernel for the version of opset 22, which only adds bfloat16
cases:
  - name: worked
    description: A distribution without width has one value, whatever the input holds. ONNX may not allow it.
    advisory: true
    inputs: [{values: [7, nan]}]
    attrs: {low: 2.5, high: 2.5}
    expect: [{values: [2.5, 2.5]}]

  - name: defaults
    from: random_uniform.cases.yaml
    shapes: [[3, 259, 263]]
    attrs: null

  - name: parameters
    from: random_uniform.cases.yaml
    shapes: [[67, 131]]
    attrs: {low: $p.a, high: $p.b}

  - name: dtypes
    description: The output has the input's dtype by default.
    dtypes: [float16, float64]
    shapes: [[131, 259]]
    attrs: {low: -1, high: 3}

  - {name: other-dtype, from: random_normal_like.cases.yaml}

  - name: seeds
    from: random_uniform.cases.yaml
    shapes: [[8200]]
    attrs: {seed: $seed}

  - name: small
    from: random_uniform.cases.yaml
    inputs: [{shape: $size}]
    attrs: {low: 100, high: 101}

  - name: later-opset
    from: random_uniform.cases.yaml
    opset: 22
    shapes: [[131, 259]]
    attrs: {low: -1, high: 3}

  - name: constant
    description: A constant input is no reason to draw once for all elements.
    inputs: [{shape: [4099], constant: true}]
    attrs: {low: -1, high: 3}
