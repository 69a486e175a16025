op: Pack
opset: 29
cases:
  - name: worked
    description: The first code takes the lowest bits, a code may span two words, and each row starts a new word.
    matrix:
      w: [{type: uint8, y: [[65, 12], [31, 64]]}, {type: uint32, y: [[3137], [16415]]}]
    inputs: [{values: [[1, 2, 3], [31, 0, 16]]}]
    attrs: {bits: 5, output_type: $w.type}
    expect: [{values: $w.y}]

  - name: worked-groups
    description: Five ternary codes make a byte, and a last group is filled up with zeros.
    inputs: [{values: [0, 1, 2, 0, 1, 1, 2]}]
    attrs: {radix: 3, group_size: 5}
    expect: [{values: [102, 7]}]

  - name: widths
    description: Every width, in rows that end inside a word.
    shapes: [[3, 67]]
    matrix: {bits: [1, 2, 3, 4, 5, 6, 7, 8], type: [uint8, uint32]}
    attrs: {bits: $bits, output_type: $type}

  - name: groups
    description: Groups that do not fill whole bytes, of a power of two, and of more bits than a float64 holds.
    shapes: [[2, 131]]
    matrix:
      g: [{radix: 5, size: 3}, {radix: 4, size: 3}, {radix: 3, size: 39}, {radix: 256, size: 7}]
    attrs: {radix: $g.radix, group_size: $g.size, output_type: uint32}

  - name: every-axis
    description: The axis counts from either end.
    shapes: [[5, 19, 9]]
    axes: [0, 1, 2, -2]
    attrs: {bits: 3}

  - name: sizes
    description: No codes, no rows, whole vectors, and more than a block.
    shapes: [[2, 0], [0, 5], [4, 128], [19, 523]]
    attrs: {bits: 4}

  - name: both-spellings
    description: A width excludes a radix.
    advisory: true
    shapes: [[8]]
    attrs: {bits: 2, radix: 4, group_size: 1}
    expect: error

  - name: weights
    description: A layer's weights, packed along either axis.
    tier: full
    shapes: [[1024, 2048]]
    axes: [0, 1]
    attrs: {bits: 4, output_type: uint32}

  - name: as-many-bytes-as-codes
    description: The result has the input's shape, but is no copy of it.
    shapes: [[2, 3]]
    attrs: {bits: 7}
