op: RandomNormal
opset: 21  # ONNX Runtime has no kernel for the version of opset 22, which only adds bfloat16
cases:
  - name: worked
    description: A distribution without width has one value. ONNX may not allow it.
    advisory: true
    attrs: {mean: 2.5, scale: 0, shape: [2]}
    expect: [{values: [2.5, 2.5]}]

  - name: defaults
    description: Enough draws to show a share that is off by 1%, and a block that repeats.
    attrs: {shape: [3, 259, 263]}

  - name: parameters
    description: Both attrs, also where the width is small beside the offset, or beside 1.
    matrix: {p: [{a: -3, b: 5}, {a: 1000, b: 0.5}, {a: 0, b: 0.001}]}
    attrs: {shape: [67, 131], mean: $p.a, scale: $p.b}

  - name: dtypes
    description: Each dtype may have a generator of its own.
    dtypes: [float16, float64]
    attrs: {shape: [131, 259], dtype: $dtype, mean: -1, scale: 3}

  - name: seeds
    description: No seed, not even 0 or one that is no whole number, may spoil the draws.
    matrix: {seed: [0, 0.5, -7, 2147483647]}
    attrs: {shape: [8200], seed: $seed}

  - name: small
    description: Too few draws for a distribution, but each must be in range. Here a zero is not.
    matrix: {size: [[], [1], [2, 0], [19, 67], [2, 9, 8]]}
    attrs: {shape: $size, mean: 100, scale: 2}

  - name: later-opset
    description: Opset 22 adds bfloat16.
    opset: 22
    dtypes: [bfloat16, float32]
    attrs: {shape: [131, 259], dtype: $dtype, mean: -1, scale: 3}

  - name: many
    description: Enough draws to be shared among threads, which may all start from the same state.
    tier: full
    attrs: {shape: [2000, 1001]}
