op: RandomNormalLike
opset: 21  # ONNX Runtime has no kernel for the version of opset 22, which only adds bfloat16
cases:
  - name: worked
    description: A distribution without width has one value, whatever the input holds. ONNX may not allow it.
    advisory: true
    inputs: [{values: [7, nan]}]
    attrs: {mean: 2.5, scale: 0}
    expect: [{values: [2.5, 2.5]}]

  - name: defaults
    from: random_normal.cases.yaml
    shapes: [[3, 259, 263]]
    attrs: null

  - name: parameters
    from: random_normal.cases.yaml
    shapes: [[67, 131]]
    attrs: {mean: $p.a, scale: $p.b}

  - name: dtypes
    description: The output has the input's dtype by default.
    dtypes: [float16, float64]
    shapes: [[131, 259]]
    attrs: {mean: -1, scale: 3}

  - name: other-dtype
    description: With `dtype`, the input may be of any type.
    dtypes: [float16, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    shapes: [[3, 5]]
    attrs: {dtype: float32}

  - name: seeds
    from: random_normal.cases.yaml
    shapes: [[8200]]
    attrs: {seed: $seed}

  - name: small
    from: random_normal.cases.yaml
    inputs: [{shape: $size}]
    attrs: {mean: 100, scale: 2}

  - name: later-opset
    from: random_normal.cases.yaml
    opset: 22
    shapes: [[131, 259]]
    attrs: {mean: -1, scale: 3}

  - name: constant
    description: A constant input is no reason to draw once for all elements.
    inputs: [{shape: [4099], constant: true}]
    attrs: {mean: -1, scale: 3}
