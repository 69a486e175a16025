# The inputs are Q, K, V, the bias of their projection, the mask, the bias of the scores and the two past caches.
op: MultiHeadAttention
attrs: {num_heads: 2}
cases:
  - name: worked
    description: The first head's scores are equal, and the second's differ so much that one key takes all the weight.
    inputs: [{values: [[[0, 100]]]}, {values: [[[1, 1], [2, 2]]]}, {values: [[[2, 10], [4, 20]]]}]
    expect: [{values: [[[3, 20]]]}]

  - name: cross
    description: Keys of another length and values of another size, in every dtype.
    inputs: [{shape: [2, 5, 24]}, {shape: [2, 19, 24]}, {shape: [2, 19, 15]}]
    attrs: {num_heads: 3}
    dtypes: [float16, bfloat16, float32]

  - name: projection-bias
    description: One vector holds the biases of Q, K and V, and the present caches include them.
    matrix: {bias: [{}, {constant: true}]}
    inputs: [{shape: [2, 5, 16]}, {}, {}, $bias]
    attrs: {num_heads: 2, scale: 0.7}
    outputs: 3

  - name: many-heads
    description: Where Q, K and V have one size, a wrong number of heads still gives a result.
    inputs: [{shape: [2, 3, 24]}, {}, {}]
    attrs: {num_heads: 6}

  - name: narrow-values
    description: V's share of the bias is shorter than the others.
    inputs: [{shape: [2, 3, 16]}, {shape: [2, 7, 16]}, {shape: [2, 7, 6]}, {}]

  - name: masks
    description: A mask holds each sequence's length, or a flag for each key, or for each pair.
    matrix:
      mask:
        - [4, 2]
        - [[1, 1, 1, 0], [0, 1, 0, 1]]
        - [[[1, 0, 0, 1], [0, 1, 1, 1]], [[0, 0, 1, 0], [1, 1, 0, 0]]]
      filter: [null, -2]
    inputs: [{shape: [2, 2, 16]}, {shape: [2, 4, 16]}, {}, null, {values: $mask}]
    attrs: {num_heads: 2, mask_filter_value: $filter}

  - name: score-bias
    description: The bias is not scaled, and may be shared by the batch, by the heads or by both.
    matrix: {bias: [[2, 2, 3, 5], [1, 2, 3, 5], [2, 1, 3, 5], [1, 1, 3, 5]]}
    inputs: [{shape: [2, 3, 16]}, {shape: [2, 5, 16]}, {}, null, null, {shape: $bias}]

  - name: causal
    description: The diagonal starts after the cache, for a prompt, a token and a later prompt.
    matrix: {step: [{tokens: 5, past: 0}, {tokens: 1, past: 6}, {tokens: 3, past: 4}]}
    inputs: [{shape: [2, $step.tokens, 16]}, {}, {}, {}, null, null, {shape: [2, 2, $step.past, 8]}, {}]
    attrs: {num_heads: 2, unidirectional: true}
    outputs: 3

  - name: left-padding
    description: The causal mask, a mask of padding and a bias together. A padded token sees no key, and must stay finite.
    inputs: [{shape: [2, 4, 16]}, {}, {}, null, {values: [[0, 0, 1, 1], [1, 1, 1, 1]]}, {shape: [1, 2, 4, 4]}]
    attrs: {num_heads: 2, unidirectional: true}

  - name: cached-keys
    description: Cross attention takes keys and values that are already split into heads.
    inputs: [{shape: [2, 3, 16]}, {shape: [2, 2, 7, 8]}, {}]

  - name: past-without-present
    description: The present caches are optional outputs, and the past must count without them.
    inputs: [{shape: [1, 2, 8]}, {}, {}, null, null, null, {shape: [1, 1, 3, 8]}, {}]
    attrs: {num_heads: 1}

  - name: packed
    description: Each head holds its Q, K and V side by side, or its K and V.
    matrix: {form: [{q: [2, 3, 2, 3, 8], k: null}, {q: [2, 3, 16], k: {shape: [2, 5, 2, 2, 8]}}]}
    inputs: [{shape: $form.q}, $form.k]

  - name: high-scores
    description: Scores in the hundreds overflow an exponential from which no maximum is taken.
    inputs: [{shape: [1, 70, 16], fill: {normal: [0, 200]}}, {}, {}]

  - name: long-keys
    description: The keys take several blocks, with a tail.
    inputs: [{shape: [1, 3, 16], fill: {normal: [0, 3]}}, {shape: [1, 1031, 16]}, {}]

  - name: special-values
    description: A NaN or an infinity in a query spoils that token alone.
    inputs: [{shape: [1, 13, 16], fill: special}, {}, {}]

  - name: uneven-heads
    description: The heads must divide the hidden size.
    inputs: [{shape: [1, 2, 7]}, {}, {}]
    expect: error

  - name: tails
    description: An odd head size, so that rows end in a part of a vector and of a tile.
    inputs: [{shape: [1, 19, 75]}, {}, {}]
    attrs: {num_heads: 3}

  - name: cache-of-halves
    description: The cache shows the sum with the bias alone, rounded once, with its infinities and its subnormals.
    inputs: [{shape: [1, 13, 16], fill: uniform}, {fill: uniform}, {}, {fill: {normal: [0, 1e-5]}}]
    fills: [special, {normal: [0, 1e-4]}]
    dtypes: [float16]
    outputs: 3

  - name: model-sizes
    description: An encoder's and a decoder's self attention, in blocks that threads share out.
    tier: full
    matrix: {causal: [false, true]}
    inputs: [{shape: [2, 300, 384], fill: normal}, {}, {}]
    attrs: {num_heads: 6, unidirectional: $causal}
