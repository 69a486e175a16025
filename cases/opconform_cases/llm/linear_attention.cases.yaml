op: LinearAttention
opset: 27
cases:
  - name: worked
    description: >-
      The state is halved to [2, 4]. The key reads 2 of it, so half of 10 - 2 is written. The query
      then reads the new state.
    inputs:
      - {values: [[[1, 10]]]}
      - {values: [[[1, 0]]]}
      - {values: [[[10]]]}
      - {values: [[[[4], [8]]]]}
      - {values: [[[-0.69314718]]]}
      - {values: [[[0.5]]]}
    attrs: {q_num_heads: 1, kv_num_heads: 1, scale: 1}
    expect: [{values: [[[46]]]}, {values: [[[[6], [4]]]]}]

  - name: rules
    description: Each rule, as it decodes from a state, and over more than one chunk from none.
    matrix:
      r: &rules
        - {rule: linear, decay: null, beta: null}
        - {rule: gated, decay: {}, beta: null}
        - {rule: delta, decay: null, beta: {}}
        - {rule: gated_delta, decay: {}, beta: {}}
      t: [{n: 1, past: {}}, {n: 69, past: null}]
    inputs: [{shape: [2, $t.n, 16]}, {shape: [2, $t.n, 16]}, {shape: [2, $t.n, 10]}, $t.past, $r.decay, $r.beta]
    attrs: {q_num_heads: 2, kv_num_heads: 2, update_rule: $r.rule}

  - name: shared-states
    description: Neighbouring query heads read one state. The default scale is that of a head's keys.
    matrix: {heads: [1, 2]}
    inputs: [{shape: [2, 5, 24]}, {shape: [2, 5, 4 * $heads]}, {shape: [2, 5, 7 * $heads]}, {}, {}, {}]
    attrs: {q_num_heads: 6, kv_num_heads: $heads}

  - name: shared-keys
    description: Neighbouring value heads share a query and a key, but have a state, a decay and a beta each.
    opset: 29
    inputs: [{shape: [2, 5, 8]}, {shape: [2, 5, 8]}, {shape: [2, 5, 18]}, {}, {}, {}]
    attrs: {q_num_heads: 2, kv_num_heads: 2, v_num_heads: 6}

  - name: decay-of-each-element
    description: It scales the rows of the state, which shows best if the state is square.
    matrix: {r: [{rule: gated, beta: null}, {rule: gated_delta, beta: {shape: [2, 9, 1]}}]}
    inputs: [{shape: [2, 9, 8]}, {shape: [2, 9, 8]}, {shape: [2, 9, 8]}, {}, {shape: [2, 9, 8]}, $r.beta]
    attrs: {q_num_heads: 2, kv_num_heads: 2, update_rule: $r.rule}

  - name: head-sizes
    description: Heads of one element, of whole vectors, and with tails.
    matrix: {d: [{k: 1, v: 1}, {k: 64, v: 64}, {k: 67, v: 131}]}
    inputs: [{shape: [1, 3, $d.k]}, {shape: [1, 3, $d.k]}, {shape: [1, 3, $d.v]}, {}, {}, {}]
    attrs: {q_num_heads: 1, kv_num_heads: 1, scale: 0.3}

  - name: chunks
    description: The chunk's size is a hint that changes nothing, whether it divides the length or not.
    matrix: {size: [1, 5, 16]}
    inputs: [{shape: [1, 32, 8]}, {shape: [1, 32, 8]}, {shape: [1, 32, 8]}, {}, {}, {}]
    attrs: {q_num_heads: 1, kv_num_heads: 1, chunk_size: $size}

  - name: strong-decay
    description: A kernel that divides by the decay of a whole chunk overflows.
    inputs:
      - {shape: [1, 40, 8]}
      - {shape: [1, 40, 8]}
      - {shape: [1, 40, 8]}
      - {}
      - {fill: {uniform: [-8, -1]}}
      - {}
    attrs: &one {q_num_heads: 1, kv_num_heads: 1}

  - name: long-keys
    description: The op does not normalize keys, and beta may be over 1.
    inputs:
      - {shape: [1, 2, 2]}
      - {values: [[[3, 4], [-2, 1]]]}
      - {shape: [1, 2, 3]}
      - {}
      - {}
      - {values: [[[0.25], [1.5]]]}
    attrs: *one

  - name: half-types
    description: The state is float32 between tokens, and is returned in the type that it came in.
    dtypes: [float16, bfloat16]
    matrix: {past: [null, {dtype: float32}]}
    inputs: [{shape: [1, 37, 16]}, {shape: [1, 37, 16]}, {shape: [1, 37, 16]}, $past, {}, {}]
    attrs: &two {q_num_heads: 2, kv_num_heads: 2}

  - name: small-values
    description: Values below the normal range of float16 are not flushed.
    dtypes: [float16]
    inputs: [{shape: [1, 3, 4]}, {shape: [1, 3, 4]}, {shape: [1, 3, 4], fill: {normal: [0, 4e-5]}}]
    attrs: {q_num_heads: 1, kv_num_heads: 1, update_rule: linear}

  - name: special-values
    description: A NaN or an infinity stays in its own sequence.
    inputs: [{shape: [13, 1, 4]}, {shape: [13, 1, 4]}, {shape: [13, 1, 6], fill: special}, {}, {}, {}]
    attrs: *two

  - name: every-state
    description: The third output is the state after each token's update.
    opset: 29
    outputs: 3
    inputs: [{shape: [2, 5, 6]}, {shape: [2, 5, 6]}, {shape: [2, 5, 8]}, {}, {}, {}]
    attrs: *two

  - name: no-tokens
    description: The state is passed on as it is.
    opset: 29
    inputs: [{shape: [2, 0, 6]}, {shape: [2, 0, 6]}, {shape: [2, 0, 8]}, {}, {}, {}]
    attrs: *two

  - name: long-memory
    description: With little or no decay, tokens from many chunks ago still count.
    matrix:
      r:
        - {rule: linear, decay: null, beta: null}
        - {rule: gated_delta, decay: {fill: {uniform: [-0.004, 0]}}, beta: {fill: {uniform: [0, 0.05]}}}
    inputs: [{shape: [1, 523, 8]}, {shape: [1, 523, 8]}, {shape: [1, 523, 9]}, null, $r.decay, $r.beta]
    attrs: {q_num_heads: 1, kv_num_heads: 1, update_rule: $r.rule}

  - name: repeated-token
    description: The roundings do not cancel, and only one direction of the state is ever erased.
    tier: full
    matrix: {r: *rules}
    fills: [{constant: 0.1}]
    inputs: [{shape: [1, 1031, 64]}, {shape: [1, 1031, 64]}, {shape: [1, 1031, 4]}, null, $r.decay, $r.beta]
    attrs: {q_num_heads: 1, kv_num_heads: 1, update_rule: $r.rule}
    exclude: [{r: {rule: gated}}, {r: {rule: gated_delta}}]

  - name: long-prompt
    description: Thousands of tokens, in a head of a real size.
    tier: full
    matrix: {r: *rules}
    inputs: [{shape: [1, 4099, 128]}, {shape: [1, 4099, 128]}, {shape: [1, 4099, 128]}, {}, $r.decay, $r.beta]
    attrs: {q_num_heads: 1, kv_num_heads: 1, update_rule: $r.rule}

  - name: real-layer
    description: A layer with 16 key heads and 32 value heads of 128, as it decodes and checks drafts.
    tier: full
    opset: 29
    dtypes: [bfloat16]
    matrix: {n: [1, 5]}
    inputs: [{shape: [2, $n, 2048]}, {shape: [2, $n, 2048]}, {shape: [2, $n, 4096]}, {dtype: float32}, {}, {}]
    attrs: {q_num_heads: 16, kv_num_heads: 16, v_num_heads: 32}
