op: com.microsoft.RotaryEmbedding
attrs: {interleaved: false}
cases:
  - name: worked
    description: The pair 1, 3 turns by a right angle and the pair 2, 4 stays, from the caches' second row.
    attrs: {}
    inputs: [{values: [[[1, 2, 3, 4]]]}, {values: [[1]]}, {values: [[1, 1], [0, 1]]}, {values: [[0, 0], [1, 0]]}]
    expect: [{values: [[[-3, 2, 1, 4]]]}]

  - name: dtypes
    description: Every dtype and both pairings. At rank 3, the caches' width tells the head size.
    matrix: {interleaved: [false, true]}
    inputs: [{shape: [2, 5, 114]}, {}, {shape: [11, 19], constant: true}, {constant: true}]
    attrs: {interleaved: $interleaved}
    dtypes: [float16, bfloat16, float32]

  - name: offset
    description: A single position is that of the first token, and the others count on from it.
    shapes: [[2, 4, 16], [2, 3, 4, 8]]
    inputs: [{}, {values: [5]}, {shape: [9, 4]}, {}]

  - name: partial
    description: Only the first elements of each head turn, and the pairs are formed among those.
    matrix: {interleaved: [false, true]}
    shapes: [[2, 4, 60], [2, 3, 4, 20]]
    inputs: [{}, {}, {shape: [7, 3]}, {}]
    attrs: {num_heads: 3, rotary_embedding_dim: 6, interleaved: $interleaved}

  - name: tails
    description: Half sizes either side of each vector width.
    matrix: {half: [1, 8, 17, 67], interleaved: [false, true]}
    inputs: [{shape: [1, 2, 3, $half * 2]}, {}, {shape: [5, $half]}, {}]
    attrs: {interleaved: $interleaved, scale: 1}

  - name: packed
    description: A ragged batch is one long sequence, which may have more tokens than the caches have rows.
    matrix: {tokens: [7, 65543]}
    inputs: [{shape: [1, $tokens, 2]}, {}, {shape: [3, 1]}, {}]
    attrs: {is_packed_batching: true, interleaved: false}

  - name: corners
    description: NaN and the infinities reach their own pairs alone, and every magnitude turns.
    inputs: [{shape: [1, 13, 20]}, {fill: uniform}, {shape: [13, 10], fill: uniform}, {fill: uniform}]
    fills: [special, extremes]

  - name: position-past-the-cache
    description: A position that has no row must be refused, and not read.
    inputs: [{shape: [1, 2, 4]}, {values: [[0, 3]]}, {shape: [3, 2]}, {}]
    expect: error

  - name: no-tokens
    description: An empty sequence gives an empty result.
    inputs: [{shape: [2, 0, 8]}, {}, {shape: [3, 4]}, {}]

  - name: small-halves
    description: Results may be subnormal in float16.
    inputs: [{shape: [1, 3, 16], fill: {normal: [0, 3e-5]}}, {}, {shape: [3, 8]}, {}]
    dtypes: [float16]

  - name: model-size
    description: The queries of a prompt, far into a long context.
    tier: full
    inputs: [{shape: [1, 67, 4096]}, {}, {shape: [8192, 64]}, {}]
    dtypes: [float16, float32]
