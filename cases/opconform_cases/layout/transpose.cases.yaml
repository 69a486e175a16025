op: Transpose
cases:
  - name: worked
    description: Axis i of the output is axis perm[i] of the input, not the other way round.
    inputs: [{values: [[[1, 2, 3], [4, 5, 6]]]}]
    attrs: {perm: [2, 0, 1]}
    expect: [{values: [[[1, 4]], [[2, 5]], [[3, 6]]]}]

  - name: no-perm
    description: By default all the axes are reversed, at any rank.
    shapes: [[], [5], [2, 3, 4], [2, 3, 4, 5], [2, 1, 3, 2, 1, 2, 3]]

  - name: rank-3
    description: Every permutation, on a cube too, where a wrong one has the right shape.
    opset: 18
    shapes: [[2, 3, 5], [3, 3, 3]]
    matrix: {perm: [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]]}
    attrs: &permuted {perm: $perm}

  - name: images
    description: The permutations of images and attention, with axes of 1 that merge or move freely.
    shapes: [[2, 3, 4, 5], [1, 17, 1, 9]]
    matrix: {perm: [[0, 2, 3, 1], [0, 3, 1, 2], [0, 2, 1, 3], [2, 3, 0, 1]]}
    attrs: *permuted

  - name: tiles
    description: Matrices that fill the tiles of each element size, and leave some over.
    shapes: [[8, 16], [17, 33], [67, 65], [2, 1031]]
    dtypes: [uint8, float16, float32]

  - name: empty
    description: A dimension of 0 moves like any other.
    shapes: [[0, 2, 3], [2, 0, 3], [2, 3, 0]]
    attrs: {perm: [1, 2, 0]}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 2, 7]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [extremes]
    attrs: &usual {perm: [2, 0, 1]}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 2, 7]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 2, 7]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: opsets
    description: Every version.
    shapes: [[3, 2, 7]]
    opsets: [11, 13, 21, 23]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 2, 7]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 2, 7]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      A perm that is too short, repeats an axis, or names one that is not there. ONNX demands no
      error.
    advisory: true
    shapes: [[2, 3, 4]]
    matrix: {perm: [[1, 0], [0, 1, 1], [0, 1, 3]]}
    attrs: *permuted
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257], [7, 259, 37]]

  - name: past-four-axes
    description: Higher ranks take a general loop; none of these permutations is its own inverse.
    matrix:
      by:
        - {x: [2, 3, 4, 2, 3], perm: [0, 2, 3, 4, 1]}
        - {x: [2, 2, 2, 2, 2], perm: [2, 0, 3, 1, 4]}
        - {x: [2, 3, 2, 4, 3, 2], perm: [0, 3, 4, 1, 5, 2]}
        - {x: [2, 2, 3, 2, 2, 3, 2], perm: [3, 0, 6, 4, 1, 5, 2]}
    inputs: [{shape: $by.x}]
    attrs: {perm: $by.perm}

  - name: round-sizes
    description: Whole tiles in batches, runs of whole vectors, few channels, and axes that merge or have size 1.
    matrix:
      of:
        - {x: [4, 4], perm: [1, 0]}
        - {x: [64, 64], perm: [1, 0]}
        - {x: [32, 256], perm: [1, 0]}
        - {x: [3, 16, 48], perm: [0, 2, 1]}
        - {x: [2, 37, 70], perm: [0, 2, 1]}
        - {x: [2, 12, 8, 64], perm: [0, 2, 1, 3]}
        - {x: [2, 8, 4, 16], perm: [0, 2, 3, 1]}
        - {x: [2, 16, 16, 3], perm: [0, 3, 1, 2]}
        - {x: [2, 4, 9, 33], perm: [0, 2, 3, 1]}
        - {x: [8, 3, 40], perm: [2, 1, 0]}
        - {x: [4, 4, 4, 4], perm: [1, 3, 0, 2]}
        - {x: [5, 1, 6, 1], perm: [1, 2, 3, 0]}
        - {x: [1, 5, 1, 6], perm: [2, 1, 3, 0]}
        - {x: [2, 5, 3, 4, 8], perm: [2, 0, 3, 1, 4]}
    inputs: [{shape: $of.x}]
    attrs: {perm: $of.perm}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[3, 32, 291]]
    matrix: {perm: [[0, 2, 1], [1, 0, 2]]}
    attrs: *permuted

  - name: past-the-grid
    description: More matrices in a batch than a grid has blocks.
    shapes: [[65543, 2, 3]]
    attrs: {perm: [0, 2, 1]}

  - name: high-ranks
    description: Permutations of six axes, in each element size.
    tier: full
    shapes: [[2, 3, 4, 2, 5, 3], [2, 1, 4, 1, 5, 3]]
    dtypes: [uint8, float16, float32, int64]
    matrix:
      perm: [[0, 3, 4, 1, 5, 2], [0, 1, 4, 2, 5, 3], [5, 0, 1, 2, 3, 4], [1, 2, 3, 4, 5, 0],
             [3, 4, 5, 0, 1, 2], [1, 0, 3, 2, 5, 4]]
    attrs: *permuted

  - name: empty-beside-one
    description: Moving only an axis of 1 is a Reshape, in which a 0 would copy a size.
    shapes: [[1, 0], [0, 1]]
    attrs: {perm: [1, 0]}

  - name: small-types
    from: ../shared/small_types.yaml
    attrs: {perm: [2, 0, 1]}

  - name: two-bits
    from: ../shared/small_types.yaml
    attrs: {perm: [2, 0, 1]}
