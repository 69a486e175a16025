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
