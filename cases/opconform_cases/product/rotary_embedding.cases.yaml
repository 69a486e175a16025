# Where the caches have no shape, they have one row for each token, as is wanted without positions.
op: RotaryEmbedding
cases:
  - name: worked
    description: The pair 1, 3 turns by a right angle and the pair 2, 4 stays, from the caches' second row.
    inputs:
      - {values: [[[[1, 2, 3, 4]]]]}
      - {values: [[1, 1], [0, 1]]}
      - {values: [[0, 0], [1, 0]]}
      - {values: [[1]]}
    expect: [{values: [[[[-3, 2, 1, 4]]]]}]

  - name: dtypes
    description: Every dtype and both pairings, with ordinary and with the largest values.
    matrix: {interleaved: [false, true]}
    inputs: [{shape: [2, 3, 5, 38]}, {shape: [11, 19], fill: uniform}, {fill: uniform}, {fill: uniform}]
    attrs: {interleaved: $interleaved}
    dtypes: [float16, bfloat16, float32]
    fills: [uniform, extremes]

  - name: without-positions
    description: Each token of each sequence has its own row of the caches.
    matrix: {interleaved: [false, true]}
    shapes: [[2, 3, 5, 8]]
    attrs: {interleaved: $interleaved}
    dtypes: [float16, bfloat16, float32]

  - name: joined-heads
    description: At rank 3 the heads lie side by side in the last axis, and each turns by itself.
    matrix: {heads: [1, 3], interleaved: [false, true], part: [null, 4]}
    shapes: [[2, 3, 24]]
    attrs: {num_heads: $heads, interleaved: $interleaved, rotary_embedding_dim: $part}

  - name: partial
    description: Only the first elements of each head turn, and the pairs are formed among those.
    matrix: {size: [{part: 2, half: 1}, {part: 18, half: 9}, {part: 20, half: 10}], interleaved: [false, true]}
    inputs: [{shape: [2, 3, 3, 20]}, {shape: [7, $size.half]}, {}, {}]
    attrs: {rotary_embedding_dim: $size.part, interleaved: $interleaved}
    dtypes: [float16, float32]

  - name: joined-heads-with-positions
    description: Positions, rank 3 and a partial turn together, with caches that are part of the model.
    inputs: [{shape: [2, 4, 30]}, {shape: [9, 3], constant: true}, {constant: true}, {}]
    attrs: {num_heads: 3, rotary_embedding_dim: 6}
    dtypes: [float16, float32]

  - name: tails
    description: Half sizes either side of each vector width.
    matrix: {size: [2, 6, 14, 16, 18, 32, 34, 66, 130, 258], interleaved: [false, true]}
    inputs: [{shape: [1, 2, 3, $size]}, {}, {}]
    attrs: {interleaved: $interleaved}

  - name: single-token
    description: While decoding, each sequence has one token, at a position of its own.
    matrix: {ids: [[[5]], [[299]]]}
    inputs: [{shape: [1, 2, 1, 8]}, {shape: [300, 4]}, {}, {values: $ids}]

  - name: more-tokens-than-rows
    description: Positions may repeat, so the caches may be shorter than the sequence.
    inputs: [{shape: [2, 2, 7, 4]}, {shape: [3, 2]}, {}, {}]

  - name: long
    description: More tokens than a block holds, at positions that float16 cannot count.
    inputs: [{shape: [1, 1, 1031, 4]}, {shape: [4099, 2]}, {}, {}]
    dtypes: [float16, float32]

  - name: spelled-out-defaults
    description: A `rotary_embedding_dim` of 0 is the whole head, and `num_heads` may be given at rank 4.
    shapes: [[1, 2, 3, 8]]
    attrs: {interleaved: false, rotary_embedding_dim: 0, num_heads: 2}

  - name: special
    description: NaN and infinity reach their own pair only, and pass through the part that does not turn.
    matrix: {interleaved: [false, true], part: [null, 12]}
    inputs: [{shape: [1, 1, 13, 20], fill: special}, {}, {}]
    attrs: {interleaved: $interleaved, rotary_embedding_dim: $part}

  - name: empty
    description: No sequences, no heads or no tokens.
    shapes: [[0, 2, 3, 4], [2, 0, 3, 4], [2, 2, 0, 4]]

  - name: layouts
    description: The strides of an operand are not its shape's.
    shapes: [[2, 3, 4, 6]]
    layouts: [transposed, strided]

  - name: shared-positions
    description: ONNX's algorithm broadcasts one row of positions, and its text asks for one a sequence.
    inputs: [{shape: [2, 2, 3, 4]}, {shape: [5, 2]}, {}, {shape: [1, 3]}]

  - name: invalid
    description: An odd head size, caches of the wrong width, rank 3 without `num_heads`, and a position past the caches.
    advisory: true
    matrix:
      wrong: [{x: [1, 1, 1, 5], cache: [3, 2], id: 0}, {x: [1, 1, 1, 4], cache: [3, 4], id: 0},
              {x: [1, 1, 4], cache: [3, 2], id: 0}, {x: [1, 1, 1, 4], cache: [3, 2], id: 3}]
    inputs: [{shape: $wrong.x}, {shape: $wrong.cache}, {}, {values: [[$wrong.id]]}]
    expect: error

  - name: decoding-a-batch
    description: With one token each, the sequences of a batch are still at different positions.
    inputs: [{shape: [3, 2, 1, 8]}, {shape: [300, 4]}, {}, {values: [[5], [299], [0]]}]

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    inputs: [{shape: [3, 5, 71, 66]}, {shape: [131, 33]}, {}, {}]

  - name: round-sizes
    description: The usual head sizes, whole or in part, in both forms of input, with equal sizes that hide a swapped axis.
    matrix:
      interleaved: [false, true]
      of:
        - {x: [2, 4, 4, 32], heads: null, part: null, cache: [16, 16]}
        - {x: [1, 8, 16, 64], heads: null, part: 16, cache: [64, 8]}
        - {x: [2, 2, 5, 128], heads: null, part: null, cache: [9, 64]}
        - {x: [2, 3, 3, 256], heads: null, part: 64, cache: [9, 32]}
        - {x: [3, 3, 192], heads: 3, part: null, cache: [32, 32]}
        - {x: [2, 1, 2560], heads: 32, part: 40, cache: [9, 20]}
    inputs: [{shape: $of.x}, {shape: $of.cache}, {}, {}]
    attrs: {num_heads: $of.heads, rotary_embedding_dim: $of.part, interleaved: $interleaved}

  - name: partial-without-positions
    description: Without positions a row of the cache is as long as the rotated part needs, not the head.
    shapes: [[2, 2, 2, 64], [3, 3, 1, 48]]
    matrix: {interleaved: [false, true]}
    attrs: {rotary_embedding_dim: 32, interleaved: $interleaved}

  - name: sizes-of-dtypes
    description: Each dtype has its own vector width, and so its own whole blocks and tails.
    dtypes: [float16, bfloat16]
    matrix: {interleaved: [false, true]}
    inputs: [{shape: [2, 3, 256]}, {shape: [9, 32]}, {}, {}]
    attrs: {num_heads: 2, rotary_embedding_dim: 64, interleaved: $interleaved}

  - name: past-the-grid
    description: More tokens than a grid has blocks, at positions that do not fit 16 bits.
    inputs: [{shape: [1, 1, 65543, 4]}, {shape: [100003, 2]}, {}, {}]

  - name: sweep
    description: The head sizes of real models, whole and in part.
    tier: full
    matrix: {size: [64, 80, 96, 128], part: [null, 32, 40], interleaved: [false, true]}
    inputs: [{shape: [2, 4, 17, $size]}, {}, {}]
    attrs: {interleaved: $interleaved, rotary_embedding_dim: $part}
    dtypes: [float16, bfloat16, float32]
