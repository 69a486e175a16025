# Shapes are [batch, head, token, size]. K defaults to Q's shape, V to K's, and the mask to [query, key].
op: Attention
cases:
  - name: worked
    description: The first query weighs both values alike; the second scores 0 and log 3, so 1 to 3.
    inputs:
      - {values: [[[[0], [1]]]]}
      - {values: [[[[0], [1.0986122886681098]]]]}
      - {values: [[[[4, 0], [8, 4]]]]}
    expect: [{values: [[[[6, 2], [7, 3]]]]}]

  - name: dtypes
    description: Every dtype, with sizes that all differ, in both versions.
    inputs: [{shape: [2, 3, 5, 8]}, {shape: [2, 3, 19, 8]}, {shape: [2, 3, 19, 6]}]
    dtypes: [float16, bfloat16, float32, float64]
    fills: [normal]
    opsets: [23, 24]

  - name: values-of-another-dtype
    description: ONNX gives V a type of its own, yet its function body needs Q's.
    advisory: true
    matrix: {pair: [{q: float32, v: float16}, {q: float16, v: float32}]}
    inputs: [{shape: [1, 2, 5, 4], dtype: $pair.q}, {dtype: $pair.q}, {dtype: $pair.v}]

  - name: even-weights
    description: With scores of zero Y is the values' mean, to all of the dtype's digits.
    inputs: [{shape: [1, 2, 3, 4], fill: {constant: 0}}, {shape: [1, 2, 7, 4]}, {}]
    dtypes: [float16, bfloat16, float32, float64]

  - name: key-tails
    description: Numbers of keys either side of each vector width and block.
    matrix: {keys: [1, 2, 3, 7, 9, 16, 17, 33, 65, 129, 257]}
    inputs: [{shape: [1, 2, 3, 4]}, {shape: [1, 2, $keys, 4]}, {}]
    fills: [normal]

  - name: head-sizes
    description: Head sizes either side of each vector width; the default scale follows Q's.
    matrix: {size: [1, 3, 16, 17, 40, 64, 129]}
    inputs: [{shape: [1, 2, 3, $size]}, {shape: [1, 2, 5, $size]}, {}]
    dtypes: [float16, float32]
    fills: [normal]

  - name: many-queries
    description: Whole and partial blocks of queries and of keys, about the diagonal or not.
    matrix: {tokens: [67, 131], causal: [false, true]}
    inputs: [{shape: [1, 1, $tokens, 19]}, {}, {}]
    attrs: {is_causal: $causal}
    dtypes: [float16, float32]
    fills: [normal]

  - name: dominant-key
    description: One key of many outweighs the rest, so that a lost block or a stale maximum shows.
    matrix: {keys: [263, 1031, 4099]}
    inputs:
      - {shape: [1, 1, 3, 2], fill: normal}
      - {shape: [1, 1, $keys, 2]}
      - {}
      - {fill: spike}
    dtypes: [float16, float32]

  - name: sharp
    description: Without a mask, scores far apart make a few of many keys count, in any block.
    matrix: {keys: [263, 1031]}
    inputs: [{shape: [1, 1, 67, 4], fill: {normal: [0, 3]}}, {shape: [1, 1, $keys, 4], fill: normal}, {}]
    dtypes: [float16, float32]

  - name: narrow-accumulator
    description: A long sum of even weights and positive values stalls in the data's own precision.
    inputs:
      - {shape: [1, 1, 2, 2], fill: {normal: [0, 0.1]}}
      - {shape: [1, 1, 4099, 2]}
      - {fill: {uniform: [0.5, 1]}}
    dtypes: [float16, bfloat16, float32]

  - name: far-from-zero
    description: Without the maximum subtracted, or with one that starts at 0, exp leaves its range.
    matrix: {query: [8, -8]}
    inputs:
      - {shape: [1, 1, 3, 4], fill: {constant: $query}}
      - {shape: [1, 1, 19, 4], fill: {normal: [7.5, 0.25]}}
      - {fill: {uniform: [0.5, 1]}}
    dtypes: [float16, float32]

  - name: past-half-range
    description: The product of Q and K passes float16's range unless it is scaled first, as ONNX does.
    inputs:
      - {shape: [1, 1, 1, 64], fill: {constant: 40}}
      - {shape: [1, 1, 1, 64], fill: {constant: 40}}
      - {values: [[[[1, 2]]]]}
    dtypes: [float16]
    expect: [{values: [[[[1, 2]]]]}]

  - name: extreme-values
    description: The largest and the smallest values that can be averaged.
    inputs: [{shape: [1, 2, 3, 4]}, {}, {shape: [1, 2, 3, 19], fill: extremes}]
    dtypes: [float16, float32]

  - name: scales
    description: The scale multiplies the scores once, whether or not its root is taken.
    matrix: {scale: [0.01, 1, 2.5]}
    shapes: [[1, 2, 5, 8]]
    attrs: {scale: $scale}
    dtypes: [float16, float32]

  - name: scale-of-zero
    description: A scale of 0 is not the default; it weighs all keys alike.
    inputs: [{values: [[[[1]]]]}, {values: [[[[0], [9]]]]}, {values: [[[[2], [4]]]]}]
    attrs: {scale: 0}
    expect: [{values: [[[[3]]]]}]

  - name: causal
    description: Without a cache the diagonal starts at the first key, however many there are.
    matrix: {size: [{queries: 5, keys: 5}, {queries: 3, keys: 7}, {queries: 7, keys: 3}, {queries: 1, keys: 4}]}
    inputs: [{shape: [2, 2, $size.queries, 4]}, {shape: [2, 2, $size.keys, 4]}, {}]
    attrs: {is_causal: true}
    dtypes: [float16, float32]

  - name: grouped-heads
    description: Neighbouring heads of Q share one of K and V.
    matrix: {heads: [1, 2, 3], causal: [false, true]}
    inputs: [{shape: [2, 6, 3, 4]}, {shape: [2, $heads, 3, 4]}, {shape: [2, $heads, 3, 5]}]
    attrs: {is_causal: $causal}
    dtypes: [float16, float32]

  - name: joined-heads
    description: At rank 3 the heads lie side by side in the last axis.
    matrix: {size: [{heads: 4, k: 16, v: 12}, {heads: 2, k: 8, v: 10}, {heads: 1, k: 4, v: 4}]}
    inputs: [{shape: [2, 3, 16]}, {shape: [2, 5, $size.k]}, {shape: [2, 5, $size.v]}]
    attrs: {q_num_heads: 4, kv_num_heads: $size.heads}
    dtypes: [float16, float32]

  - name: mask-shapes
    description: A mask broadcasts from the right, so at rank 3 it is one for each head of Q.
    matrix:
      mask: [[7], [1, 7], [3, 7], [4, 3, 7], [4, 1, 1, 7], [4, 1, 3, 7], [1, 4, 3, 7], [4, 4, 3, 7]]
      type: [bool, float32]
    inputs: [{shape: [4, 4, 3, 4]}, {shape: [4, 2, 7, 4]}, {}, {shape: $mask, dtype: $type}]

  - name: key-mask-worked
    description: One row of the mask serves both queries, and leaves them the second key.
    inputs: [{shape: [1, 1, 2, 1]}, {}, {values: [[[[1], [2]]]]}, {dtype: bool, values: [[false, true]]}]
    expect: [{values: [[[[2], [2]]]]}]

  - name: masks-of-dtypes
    description: Both kinds of mask in the other dtypes, by themselves and with the causal one.
    matrix: {causal: [false, true]}
    inputs: [{shape: [1, 2, 9, 4]}, {}, {}, {fill: {normal: [0, 2]}}]
    attrs: {is_causal: $causal}
    dtypes: [float16, bfloat16, float32, float64]

  - name: hidden-keys
    description: False hides a key wholly; a query that is left with none gives zeros.
    matrix: {causal: [false, true]}
    inputs:
      - {shape: [1, 2, 4, 4]}
      - {}
      - {}
      - {dtype: bool, values: [[false, true, true, false], [false, false, false, false],
                               [true, false, true, true], [false, false, false, true]]}
    attrs: {is_causal: $causal}
    dtypes: [float16, float32]

  - name: infinite-mask
    description: An added -inf hides a key as False does, and the least finite number nearly so.
    inputs:
      - {shape: [1, 2, 4, 4]}
      - {shape: [1, 2, 3, 4]}
      - {}
      - {values: [[-inf, 0, 1], [-inf, -inf, -inf], [0, -60000, -inf], [-inf, -inf, -50]]}
    dtypes: [float16, float32]

  - name: hidden-blocks
    description: Whole blocks of keys are hidden before the first that is seen, where a running maximum is -inf.
    inputs: [{shape: [1, 1, 33, 4]}, {shape: [1, 1, 263, 4]}, {}, {dtype: bool, fill: {normal: [0, 0.2]}}]

  - name: hidden-high-score
    description: A hidden key that scores far above the rest gets past a mask of -10000 or -1e9.
    matrix: {causal: [false, true]}
    inputs:
      - {values: [[[[1e6], [1e6]]]]}
      - {values: [[[[-1e6], [1e6]]]]}
      - {values: [[[[1], [2]]]]}
      - {dtype: bool, values: [[true, $causal], [true, true]]}
    attrs: {is_causal: $causal}
    expect: [{values: [[[[1], [2]]]]}]

  - name: short-mask
    description: From opset 24, the keys beyond a mask's end are hidden.
    matrix: {type: [bool, float32]}
    inputs: [{shape: [2, 2, 3, 4]}, {shape: [2, 2, 7, 4]}, {}, {shape: [3, 5], dtype: $type}]

  - name: softcap
    description: The cap comes after the scale and before the masks, which it must not soften.
    matrix: {cap: [0.5, 30], causal: [false, true]}
    inputs: [{shape: [1, 2, 5, 4], fill: {normal: [0, 3]}}, {}, {}, {fill: normal}]
    attrs: {softcap: $cap, is_causal: $causal}
    dtypes: [float16, float32]

  - name: softcap-alone
    description: A cap without any mask, on scores that saturate it.
    inputs: [{shape: [1, 2, 19, 4], fill: {normal: [0, 30]}}, {}, {}]
    attrs: {softcap: 2}

  - name: past
    description: New keys follow the cached ones, and the causal diagonal moves by the cache's length.
    matrix:
      size: [{queries: 1, keys: 1, past: 18}, {queries: 3, keys: 3, past: 4}, {queries: 2, keys: 5, past: 3},
             {queries: 3, keys: 3, past: 0}]
      causal: [false, true]
    inputs:
      - {shape: [2, 4, $size.queries, 4]}
      - {shape: [2, 2, $size.keys, 4]}
      - {shape: [2, 2, $size.keys, 6]}
      - null
      - {shape: [2, 2, $size.past, 4]}
      - {}
    attrs: {is_causal: $causal}
    outputs: 3

  - name: past-with-everything
    description: A cache of rank 4 behind inputs of rank 3, with a mask over old and new keys.
    inputs: [{shape: [2, 3, 16]}, {}, {}, {shape: [2, 1, 3, 8]}, {shape: [2, 2, 5, 4]}, {}]
    attrs: {q_num_heads: 4, kv_num_heads: 2, is_causal: true, scale: 0.7, softcap: 3}
    outputs: 3
    dtypes: [float16, bfloat16, float32]
    opsets: [23, 24]

  - name: padded-cache
    description: Each sequence has its own length, and its causal diagonal ends at its last real key.
    matrix: {queries: [1, 3], causal: [false, true]}
    inputs: [{shape: [4, 2, $queries, 4]}, {shape: [4, 1, 9, 4]}, {}, null, null, null, {values: [9, 5, 2, 0]}]
    attrs: {is_causal: $causal}
    dtypes: [float16, float32]

  - name: padded-cache-with-mask
    description: The mask need only reach as far as the longest sequence.
    matrix: {width: [6, 9]}
    inputs: [{shape: [2, 2, 3, 4]}, {shape: [2, 2, 9, 4]}, {}, {shape: [3, $width]}, null, null, {values: [6, 4]}]

  - name: shown-scores
    description: The fourth output is the scores as multiplied, as capped, as masked, or the probabilities.
    matrix: {mode: [0, 1, 2, 3], cap: [null, 1.5]}
    inputs: [{shape: [2, 4, 3, 4]}, {shape: [2, 2, 3, 4]}, {}, {shape: [3, 5]}, {shape: [2, 2, 2, 4]}, {}]
    attrs: {qk_matmul_output_mode: $mode, softcap: $cap}
    fills: [normal]
    outputs: 4

  - name: shown-hidden-scores
    description: A hidden key's score is -inf, and its probability 0.
    matrix: {mode: [2, 3]}
    inputs: [{shape: [1, 2, 3, 4]}, {}, {}, null, {}, {}]
    attrs: {qk_matmul_output_mode: $mode, is_causal: true}
    dtypes: [float16, float32]
    outputs: 4

  - name: softmax-precision
    description: The softmax may work in a wider or a narrower type, and Y keeps Q's.
    matrix: {precision: [float16, float32, float64]}
    shapes: [[1, 2, 5, 4]]
    attrs: {softmax_precision: $precision}
    dtypes: [float16, float32]

  - name: constants
    description: K, V and the mask may be part of the model.
    inputs: [{shape: [1, 2, 5, 4]}, {constant: true}, {constant: true}, {constant: true}]

  - name: special
    description: NaN in a query spoils its row, and NaN or infinity in a value its column, in that head only.
    inputs:
      - {values: [[[[1, 0], [nan, 1]], [[0, 1], [1, 1]]]]}
      - {}
      - {values: [[[[1, 2, 3, 4], [5, 6, 7, 8]], [[nan, 2, 3, 4], [5, inf, -inf, 8]]]]}
    dtypes: [float16, float32]

  - name: special-key
    description: NaN in a key that is seen spoils every query of that head.
    inputs: [{shape: [1, 2, 2, 1]}, {values: [[[[1], [nan], [2]], [[1], [2], [3]]]]}, {}]

  - name: empty
    description: No sequences, or no queries.
    matrix: {pair: [{q: [0, 2, 3, 4], k: [0, 2, 3, 4]}, {q: [1, 2, 0, 4], k: [1, 2, 3, 4]}]}
    inputs: [{shape: $pair.q}, {shape: $pair.k}, {}]

  - name: layouts
    description: The strides of an operand are not its shape's.
    shapes: [[2, 3, 5, 4]]
    layouts: [transposed, strided]

  - name: no-keys
    description: ONNX does not speak of attending to an empty sequence.
    advisory: true
    inputs: [{shape: [1, 2, 3, 4]}, {shape: [1, 2, 0, 4]}, {}]

  - name: one-column-mask
    description: From opset 24, a mask's last size of 1 could be broadcast or padded.
    advisory: true
    inputs: [{shape: [1, 2, 3, 4]}, {}, {}, {shape: [3, 1]}]

  - name: invalid
    description: Head sizes, lengths, head counts or a mask that do not suit.
    advisory: true
    matrix:
      wrong:
        - {k: [1, 4, 5, 3], v: [1, 4, 5, 4], mask: [3, 5]}
        - {k: [1, 4, 5, 4], v: [1, 4, 6, 4], mask: [3, 5]}
        - {k: [1, 3, 5, 4], v: [1, 3, 5, 4], mask: [3, 5]}
        - {k: [1, 4, 5, 4], v: [1, 4, 5, 4], mask: [2, 5]}
    inputs: [{shape: [1, 4, 3, 4]}, {shape: $wrong.k}, {shape: $wrong.v}, {shape: $wrong.mask}]
    expect: error

  - name: heads-not-given
    description: At rank 3 the numbers of heads must be given.
    advisory: true
    shapes: [[1, 3, 8]]
    expect: error

  - name: decoding
    description: A single query has a kernel of its own, which shares heads and splits the keys.
    matrix: {keys: [19, 1031]}
    inputs: [{shape: [2, 4, 1, 8], fill: {normal: [0, 3]}}, {shape: [2, 2, $keys, 8]}, {}]
    dtypes: [float16, float32]

  - name: mask-in-tiles
    description: Each block of queries and of keys reads its own part of the mask.
    matrix: {type: [bool, float32]}
    inputs: [{shape: [1, 2, 131, 4]}, {}, {}, {shape: [131, 131], dtype: $type}]

  - name: causal-wide-values
    description: A result of more than 4096 elements, under the causal mask.
    inputs: [{shape: [1, 1, 67, 4]}, {}, {shape: [1, 1, 67, 67]}]
    attrs: {is_causal: true}

  - name: future-high-score
    description: The causal mask alone must hide a key that scores far above the rest, as -10000 does not.
    matrix: {size: [{dtype: float16, high: 200, low: -200}, {dtype: float32, high: 1e6, low: -1e6}]}
    inputs:
      - {shape: [1, 1, 2, 1], values: $size.high, dtype: $size.dtype}
      - {values: [[[[$size.low], [$size.high]]]], dtype: $size.dtype}
      - {values: [[[[1], [2]]]], dtype: $size.dtype}
    attrs: {is_causal: true}
    expect: [{values: [[[[1], [2]]]]}]
    tolerance: {rtol: 0.01}

  - name: sweep
    description: The head sizes of real models, over lengths either side of the blocks of fused kernels.
    tier: full
    matrix: {size: [32, 80, 128], queries: [1, 33, 130], keys: [63, 130, 521], causal: [false, true]}
    inputs: [{shape: [1, 4, $queries, $size]}, {shape: [1, 2, $keys, $size]}, {}]
    attrs: {is_causal: $causal}
    dtypes: [float16, float32]
    fills: [normal]

  - name: long-past
    description: Decoding behind a cache of several blocks.
    tier: full
    matrix: {past: [255, 256, 1031], queries: [1, 5]}
    inputs: [{shape: [2, 2, $queries, 16], fill: {normal: [0, 3]}}, {}, {}, null, {shape: [2, 2, $past, 16]}, {}]
    attrs: {is_causal: true}
    dtypes: [float16, bfloat16, float32]
    outputs: 3
