op: Multinomial
opset: 21  # ONNX Runtime has no kernel for the version of opset 22, which only adds bfloat16
cases:
  - name: worked
    description: The input holds logarithms, so only the class that is not -inf is drawn.
    inputs: [{values: [[-inf, 0, -inf], [-inf, -inf, -5]]}]
    attrs: {sample_size: 2}
    expect: [{values: [[1, 1], [2, 2]]}]

  - name: few-classes
    description: Many draws from rows that differ, and are not normalized.
    dtypes: [float16, float32, float64]
    inputs: [{values: [[0, 1, 2], [3, -1, 2.5], [-2, -2, -4]]}]
    attrs: {sample_size: 20011}

  - name: many-rows
    description: By default each row is drawn from once. The rows must not share a draw.
    inputs: [{shape: [8200, 5], fill: {normal: [0, 2]}}]

  - name: many-classes
    description: As many classes as a small vocabulary has.
    inputs: [{shape: [2, 4099], fill: {normal: [0, 3]}}]
    attrs: {sample_size: 8200, dtype: int64, seed: 5}

  - name: one-likely-class
    description: Each row has one class that outweighs the rest, anywhere up to the last of a tail.
    matrix: {n: [7, 67]}
    inputs: [{shape: [259, $n], fill: {normal: [0, 100]}}]
    attrs: {sample_size: 67}

  - name: far-from-zero
    description: A kernel must subtract each row's maximum, or its weights overflow or vanish.
    inputs: [{values: [[1000, 1001, 999], [-1000, -1001, -999]]}]
    attrs: {sample_size: 4099}

  - name: edges
    description: One class, and no rows.
    shapes: [[3, 1], [0, 4]]
    attrs: {sample_size: 3}

  - name: later-opset
    description: Opset 22 adds bfloat16.
    opset: 22
    dtypes: [bfloat16, float32]
    shapes: [[2, 4]]
    attrs: {sample_size: 8200}
