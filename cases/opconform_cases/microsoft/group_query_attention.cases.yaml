# The inputs are Q, K, V, the two past caches, seqlens_k, total_sequence_length, the cosines, the sines, the positions,
# the bias and the sinks. Lengths that are left as {} say that the past cache is full, or that there is none.
op: GroupQueryAttention
outputs: 3
cases:
  - name: worked
    description: All scores are 0, so the token takes the mean of one cached value and its own. The cache's last row is not valid.
    inputs:
      - {shape: [1, 1, 8], values: 0}
      - {shape: [1, 1, 8], values: 1}
      - {shape: [1, 1, 8], values: 6}
      - {shape: [1, 1, 2, 8], values: 1}
      - {values: [[[[2, 2, 2, 2, 2, 2, 2, 2], [9, 9, 9, 9, 9, 9, 9, 9]]]]}
      - {values: [1]}
      - {values: 2}
    attrs: {num_heads: 1, kv_num_heads: 1}
    expect:
      - {shape: [1, 1, 8], values: 4}
      - {shape: [1, 1, 2, 8], values: 1}
      - {values: [[[[2, 2, 2, 2, 2, 2, 2, 2], [6, 6, 6, 6, 6, 6, 6, 6]]]]}

  - name: prompt
    description: Each token sees those up to itself, and neighbouring heads of Q share one of K and V.
    inputs: [{shape: [2, 5, 96]}, {}, {}, null, null, {}, {}]
    attrs: {num_heads: 6, kv_num_heads: 2}
    dtypes: [float16, bfloat16, float32]

  - name: decode
    description: One token is added to a full cache, which grows.
    inputs: [{shape: [2, 1, 96]}, {}, {}, {shape: [2, 2, 18, 24]}, {}, {}, {}]
    attrs: {num_heads: 4, kv_num_heads: 2, scale: 0.7}
    dtypes: [float16, float32]

  - name: ragged-decode
    description: In a buffer that is longer than any sequence, each has its own length, place and position.
    inputs: [{shape: [3, 1, 64]}, {}, {}, {shape: [3, 2, 12, 16]}, {}, {values: [3, 8, 0]}, {values: 9}, {}, {}]
    attrs: {num_heads: 4, kv_num_heads: 2, do_rotary: true}
    dtypes: [float16, float32]

  - name: stale-cache
    description: Rows past a sequence's length may hold anything, even NaN, and must not count.
    inputs:
      - {shape: [2, 1, 16]}
      - {}
      - {}
      - &stale
        values: [[[&row [1, 0, -1, 2, 0, 1, 0, -2], &junk [nan, inf, nan, 1e4, nan, nan, -inf, nan], *junk, *junk]], [[*row, *row, *junk, *junk]]]
      - *stale
      - {values: [1, 2]}
      - {values: 3}
    attrs: {num_heads: 2, kv_num_heads: 1}
    dtypes: [float16, float32]

  - name: padded-prompt
    description: Shorter prompts are padded on the right, into an empty cache or into a buffer.
    matrix: {rows: [0, 9]}
    inputs: [{shape: [3, 6, 32]}, {}, {}, {shape: [3, 1, $rows, 16]}, {}, {values: [5, 0, 3]}, {values: 6}]
    attrs: {num_heads: 2, kv_num_heads: 1}

  - name: later-prompt
    description: Several tokens follow a cache, so the diagonal and the positions start after it.
    matrix: {total: [6, 11]}
    inputs: [{shape: [1, 4, 32]}, {}, {}, {shape: [1, 2, 7, 16]}, {}, {}, {values: $total}, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 2, do_rotary: true}

  - name: packed
    description: Q, K and V come side by side in one tensor, and V must not be turned with the others.
    matrix: {step: [{tokens: 5, past: 0}, {tokens: 1, past: 6}], interleaved: [false, true]}
    inputs: [{shape: [2, $step.tokens, 128]}, null, null, {shape: [2, 2, $step.past, 16]}, {}, {}, {}, {constant: true}, {constant: true}]
    attrs: {num_heads: 4, kv_num_heads: 2, do_rotary: true, rotary_interleaved: $interleaved}

  - name: packed-without-cache
    description: Only the two numbers of heads tell where Q ends, and how large a head is.
    inputs: [{shape: [1, 3, 96]}, null, null, null, null, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 2}

  - name: partial-rotary
    description: Narrow caches turn only the first elements of each head.
    inputs: [{shape: [1, 5, 96]}, {}, {}, null, null, {}, {}, {shape: [9, 8]}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1, do_rotary: true}
    dtypes: [float16, float32]

  - name: positions
    description: Given positions replace the counted ones. Of a first prompt's, only the first is used.
    matrix: {step: [{tokens: 3, past: 0, at: [[4, 5, 6], [4, 5, 6]]}, {tokens: 1, past: 3, at: [[7], [1]]}]}
    inputs: [{shape: [2, $step.tokens, 32]}, {}, {}, {shape: [2, 1, $step.past, 16]}, {}, {}, {}, {shape: [9, 8]}, {}, {values: $step.at}]
    attrs: {num_heads: 2, kv_num_heads: 1, do_rotary: true}

  - name: window
    description: A token sees the last keys of the window's size, its own among them.
    matrix: {step: [{tokens: 9, past: 0}, {tokens: 1, past: 8}, {tokens: 3, past: 3}]}
    inputs: [{shape: [1, $step.tokens, 16]}, {}, {}, {shape: [1, 1, $step.past, 8]}, {}, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1, local_window_size: 4}

  - name: softcap
    description: Large scores are capped after the scale.
    inputs: [{shape: [1, 6, 16], fill: {normal: [0, 3]}}, {}, {}, null, null, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1, softcap: 1.5}

  - name: bias
    description: The bias is added after the cap, and is shared by the heads or by the batch.
    matrix: {bias: [[2, 1, 4, 4], [1, 4, 4, 4]]}
    inputs: [{shape: [2, 4, 32]}, {}, {}, null, null, {}, {}, null, null, null, {shape: $bias, fill: {normal: [0, 2]}}]
    attrs: {num_heads: 4, kv_num_heads: 2, softcap: 2}

  - name: bias-in-a-buffer
    description: The bias has a column for each key of the longest sequence, and not for each row of the buffer.
    inputs: [{shape: [2, 1, 16]}, {}, {}, {shape: [2, 1, 9, 8]}, {}, {values: [5, 3]}, {values: 6}, null, null, null, {shape: [2, 2, 1, 6]}]
    attrs: {num_heads: 2, kv_num_heads: 1, local_window_size: 3}

  - name: sinks
    description: Each head's sink takes a share of the weight, and is not scaled.
    matrix: {window: [-1, 2]}
    inputs: [{shape: [1, 5, 32]}, {}, {}, null, null, {}, {}, null, null, null, null, {values: [2, -1, 100, -100]}]
    attrs: {num_heads: 4, kv_num_heads: 2, local_window_size: $window}

  - name: smooth-softmax
    description: A smooth softmax has a sink of 0.
    inputs: [{shape: [1, 5, 16]}, {}, {}, null, null, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1, smooth_softmax: 1}

  - name: bidirectional
    description: Without the causal mask, a token sees all valid keys, and still no padding.
    inputs: [{shape: [2, 5, 16]}, {}, {}, null, null, {values: [4, 2]}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1, causal: false}

  - name: high-scores
    description: Scores in the hundreds overflow an exponential from which no maximum is taken.
    inputs: [{shape: [1, 70, 16], fill: {normal: [0, 200]}}, {}, {}, null, null, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1}

  - name: long-cache
    description: The keys take several blocks, with a tail.
    inputs: [{shape: [1, 1, 16], fill: {normal: [0, 3]}}, {}, {}, {shape: [1, 1, 1030, 8]}, {}, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1}

  - name: special-values
    description: A NaN or an infinity in a query spoils that token alone.
    inputs: [{shape: [1, 13, 16], fill: special}, {}, {}, null, null, {}, {}]
    attrs: {num_heads: 2, kv_num_heads: 1}

  - name: without-present
    description: The present caches are optional outputs, and the past must count without them.
    inputs: [{shape: [1, 1, 8]}, {}, {}, {shape: [1, 1, 3, 8]}, {}, {}, {}]
    attrs: {num_heads: 1, kv_num_heads: 1}
    outputs: 1

  - name: uneven-groups
    description: The heads of K and V must divide those of Q.
    inputs: [{shape: [1, 2, 24]}, {}, {}, null, null, {}, {}]
    attrs: {num_heads: 3, kv_num_heads: 2}
    expect: error

  - name: odd-head-size
    description: The schema allows any head size, so rows may end in a part of a vector and of a tile.
    inputs: [{shape: [1, 11, 75]}, {}, {}, null, null, {}, {}]
    attrs: {num_heads: 3, kv_num_heads: 1}

  - name: special-cache
    description: A NaN or an infinity among the values is cached as it is.
    inputs: [{shape: [13, 1, 8]}, {}, {fill: special}, null, null, {}, {}]
    attrs: {num_heads: 1, kv_num_heads: 1}

  - name: small-halves
    description: Values that are subnormal in float16 are cached as they are, and their means are rounded to the nearest.
    inputs: [{shape: [16, 2, 32]}, {}, {fill: {normal: [0, 3e-5]}}, null, null, {}, {}]
    attrs: {num_heads: 1, kv_num_heads: 1}
    dtypes: [float16]

  - name: model-sizes
    description: The heads of a small language model, for a prompt, a later prompt and a token, with and without a window.
    tier: full
    matrix: {step: [{tokens: 300, past: 0}, {tokens: 70, past: 500}, {tokens: 1, past: 2100}], window: [-1, 128]}
    inputs: [{shape: [1, $step.tokens, 896], fill: normal}, {}, {}, {shape: [1, 2, $step.past, 64]}, {}, {}, {}, {}, {}]
    attrs: {num_heads: 14, kv_num_heads: 2, do_rotary: true, local_window_size: $window}
    dtypes: [float16, float32]

  - name: long-ragged-batches
    description: Lengths that end in different blocks of keys, for a prompt and for a token.
    tier: full
    matrix: {step: [{tokens: 520, past: 0}, {tokens: 1, past: 600}], window: [-1, 100]}
    inputs: [{shape: [3, $step.tokens, 64], fill: normal}, {}, {}, {shape: [3, 1, $step.past, 32]}, {}, {values: [519, 2, 256]}, {values: 520}]
    attrs: {num_heads: 2, kv_num_heads: 1, local_window_size: $window}
