op: MeanVarianceNormalization
cases:
  - name: worked
    description: The mean is 2 and the deviation 1, without Bessel's correction.
    opsets: [9, 13, 29]
    inputs: [{shape: [2, 1, 1, 2], values: [1, 3, 3, 1]}]
    expect: [{shape: [2, 1, 1, 2], values: [-1, 1, 1, -1]}]

  - name: channels
    description: By default each channel is normalized over the batch and the image.
    shapes: [[2, 3, 5, 7], [1, 67, 4, 8], [3, 4, 19, 23]]
    fills: [{normal: [1, 2]}]

  - name: axes
    description: Inner, outer, scattered and negative axes, in any order.
    shapes: [[3, 4, 5, 19]]
    axes: [[-1], [0], [2], [1, 2, 3], [3, 1], [0, -2]]

  - name: other-ranks
    description: Only the default axes need an image.
    shapes: [[67], [5, 33]]
    attrs: {axes: [-1]}

  - name: dtypes
    description: From opset 29, half types compute in float32.
    opsets: [13, 29]
    shapes: [[2, 3, 4, 5]]
    dtypes: [float16, bfloat16, float64]

  - name: tiny-spread
    description: Epsilon is added after the root, and counts only when the deviation is as small.
    opsets: [13, 29]
    shapes: [[2, 3, 4, 5]]
    fills: [{normal: [0, 2e-9]}]

  - name: epsilon
    description: Opset 29 makes it an attribute, and says that no axes mean all.
    opset: 29
    shapes: [[2, 3, 4, 5]]
    matrix: {along: [null, []]}
    attrs: {epsilon: 0.25, axes: $along}

  - name: far-from-zero
    description: Opset 29 squares the deviations, so a large mean must not cancel the variance.
    opset: 29
    shapes: [[5, 16]]
    fills: [{normal: [3000, 1]}]
    attrs: {axes: [1]}

  - name: special-values
    description: NaN or an infinity spoils its own row alone.
    shapes: [[13, 19]]
    fills: [special]
    attrs: {axes: [1]}

  - name: empty
    description: No channels.
    shapes: [[2, 0, 3, 3]]

  - name: images
    description: The sizes of a real feature map.
    tier: full
    shapes: [[2, 16, 28, 28]]
