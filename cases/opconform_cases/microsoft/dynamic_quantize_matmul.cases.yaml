op: DynamicQuantizeMatMul
cases:
  - name: worked
    description: A spans 255, so its step is 1 and it is quantized exactly. The bias is added after the scales.
    inputs: [{values: [[-100, 155, 2]]}, {values: [[4], [5], [11]], dtype: uint8}, {values: 0.5}, {values: 3}, {values: [7]}]
    expect: [{values: [[120]]}]

  - name: weights
    description: Both types of B, scaled as a whole or by column, and fed or packed ahead of time.
    matrix: {b: [uint8, int8], scales: [[], [19]], constant: [false, true]}
    inputs:
      - {shape: [2, 3, 37], fill: {uniform: [-1, 3]}}
      - {shape: [37, 19], dtype: $b, constant: $constant}
      - {shape: $scales, constant: $constant}
      - {constant: $constant}
      - {constant: $constant}

  - name: symmetric
    description: Signed weights with no zero point and no bias, as the quantizer writes them by default.
    inputs: [{shape: [5, 64]}, {shape: [64, 32], dtype: int8, constant: true}, {shape: [32], constant: true}]

  - name: shapes
    description: One row, tails of each size, a batch of weights, no rows and very many.
    matrix:
      size:
        - {a: [1, 3], b: [3, 1]}
        - {a: [9], b: [9, 8]}
        - {a: [7, 131], b: [131, 67]}
        - {a: [2, 3, 8], b: [2, 8, 5]}
        - {a: [0, 4], b: [4, 3]}
        - {a: [65543, 2], b: [2, 2]}
    inputs: [{shape: $size.a}, {shape: $size.b}, {}, {}]

  - name: ranges
    description: The range of A always holds 0, and is empty if all of A is 0.
    inputs: [{shape: [3, 16], fill: $fill}, {shape: [16, 9], fill: uniform}, {fill: uniform}, {fill: uniform}, {fill: uniform}]
    fills: [{uniform: [5, 6]}, {uniform: [-6, -5]}, {constant: 0}, extremes]

  - name: few-terms
    description: Zeros stay exact however A is quantized, so each of the few other terms of a long sum shows.
    matrix: {k: [16, 1031]}
    inputs: [{shape: [9, $k], fill: sparse}, {shape: [$k, 17]}, {}, {}]

  - name: special-bias
    description: The bias is not quantized, so its NaN and its infinities come through.
    inputs: [{shape: [2, 4]}, {shape: [4, 4]}, {}, {}, {values: [inf, 1, -inf, nan]}]

  - name: model-size
    description: A layer of a quantized BERT.
    tier: full
    matrix: {b: [uint8, int8]}
    inputs: [{shape: [1, 67, 768], fill: normal}, {shape: [768, 768], dtype: $b, constant: true}, {constant: true}, {constant: true}, {constant: true}]
