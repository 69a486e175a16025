# The inputs are word ids, segment ids, the word, position and segment tables, gamma, beta, the mask and positions.
op: EmbedLayerNormalization
outputs: 2
attrs: {epsilon: 1e-12}
cases:
  - name: worked
    description: The first token's three rows add up to 1 and 5, and the second's to 4 and 2.
    inputs:
      - {values: [[1, 0]]}
      - {values: [[0, 1]]}
      - {values: [[1, 1], [0, 4]]}
      - {values: [[1, 0], [2, 0]]}
      - {values: [[0, 1], [1, 1]]}
      - {values: [2, 3]}
      - {values: [10, 20]}
      - {values: [[1, 0]]}
    expect: [{values: [[[8, 23], [12, 17]]]}, {values: [1]}]

  - name: bert
    description: Segments and a mask of padding on the right, with tables that are part of the model.
    matrix: {hidden: [8, 37]}
    inputs:
      - {shape: [3, 4]}
      - {}
      - {shape: [50, $hidden], constant: true}
      - {shape: [9, $hidden], constant: true}
      - {shape: [2, $hidden], constant: true}
      - {constant: true}
      - {constant: true}
      - {values: [[1, 1, 1, 1], [1, 0, 0, 0], [1, 1, 1, 0]]}
    attrs: {mask_index_type: 1, epsilon: 1e-12}
    dtypes: [float16, float32]

  - name: embedding-sum
    description: The third output is the sum before the norm.
    inputs: [{shape: [2, 4]}, {}, {shape: [9, 12]}, {shape: [4, 12]}, {shape: [2, 12]}, {}, {}]
    dtypes: [float16, float32]
    outputs: 3

  - name: positions
    description: Without segments or a mask, and with positions for each sequence or for all.
    matrix: {positions: [null, {shape: [2, 5]}, {shape: [1, 5]}]}
    inputs: [{shape: [2, 5]}, null, {shape: [300, 20]}, {shape: [11, 20]}, null, {}, {}, null, $positions]

  - name: no-mask-index
    description: Where the index is not wanted, there is one output.
    inputs: [{shape: [2, 5]}, null, {shape: [7, 20]}, {shape: [5, 20]}, null, {}, {}]
    attrs: {mask_index_type: 0, epsilon: 1e-12}
    outputs: 1

  - name: epsilon
    description: Rows so small that epsilon counts, at its default and at another value.
    matrix: {epsilon: [null, 1e-11]}
    inputs: [{shape: [2, 3]}, null, {shape: [7, 24], fill: &tiny {normal: [0, 1e-6]}}, {shape: [3, 24], fill: *tiny}, null, {}, {}]
    attrs: {epsilon: $epsilon}

  - name: corners
    description: A NaN or an infinity spoils the tokens that look it up, and every magnitude is normalized.
    inputs: [{shape: [1, 13], fill: {permutation: 13}}, null, {shape: [13, 19]}, {shape: [13, 19], fill: uniform}, null, {fill: uniform}, {fill: uniform}]
    fills: [special, extremes]

  - name: many-tokens
    description: More tokens than a grid has blocks, and more words than 16 bits can count.
    inputs: [{shape: [21848, 3]}, null, {shape: [66000, 3]}, {shape: [3, 3]}, null, {}, {}]

  - name: unknown-word
    description: An id past the table must be refused, and not read.
    inputs: [{values: [[0, 7]]}, null, {shape: [7, 4]}, {shape: [2, 4]}, null, {}, {}]
    expect: error

  - name: shapes
    description: Rows and tokens that end in a part of a tile, and no tokens at all.
    matrix: {tokens: [0, 19]}
    inputs: [{shape: [2, $tokens]}, null, {shape: [30, 75]}, {shape: [19, 75]}, null, {}, {}]

  - name: extreme-weights
    description: Results may be infinite, or subnormal in float16.
    inputs: [{shape: [1, 4]}, null, {shape: [3, 4]}, {shape: [4, 4]}, null, {values: [1, 2e-5, -3e-5, 1]}, {values: [inf, 0, 0, -inf]}]
    dtypes: [float16]

  - name: model-size
    description: The width and the positions of BERT.
    tier: full
    inputs: [{shape: [2, 128]}, {}, {shape: [3000, 768]}, {shape: [512, 768]}, {shape: [2, 768]}, {}, {}]
