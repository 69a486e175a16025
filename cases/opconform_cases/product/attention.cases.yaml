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

  - name: special-in-one-head-size
    description: Fused kernels need one head size for Q and V. A NaN query spoils its row, in a tail of keys and in whole vectors.
    matrix: {keys: [1, 7, 16, 67], causal: [false, true]}
    inputs: [{shape: [1, 2, 13, 16], fill: special}, {shape: [1, 2, $keys, 16]}, {}]
    attrs: {is_causal: $causal}
    dtypes: [float16, float32]

  - name: special-keys-and-values-in-one-head-size
    description: In the same kernels, a NaN key spoils its head, and NaN or infinity in a value its column.
    matrix: {keys: [7, 67], pair: [{k: special, v: uniform}, {k: uniform, v: special}]}
    inputs: [{shape: [1, 2, 5, 16]}, {shape: [1, 2, $keys, 16], fill: $pair.k}, {fill: $pair.v}]
    dtypes: [bfloat16, float32]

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
    inputs: [{shape: [1, 2, 3, 4]}, {shape: [1, 2, 0, 4]}, {}]

  - name: one-column-mask
    description: From opset 24, a mask's last size of 1 could be broadcast or padded.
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

  - name: round-sizes
    description: Queries, keys and head sizes run through small counts, powers of two and model sizes.
    matrix:
      size: [{q: 2, k: 4, d: 256}, {q: 4, k: 5, d: 192}, {q: 6, k: 6, d: 160}, {q: 7, k: 8, d: 128},
             {q: 8, k: 10, d: 112}, {q: 9, k: 12, d: 96}, {q: 10, k: 14, d: 80}, {q: 12, k: 15, d: 72},
             {q: 13, k: 24, d: 48}, {q: 16, k: 32, d: 32}, {q: 17, k: 48, d: 24},
             {q: 32, k: 64, d: 64}, {q: 48, k: 96, d: 12}, {q: 64, k: 128, d: 10},
             {q: 96, k: 192, d: 6}, {q: 128, k: 256, d: 16}, {q: 256, k: 77, d: 8},
             {q: 512, k: 13, d: 5}, {q: 1024, k: 11, d: 2}, {q: 4, k: 384, d: 7}, {q: 3, k: 512, d: 4},
             {q: 2, k: 768, d: 4}, {q: 2, k: 1024, d: 8}, {q: 2, k: 2048, d: 4}, {q: 2, k: 4096, d: 4},
             {q: 2, k: 3, d: 512}]
    inputs: [{shape: [1, 2, $size.q, $size.d]}, {shape: [1, 2, $size.k, $size.d]}, {}]
    fills: [normal]

  - name: round-causal
    description: The diagonal runs through the corners of whole blocks, or leaves them far from the square.
    matrix:
      size: [{q: 16, k: 16}, {q: 32, k: 32}, {q: 64, k: 64}, {q: 128, k: 128}, {q: 256, k: 256},
             {q: 521, k: 521}, {q: 64, k: 256}, {q: 200, k: 70}]
    inputs: [{shape: [1, 1, $size.q, 8]}, {shape: [1, 1, $size.k, 8]}, {}]
    attrs: {is_causal: true}
    fills: [normal]

  - name: round-decoding
    description: One query, whose keys are split into parts with no remainder, behind a cache.
    matrix: {past: [15, 16, 63, 127, 128, 255, 256, 511, 1023, 2048]}
    inputs: [{shape: [1, 4, 1, 8]}, {shape: [1, 2, 1, 8]}, {}, null, {shape: [1, 2, $past, 8]}, {}]
    attrs: {is_causal: true}
    fills: [normal]
    outputs: 3

  - name: head-counts
    description: The numbers of sequences and heads, and the sizes of groups, that models have.
    matrix:
      size: [{b: 3, h: 5, g: 5}, {b: 5, h: 8, g: 1}, {b: 1, h: 12, g: 12}, {b: 2, h: 14, g: 2},
             {b: 8, h: 16, g: 4}, {b: 1, h: 32, g: 8}, {b: 1, h: 40, g: 8}, {b: 17, h: 9, g: 3},
             {b: 1, h: 128, g: 8}]
    inputs: [{shape: [$size.b, $size.h, 2, 4]}, {shape: [$size.b, $size.g, 3, 4]}, {}]

  - name: sizes-of-dtypes
    description: Each dtype has its own kernels for whole blocks, partial ones and a single query.
    matrix:
      size: [{q: 64, k: 64, d: 32, causal: true}, {q: 67, k: 67, d: 8, causal: true},
             {q: 5, k: 264, d: 16, causal: false}, {q: 1, k: 128, d: 64, causal: false},
             {q: 16, k: 16, d: 128, causal: false}]
    inputs: [{shape: [1, 2, $size.q, $size.d]}, {shape: [1, 1, $size.k, $size.d]}, {}]
    attrs: {is_causal: $size.causal}
    dtypes: [float16, bfloat16, float64]

  - name: feature-pairs
    description: Every pair of a size class, a grouping, a mask, a scale and a cap meets in some row.
    matrix:
      # b sequences, h heads of Q, g of K and V, q queries, k keys, and head sizes d and v
      row:
        - {b: 1, h: 2, g: 2, q: 1, k: 7, d: 8, v: 8, causal: 0, scale: null, cap: null, mask: null}
        - {b: 1, h: 4, g: 2, q: 1, k: 128, d: 8, v: 8, causal: 0, scale: 0.25, cap: 2, mask: {shape: [1, 4, 1, 128]}}
        - {b: 2, h: 4, g: 2, q: 1, k: 128, d: 64, v: 12, causal: 1, scale: null, cap: null, mask: {shape: [1, 128], dtype: bool}}
        - {b: 2, h: 3, g: 1, q: 1, k: 200, d: 64, v: 12, causal: 1, scale: 0.25, cap: 2, mask: null}
        - {b: 2, h: 2, g: 2, q: 1, k: 200, d: 20, v: 12, causal: 0, scale: 0.25, cap: null, mask: {shape: [1, 200]}}
        - {b: 2, h: 4, g: 2, q: 5, k: 7, d: 20, v: 12, causal: 0, scale: null, cap: 2, mask: {shape: [5, 7], dtype: bool}}
        - {b: 1, h: 2, g: 2, q: 5, k: 128, d: 20, v: 12, causal: 1, scale: null, cap: null, mask: null}
        - {b: 2, h: 4, g: 2, q: 5, k: 200, d: 8, v: 8, causal: 1, scale: 0.25, cap: null, mask: {shape: [2, 4, 5, 200]}}
        - {b: 2, h: 3, g: 1, q: 5, k: 200, d: 64, v: 64, causal: 0, scale: null, cap: 2, mask: {shape: [5, 200]}}
        - {b: 2, h: 3, g: 1, q: 64, k: 7, d: 8, v: 12, causal: 0, scale: 0.25, cap: null, mask: {shape: [64, 7]}}
        - {b: 1, h: 2, g: 2, q: 64, k: 7, d: 64, v: 64, causal: 1, scale: 0.25, cap: 2, mask: {shape: [1, 2, 64, 7]}}
        - {b: 1, h: 4, g: 2, q: 64, k: 128, d: 64, v: 64, causal: 0, scale: null, cap: null, mask: {shape: [64, 128]}}
        - {b: 1, h: 3, g: 1, q: 64, k: 200, d: 20, v: 12, causal: 0, scale: null, cap: 2, mask: {shape: [1, 3, 64, 200]}}
        - {b: 2, h: 4, g: 2, q: 64, k: 200, d: 20, v: 20, causal: 1, scale: 0.25, cap: 2, mask: null}
        - {b: 1, h: 4, g: 2, q: 64, k: 200, d: 8, v: 12, causal: 0, scale: 0.25, cap: null, mask: {shape: [64, 200], dtype: bool}}
        - {b: 2, h: 4, g: 2, q: 131, k: 7, d: 64, v: 12, causal: 0, scale: 0.25, cap: null, mask: null}
        - {b: 1, h: 3, g: 1, q: 131, k: 7, d: 8, v: 12, causal: 1, scale: null, cap: null, mask: {shape: [1, 3, 131, 7]}}
        - {b: 2, h: 2, g: 2, q: 131, k: 128, d: 64, v: 12, causal: 1, scale: 0.25, cap: 2, mask: {shape: [131, 128]}}
        - {b: 1, h: 3, g: 1, q: 131, k: 128, d: 20, v: 20, causal: 1, scale: 0.25, cap: null, mask: {shape: [131, 128], dtype: bool}}
        - {b: 2, h: 2, g: 2, q: 131, k: 200, d: 8, v: 8, causal: 1, scale: null, cap: 2, mask: {shape: [131, 200], dtype: bool}}
    inputs:
      - {shape: [$row.b, $row.h, $row.q, $row.d]}
      - {shape: [$row.b, $row.g, $row.k, $row.d]}
      - {shape: [$row.b, $row.g, $row.k, $row.v]}
      - $row.mask
    attrs: {is_causal: $row.causal, scale: $row.scale, softcap: $row.cap}
    dtypes: [float16, float32]
    fills: [normal]

  - name: feature-pairs-with-past
    description: The same behind a cache, which moves the diagonal by less or more than a block.
    matrix:
      row:
        - {b: 1, h: 3, g: 1, q: 1, past: 3, d: 64, v: 64, causal: 0, scale: null, cap: null, mask: {shape: [1, 4]}}
        - {b: 2, h: 4, g: 2, q: 1, past: 3, d: 8, v: 12, causal: 1, scale: 0.25, cap: 2, mask: {shape: [1, 4], dtype: bool}}
        - {b: 1, h: 2, g: 2, q: 1, past: 64, d: 20, v: 12, causal: 0, scale: null, cap: 2, mask: {shape: [1, 2, 1, 65]}}
        - {b: 1, h: 4, g: 2, q: 1, past: 200, d: 20, v: 12, causal: 0, scale: 0.25, cap: null, mask: null}
        - {b: 2, h: 3, g: 1, q: 5, past: 3, d: 20, v: 20, causal: 0, scale: 0.25, cap: 2, mask: {shape: [2, 3, 5, 8]}}
        - {b: 1, h: 2, g: 2, q: 5, past: 3, d: 64, v: 64, causal: 1, scale: null, cap: null, mask: null}
        - {b: 2, h: 4, g: 2, q: 5, past: 64, d: 20, v: 12, causal: 1, scale: null, cap: null, mask: {shape: [5, 69]}}
        - {b: 2, h: 2, g: 2, q: 5, past: 200, d: 8, v: 12, causal: 1, scale: 0.25, cap: null, mask: {shape: [2, 2, 5, 205]}}
        - {b: 1, h: 2, g: 2, q: 5, past: 200, d: 20, v: 20, causal: 1, scale: 0.25, cap: 2, mask: {shape: [5, 205], dtype: bool}}
        - {b: 1, h: 4, g: 2, q: 64, past: 3, d: 20, v: 20, causal: 1, scale: null, cap: null, mask: {shape: [1, 4, 64, 67]}}
        - {b: 2, h: 3, g: 1, q: 64, past: 3, d: 8, v: 12, causal: 1, scale: 0.25, cap: null, mask: null}
        - {b: 1, h: 3, g: 1, q: 64, past: 64, d: 64, v: 12, causal: 0, scale: 0.25, cap: 2, mask: {shape: [64, 128], dtype: bool}}
        - {b: 2, h: 2, g: 2, q: 64, past: 64, d: 8, v: 8, causal: 0, scale: null, cap: null, mask: {shape: [64, 128], dtype: bool}}
        - {b: 2, h: 4, g: 2, q: 64, past: 200, d: 64, v: 64, causal: 1, scale: 0.25, cap: 2, mask: {shape: [64, 264]}}
        - {b: 1, h: 2, g: 2, q: 131, past: 3, d: 8, v: 12, causal: 1, scale: null, cap: 2, mask: {shape: [131, 134]}}
        - {b: 2, h: 4, g: 2, q: 131, past: 64, d: 20, v: 20, causal: 1, scale: null, cap: 2, mask: null}
        - {b: 1, h: 4, g: 2, q: 131, past: 64, d: 64, v: 64, causal: 0, scale: 0.25, cap: null, mask: {shape: [131, 195], dtype: bool}}
        - {b: 2, h: 3, g: 1, q: 131, past: 200, d: 64, v: 12, causal: 1, scale: null, cap: null, mask: {shape: [2, 3, 131, 331]}}
        - {b: 1, h: 3, g: 1, q: 131, past: 200, d: 8, v: 8, causal: 0, scale: 0.25, cap: 2, mask: null}
    inputs:
      - {shape: [$row.b, $row.h, $row.q, $row.d]}
      - {shape: [$row.b, $row.g, $row.q, $row.d]}
      - {shape: [$row.b, $row.g, $row.q, $row.v]}
      - $row.mask
      - {shape: [$row.b, $row.g, $row.past, $row.d]}
      - {}
    attrs: {is_causal: $row.causal, scale: $row.scale, softcap: $row.cap}
    fills: [normal]
    outputs: 3

  - name: chunks-behind-a-cache
    description: Only the causal mask, with the diagonal off the corners of the blocks.
    matrix: {size: [{q: 70, past: 10}, {q: 5, past: 300}, {q: 128, past: 100}]}
    inputs: [{shape: [1, 2, $size.q, 8]}, {}, {}, null, {shape: [1, 2, $size.past, 8]}, {}]
    attrs: {is_causal: true}
    dtypes: [float16, bfloat16, float32]
    fills: [normal]
    outputs: 3

  - name: long-padded-cache
    description: Real lengths end before, at and after the edge of a block, with whole blocks of padding.
    matrix: {queries: [1, 40], causal: [false, true]}
    inputs: [{shape: [4, 2, $queries, 8]}, {shape: [4, 1, 300, 8]}, {}, null, null, null, {values: [300, 128, 41, 257]}]
    attrs: {is_causal: $causal}
    dtypes: [float16, float32]
    fills: [normal]

  - name: joined-heads-in-blocks
    description: At rank 3 a token's stride spans all the heads, in every block.
    matrix: {causal: [false, true]}
    inputs: [{shape: [2, 67, 64]}, {shape: [2, 131, 32]}, {shape: [2, 131, 24]}]
    attrs: {q_num_heads: 4, kv_num_heads: 2, is_causal: $causal}
    fills: [normal]

  - name: padding-masks
    description: Of 300 keys, one sequence hides the first 261, one 240 in the middle, and one all but the first 37.
    matrix: {mask: [{file: padding_mask.npy, dtype: bool}, {file: padding_addends.npy}]}
    inputs: [{shape: [3, 2, 4, 8]}, {shape: [3, 2, 300, 8]}, {}, $mask]
    dtypes: [float16, bfloat16, float32]
    fills: [normal]

  - name: key-masks-in-blocks
    description: One row of the mask serves every block of queries, and every head of its sequence.
    matrix: {type: [bool, float32]}
    inputs: [{shape: [2, 2, 67, 8]}, {shape: [2, 2, 131, 8]}, {}, {shape: [2, 1, 1, 131], dtype: $type}]

  - name: shown-scores-in-blocks
    description: The fourth output is whole, even in the blocks that the causal mask lets a kernel skip.
    matrix: {mode: [0, 3]}
    inputs: [{shape: [1, 1, 67, 4]}, {}, {}, null, {shape: [1, 1, 70, 4]}, {}]
    attrs: {qk_matmul_output_mode: $mode, is_causal: true}
    outputs: 4

  - name: rising-scores
    description: The scores climb or fall by little at each key, so that a running maximum changes in every block or none.
    matrix: {query: [0.05, -0.05]}
    inputs: [{shape: [1, 1, 2, 1], fill: {constant: $query}}, {shape: [1, 1, 521, 1], fill: arange}, {}]

  - name: sliding-window
    description: Each query sees the keys less than 20 away, so that a block is hidden from only some queries.
    matrix: {causal: [false, true]}
    inputs: [{shape: [1, 1, 160, 8]}, {}, {}, {file: sliding_window.npy, dtype: bool}]
    attrs: {is_causal: $causal}
    fills: [normal]

  - name: softcap-of-huge-scores
    description: A tanh made from exp overflows, on scores far past the cap.
    inputs: [{shape: [1, 2, 9, 4], fill: {normal: [0, 30]}}, {fill: {normal: [0, 30]}}, {}]
    attrs: {softcap: 2}
    dtypes: [float16, float32]

  - name: far-from-zero-in-blocks
    description: Every block, and every part of a split row, has scores far below the zeros that pad it.
    matrix: {queries: [1, 19], query: [16, -16]}
    inputs:
      - {shape: [1, 1, $queries, 4], fill: {constant: $query}}
      - {shape: [1, 1, 521, 4], fill: {normal: [7.5, 0.1]}}
      - {}

  - name: past-float16
    description: Each operand may lie outside float16's range, while the scores are ordinary.
    matrix: {deviation: [{q: 1e-8, k: 1e8, v: 1e8}, {q: 1e8, k: 1e-8, v: 1e-10}]}
    inputs:
      - {shape: [1, 2, 5, 8], fill: {normal: [0, $deviation.q]}}
      - {fill: {normal: [0, $deviation.k]}}
      - {fill: {normal: [0, $deviation.v]}}
    dtypes: [bfloat16, float32]

  - name: subnormal-values
    description: float16 subnormals in V are averaged, and not to zero.
    inputs: [{shape: [1, 2, 5, 8]}, {}, {fill: {uniform: [1e-5, 5e-5]}}]
    dtypes: [float16]

  - name: equal-sizes
    description: With all sizes equal, no shape gives a swapped axis of an operand or of the mask away.
    matrix: {mask: [[4, 4], [4, 4, 4], [4, 1, 4, 4]]}
    inputs: [{shape: [4, 4, 4, 4]}, {}, {}, {shape: $mask}]
    fills: [normal]

  - name: past-the-grid
    description: More heads in all, or more queries, than a grid has blocks.
    matrix:
      pair: [{q: [260, 256, 1, 2], k: [260, 256, 2, 2]}, {q: [1, 1, 70001, 2], k: [1, 1, 2, 2]}]
    inputs: [{shape: $pair.q}, {shape: $pair.k}, {}]

  - name: long-context
    description: More keys than 16 bits count, of which the last, the first and a middle one decide.
    inputs: [{shape: [1, 1, 3, 2]}, {shape: [1, 1, 70001, 2]}, {}, {fill: spike}]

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

  - name: capped-with-no-key-seen
    description: A query that sees no key gives zeros, also where the scores are capped.
    attrs: {softcap: 2}
    inputs:
      - {shape: [1, 1, 2, 4]}
      - {shape: [1, 1, 2, 4]}
      - {shape: [1, 1, 2, 4]}
      - {values: [[false, false], [true, false]], dtype: bool}

  - name: real-context
    description: A long context, in which the companion shows a lost key at either end.
    inputs: [{shape: [1, 1, 1, 4]}, {shape: [1, 1, 65536, 4]}, {}]

  - name: real-context-of-dtypes
    description: The same for twice the keys, which two heads share.
    tier: full
    inputs: [{shape: [1, 2, 1, 16]}, {shape: [1, 1, 131072, 16]}, {}]
    dtypes: [float16, bfloat16, float32]

  - name: windows
    description: From opset 25 a window limits the keys on either side of a query. `is_causal` still hides later ones.
    opset: 25
    matrix:
      w: [{l: 2, r: 1}, {l: 0, r: 0}, {l: 3, r: -1}, {l: -1, r: 2}, {l: 4294967297, r: 9223372036854775807}]
      causal: [false, true]
    inputs: [{shape: [2, 4, 7, 8]}, {shape: [2, 2, 9, 8]}, {}]
    attrs: {left_window_size: $w.l, right_window_size: $w.r, is_causal: $causal}

  - name: worked-window
    description: With equal scores, each query averages the values in its window. The last sees no key, and gives zeros.
    opset: 25
    inputs:
      - {shape: [1, 1, 5, 1], values: 0}
      - {shape: [1, 1, 3, 1], values: 0}
      - {shape: [1, 1, 3, 1], values: [2, 4, 8]}
    attrs: {left_window_size: 1, right_window_size: 0}
    expect: [{shape: [1, 1, 5, 1], values: [2, 3, 6, 8, 0]}]

  - name: window-after-a-cache
    description: A past cache shifts the window, for one new token or several.
    opset: 25
    matrix: {n: [1, 3], causal: [false, true]}
    inputs: [{shape: [2, 2, $n, 8]}, {}, {}, null, {shape: [2, 2, 11, 8]}, {}]
    attrs: {left_window_size: 4, right_window_size: 1, is_causal: $causal}
    outputs: 3

  - name: window-in-a-padded-cache
    description: Each sequence's own length places its window.
    opset: 25
    matrix: {causal: [false, true]}
    inputs: [{shape: [3, 2, 3, 8]}, {shape: [3, 2, 12, 8]}, {}, null, null, null, {values: [12, 7, 2]}]
    attrs: {left_window_size: 2, right_window_size: 1, is_causal: $causal}

  - name: window-and-mask
    description: A window adds to a mask, and shows in the masked scores.
    opset: 25
    matrix: {mask: [bool, float32]}
    inputs: [{shape: [2, 2, 6, 8]}, {}, {}, {dtype: $mask}]
    attrs: {left_window_size: 2, right_window_size: 1, qk_matmul_output_mode: 2}
    outputs: 4

  - name: window-across-blocks
    description: Whole blocks of keys lie before the window, and its edge falls inside one.
    opset: 25
    dtypes: [float16, float32]
    inputs: [{shape: [1, 1, 211, 16]}, {}, {}]
    attrs: {left_window_size: 67, is_causal: true}

  - name: no-window
    description: Opset 25 without a window means what opset 24 does.
    opset: 25
    inputs: [{shape: [2, 2, 5, 8]}, {}, {}]

  - name: rounded-probabilities
    description: Keys far apart give float16 probabilities near 1, which must be rounded and not cut off.
    dtypes: [float16]
    inputs: [{shape: [1, 1, 16, 11]}, {}, {}, null, {fill: odd}, {}]
    attrs: {is_causal: true, qk_matmul_output_mode: 3}
    outputs: 4
