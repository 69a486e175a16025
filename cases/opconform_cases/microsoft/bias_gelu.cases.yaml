op: BiasGelu
cases:
  - name: worked
    description: The bias runs along the last axis, and is added before the gate.
    inputs: [{values: [[0, 1], [1, 21]]}, {values: [1, -1]}]
    expect: [{values: [[0.841344746, 0], [1.954499736, 20]]}]

  - name: rows
    description: Rows around vector widths, square so that a bias along the wrong axis fits, and very many.
    inputs: [{}, {}]
    shapes: [[1], [8, 8], [2, 3, 33], [3, 4099], [65543, 2], [0, 5]]
    fills: [{normal: [0, 2]}]

  - name: dtypes-with-bias
    description: A half type may round the sum before the gate. The bias is part of the model.
    inputs: [{shape: [3, 5, 47]}, {constant: true}]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [{normal: [0, 2]}]

  - name: corners-with-bias
    description: NaN, the infinities and every magnitude.
    inputs: [{shape: [13, 19]}, {fill: uniform}]
    fills: [special, extremes]

  - name: short-bias
    description: A bias of another length must be refused, and not read past its end.
    inputs: [{shape: [2, 5]}, {shape: [4]}]
    expect: error

  - name: feed-forward
    description: The hidden layer of BERT.
    tier: full
    inputs: [{shape: [2, 128, 3072]}, {constant: true}]
    fills: [{normal: [0, 2]}]
