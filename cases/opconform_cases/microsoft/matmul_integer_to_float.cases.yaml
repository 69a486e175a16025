op: MatMulIntegerToFloat
cases:
  - name: worked
    description: Less their zero points, the operands are 1, 3 and 2, 4. The bias is added after the scales.
    inputs: [{values: [[3, 5]]}, {values: [[3], [5]]}, {values: 0.5}, {values: 4}, {values: 2}, {values: 1}, {values: [7]}]
    expect: [{values: [[35]]}]

  - name: weights
    description: Each pair of types, with B scaled as a whole or by column, and fed or packed ahead of time.
    matrix: {b: [uint8, int8], scales: [[], [19]], constant: [false, true]}
    dtypes: [uint8, int8]
    inputs:
      - {shape: [2, 3, 37]}
      - {shape: [37, 19], dtype: $b, constant: $constant}
      - {}
      - {shape: $scales, constant: $constant}
      - {}
      - {constant: $constant}
      - {constant: $constant}
    exclude: [{dtype: int8, b: uint8, constant: true}]

  - name: shapes
    from: dynamic_quantize_matmul.cases.yaml
    inputs: [{shape: $size.a}, {shape: $size.b}, {}, {}]

  - name: halves
    description: The scales decide the result's type.
    inputs: [{shape: [3, 16]}, {shape: [16, 9]}, {dtype: float16}, {}, {}, {}, {}]

  - name: scale-by-row
    description: The optimizer folds a scale for each row of A into the op.
    inputs: [{shape: [5, 5]}, {shape: [5, 5]}, {shape: [5, 1]}, {}, {}, {}, {}]

  - name: scale-by-column
    description: The schema says that a vector of A's scales has one for each column of A.
    inputs: [{shape: [5, 5]}, {shape: [5, 5]}, {shape: [5]}, {}]

  - name: long-sum
    description: The integer sum passes 2^24, and a lost term still shows.
    inputs: [{shape: [3, 1031]}, {shape: [1031, 5], fill: {uniform: [128, 256]}}, {}, {}]

  - name: scale-by-row-in-a-batch
    description: Each matrix of a batch has its own scales, and ends in a part of a tile.
    inputs: [{shape: [2, 11, 5]}, {shape: [5, 11]}, {shape: [2, 11, 1]}, {}]

  - name: halves-with-large-bias
    description: Where the bias outweighs the product, only the last rounding is left, and must be to the nearest.
    inputs: [{shape: [3, 2]}, {shape: [2, 67]}, {dtype: float16}, {}, {}, {}, {fill: {uniform: [100, 200]}}]

  - name: model-size
    description: A layer of a quantized BERT.
    tier: full
    matrix: {b: [uint8, int8]}
    inputs: [{shape: [1, 67, 768]}, {shape: [768, 768], dtype: $b, constant: true}, {}, {shape: [768], constant: true}, {}, {constant: true}]
