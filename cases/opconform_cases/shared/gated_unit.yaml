cases:
  - name: tails
    description: Rows just below and above each vector width, whole vectors, and more than a block.
    shapes: [[3, 7], [2, 2, 17], [19, 67], [8, 64], [4135]]
    fills: [{normal: [0, 3]}]

  - name: edge-shapes
    description: A scalar, and no elements.
    shapes: [[], [2, 0]]

  - name: dtypes
    description: Half types compute in float32, where the gate of a negative input keeps its digits.
    shapes: [[5, 67]]
    dtypes: [float16, bfloat16, float64]
    fills: [{uniform: [-6, 6]}]

  - name: saturated
    description: Far from zero the gate is 0 or 1, and its exponential must not overflow into a NaN.
    dtypes: [float16, float32]
    inputs:
      - {values: [-60000, -200, -90, -20, -12, 12, 20, 90, 200, 30000]}
      - {values: [2, -2, 2, -2, 2, -2, 2, -2, 2, -2]}

  - name: only-the-gate-is-squashed
    description: The other input is passed on in full, however large or small it is.
    inputs: [{shape: [67], fill: {uniform: [0.5, 4]}}, {shape: [67], fill: extremes}]

  - name: small-results
    description: Results below the normal range of float16 are not flushed.
    dtypes: [float16]
    inputs: [{shape: [67], fill: {uniform: [1, 2]}}, {shape: [67], fill: {normal: [0, 2e-5]}}]

  - name: special-values
    description: NaN and the infinities, in each input and in both.
    shapes: [[13, 9]]
    fills: [special]

  - name: memory-layouts
    description: The inputs are often the two halves, or the odd and even columns, of one projection.
    shapes: [[5, 24]]
    layouts: [sliced, strided]

  - name: no-broadcasting
    description: The shapes must be equal. ONNX demands no error.
    advisory: true
    inputs: [{shape: [2, 4]}, {shape: [4]}]
    expect: error

  - name: every-half
    description: Every gate that a half type can hold.
    tier: full
    dtypes: [float16, bfloat16]
    inputs: [{fill: exhaustive}, {shape: [65536], fill: {uniform: [-1, 1]}}]

  - name: feed-forward
    description: The hidden layer of a real model, and more rows than a grid has blocks.
    tier: full
    shapes: [[33, 14336], [65543, 8]]
    dtypes: [float32, bfloat16]
    fills: [{normal: [0, 2]}]
