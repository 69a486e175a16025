# Cases for versions that mean what the usual one does. One sample shows that each is there.
cases:
  - name: first-opsets
    description: Versions from before opset 11 mean the same, but may have kernels of their own.
    opsets: [7]
    shapes: [[3, 5, 19]]

  - name: first-reduction
    description: Versions from before opset 11 mean the same, but may have kernels of their own.
    opset: 7
    inputs: [{shape: [3, 5, 19]}]
    attrs: {axes: [0, 2], keepdims: false}

  - name: last-opset
    description: The newest version means the same, but has other dtypes and may have kernels of its own.
    opset: 29
    shapes: [[3, 5, 19]]

  - name: mean
    description: From opset 29 a scatter can average an element with its updates. Integers round down.
    opset: 29
    dtypes: [float16, bfloat16, float32, float64, int8, int32, int64, uint32]

  - name: mean-of-special
    description: A NaN, or infinities of both signs, make a mean NaN. Elements without an update stay as they are.
    opset: 29
    fills: [special]

  - name: mean-of-booleans
    description: ONNX rules it out.
    opset: 29
    dtypes: [bool]
    shapes: [[4]]
    attrs: {reduction: mean}
    advisory: true
    expect: error
