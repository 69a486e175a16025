op: Unpack
opset: 29
cases:
  - name: worked
    description: The first code has the lowest bits, and a code may span two words.
    inputs: [{values: [136, 198, 250]}]
    attrs: {bits: 3, count: 8}
    expect: [{values: [0, 1, 2, 3, 4, 5, 6, 7]}]

  - name: worked-groups
    description: A byte holds five ternary codes. Those past the count are ignored.
    inputs: [{values: [102, 241]}]
    attrs: {radix: 3, group_size: 5, count: 7}
    expect: [{values: [0, 1, 2, 0, 1, 1, 2]}]

  - name: widths
    description: Every width, in rows whose last word has spare bits that are not zero.
    matrix: {bits: [1, 2, 3, 4, 5, 6, 7, 8], word: [{type: uint8, bits: 8}, {type: uint32, bits: 32}]}
    inputs: [{shape: [3, (67 * $bits - 1) // $word.bits + 1], dtype: $word.type}]
    attrs: {bits: $bits, count: 67}

  - name: groups
    description: Groups that do not fill whole bytes, of a power of two, and of more bits than a float64 holds.
    matrix:
      g:
        - {radix: 5, size: 3, words: 10}
        - {radix: 4, size: 3, words: 9}
        - {radix: 3, size: 39, words: 8}
        - {radix: 256, size: 7, words: 34}
    inputs: [{shape: [2, $g.words], dtype: uint32}]
    attrs: {radix: $g.radix, group_size: $g.size, count: 131}

  - name: every-axis
    description: The axis counts from either end.
    shapes: [[5, 5, 5]]
    axes: [0, 1, 2, -2]
    attrs: {bits: 3, count: 13}

  - name: sizes
    description: No codes, no rows, whole vectors, and more than a block.
    matrix: {s: [{rows: 2, n: 0}, {rows: 0, n: 5}, {rows: 4, n: 128}, {rows: 19, n: 523}]}
    inputs: [{shape: [$s.rows, ($s.n + 1) // 2]}]
    attrs: {bits: 4, count: $s.n}

  - name: weights
    description: A layer's weights.
    tier: full
    inputs: [{shape: [1024, 256], dtype: uint32}]
    attrs: {bits: 4, count: 2048}
