# The inputs are X, the weights and the bias of its projection, the mask, the past cache and the bias of the scores.
op: com.microsoft.Attention
attrs: {num_heads: 2}
cases:
  - name: worked
    description: Q is 0, so each token takes the mean of the values 2 x + 1 up to its own.
    inputs: [{values: [[[1], [3]]]}, {values: [[0, 1, 2]]}, {values: [0, 0, 1]}]
    attrs: {num_heads: 1, unidirectional: true}
    expect: [{values: [[[3], [5]]]}]

  - name: dtypes
    description: Every dtype, with weights that are fed or are packed ahead of time.
    matrix: {constant: [false, true]}
    inputs: [{shape: [2, 5, 7]}, {shape: [7, 36], constant: $constant}, {constant: $constant}]
    dtypes: [float16, bfloat16, float32]
    exclude: [{dtype: bfloat16, constant: false}]

  - name: no-bias
    description: The bias of the projection is optional.
    inputs: [{shape: [2, 5, 8]}, {constant: true}]
    attrs: {num_heads: 2, scale: 0.2}

  - name: narrow-values
    description: V may have a size of its own, and the default scale follows that of Q.
    matrix: {constant: [false, true]}
    inputs: [{shape: [2, 17, 5]}, {constant: $constant}, {}]
    attrs: {num_heads: 2, qkv_hidden_sizes: [16, 16, 6]}

  - name: masks
    description: A mask holds each sequence's end, its end and its start, or a flag for each key or for each pair.
    matrix:
      mask:
        - [3, 2]
        - [3, 2, 1, 0]
        - [[1, 1, 0], [0, 1, 1]]
        - [[[1, 0, 0], [0, 1, 1], [1, 0, 1]], [[0, 0, 1], [1, 1, 0], [0, 1, 0]]]
    inputs: [{shape: [2, 3, 8]}, {}, {}, {values: $mask}]

  - name: soft-mask
    description: A mask adds its filter value to the scores, along with their bias.
    inputs: [{shape: [2, 3, 8]}, {}, {}, {values: [[1, 1, 0], [0, 1, 1]]}, null, {shape: [1, 2, 3, 3]}]
    attrs: {num_heads: 2, mask_filter_value: -2}

  - name: cache
    description: One tensor holds the keys and then the values, and the diagonal starts after them.
    matrix: {step: [{tokens: 5, past: 0}, {tokens: 1, past: 6}, {tokens: 3, past: 4}]}
    inputs: [{shape: [2, $step.tokens, 8]}, {constant: true}, {constant: true}, null, {shape: [2, 2, 2, $step.past, 4]}]
    attrs: {num_heads: 2, unidirectional: true}
    outputs: 2

  - name: high-scores
    description: Scores in the hundreds overflow an exponential from which no maximum is taken.
    inputs: [{shape: [1, 70, 4], fill: {normal: [0, 10]}}, {}, {}]

  - name: special-values
    description: A NaN or an infinity spoils its own sequence alone.
    inputs: [{shape: [13, 1, 8], fill: special}, {}, {}]

  - name: tails
    description: Odd sizes, so that the input's rows and the output end in a part of a vector and of a block.
    inputs: [{shape: [3, 19, 75]}, {shape: [75, 225], fill: {normal: [0, 0.1]}}, {}]
    attrs: {num_heads: 3}

  - name: cache-of-halves
    description: The cache shows the projection alone, rounded once, and with its infinities.
    matrix: {weights: [uniform, special]}
    inputs: [{shape: [2, 5, 8]}, {fill: $weights}, {}, null, {shape: [2, 2, 2, 3, 4]}]
    dtypes: [float16]
    outputs: 2

  - name: model-size
    description: A layer of a small BERT, with padding.
    tier: full
    inputs: [{shape: [2, 128, 384]}, {fill: {normal: [0, 0.05]}, constant: true}, {constant: true}, {values: [128, 77]}]
    attrs: {num_heads: 12}

  - name: subnormal-results
    description: Tiny weights and biases make the results subnormal in float16.
    dtypes: [float16]
    inputs:
      - {shape: [2, 5, 8], fill: {normal: [0, 0.001]}}
      - {shape: [8, 24], fill: {normal: [0, 0.001]}}
      - {shape: [24], fill: {normal: [0, 0.00002]}}
    attrs: {num_heads: 2}
