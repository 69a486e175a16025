op: SkipLayerNormalization
cases:
  - name: worked
    description: The input, the skip and the bias add up to 1 and 5, which have mean 3 and deviation 2.
    inputs: [{values: [[[1, 2]]]}, {values: [[[1, 1]]]}, {values: [2, 3]}, {values: [10, 20]}, {values: [-1, 2]}]
    expect: [{values: [[[8, 23]]]}]

  - name: optional-inputs
    description: Beta comes after the norm and the bias before it, and either may be left out.
    matrix: {beta: [null, {}], bias: [null, {}]}
    inputs: [{shape: [2, 3, 37]}, {}, {}, $beta, $bias]

  - name: constant-weights
    description: Weights that are part of the model are converted to float32 ahead of time.
    inputs: [{shape: [2, 3, 37]}, {}, {constant: true}, {constant: true}, {constant: true}]
    dtypes: [float16, bfloat16, float32]

  - name: all-outputs
    description: The statistics, and the sum that the next layer takes as its skip.
    inputs: [{shape: [2, 3, 37]}, {}, {}, {}, {}]
    dtypes: [float16, float32]
    outputs: 4

  - name: tails
    description: Rows around vector widths, at both ranks, and more rows than a grid has blocks.
    shapes: [[3, 2], [5, 8], [2, 2, 17], [1, 2, 1031], [65543, 3], [0, 2, 8]]
    inputs: [{}, {}, {}]

  - name: shared-skip
    description: One sequence's skip serves the whole batch, whether it is fed or constant.
    matrix: {skip: [[1, 3, 20], [3, 20]], constant: [false, true]}
    inputs: [{shape: [3, 3, 20]}, {shape: $skip, constant: $constant}, {}]
    dtypes: [float16, float32]
    exclude: [{dtype: float32, constant: true}]

  - name: epsilon
    description: Rows so small that epsilon counts, at its default and at a model's value.
    matrix: {size: [{epsilon: null, fill: {normal: [0, 1e-6]}}, {epsilon: 1e-5, fill: {normal: [0, 0.003]}}]}
    inputs: [{shape: [2, 3, 24], fill: $size.fill}, {fill: $size.fill}, {}]
    attrs: {epsilon: $size.epsilon}

  - name: offset
    description: Far from zero, the mean of the squares less the square of the mean cancels.
    inputs: [{shape: [2, 4, 32], fill: {normal: [1000, 1]}}, {}, {}]

  - name: large-halves
    description: The squares of a residual stream overflow float16, though the result does not.
    inputs: [{shape: [1, 4, 64], fill: {normal: [0, 2000]}}, {}, {}]
    dtypes: [float16]

  - name: corners
    description: A NaN or an infinity spoils its own row alone, and every magnitude is normalized.
    inputs: [{shape: [1, 13, 19]}, {fill: uniform}, {fill: uniform}]
    fills: [special, extremes]

  - name: short-gamma
    description: A gamma of another length must be refused, and not read past its end.
    inputs: [{shape: [1, 2, 8]}, {}, {shape: [4]}]
    expect: error

  - name: extreme-gamma
    description: Results may be subnormal in float16, or infinite.
    inputs: [{shape: [1, 5, 6]}, {}, {values: [inf, -inf, 1e-5, -3e-5, 2e-5, 1]}]
    dtypes: [float16]

  - name: model-sizes
    description: A prompt and one token, at the widths of real models.
    tier: full
    shapes: [[1, 128, 768], [1, 1, 4096], [2, 33, 896]]
    inputs: [{}, {}, {constant: true}]
    dtypes: [float16, float32]
    attrs: {epsilon: 1e-6}
