op: SpaceToDepth
cases:
  - name: worked
    description: The place within a block counts slower than the channel, as in DepthToSpace's DCR.
    inputs: [{values: [[[[0, 1], [2, 3]], [[4, 5], [6, 7]]]]}]
    attrs: {blocksize: 2}
    expect: [{shape: [1, 8, 1, 1], values: [0, 4, 1, 5, 2, 6, 3, 7]}]

  - name: blocks
    description: Several channels, odd blocks, one block alone, and rows past a vector.
    opset: 18
    matrix:
      b:
        - {x: [2, 3, 2, 3], size: 1}
        - {x: [2, 1, 6, 4], size: 2}
        - {x: [2, 3, 4, 34], size: 2}
        - {x: [1, 2, 6, 9], size: 3}
        - {x: [1, 2, 4, 4], size: 4}
        - {x: [1, 17, 2, 4], size: 2}
        - {x: [1, 2, 18, 134], size: 2}
    inputs: [{shape: $b.x}]
    attrs: {blocksize: $b.size}

  - name: empty
    description: A zero in each dimension.
    shapes: [[0, 2, 2, 4], [1, 0, 2, 4], [1, 2, 0, 4], [1, 2, 2, 0]]
    attrs: {blocksize: 2}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[2, 2, 4, 6]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]
    attrs: &usual {blocksize: 2}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[2, 2, 4, 6]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[2, 2, 4, 6]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[1, 1, 38, 134], [1, 1, 16, 128]]
    attrs: {blocksize: 2}

  - name: opsets
    description: Every version.
    shapes: [[2, 2, 4, 6]]
    opsets: [11, 13]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[2, 2, 4, 6]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[2, 2, 4, 6]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      A height or width that the blocks do not tile, and another rank than 4. ONNX demands no error.
    advisory: true
    shapes: [[1, 1, 3, 4], [1, 1, 4, 3], [2, 2, 2]]
    attrs: *usual
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[3, 3, 87, 87]]
    attrs: {blocksize: 3}

  - name: round-sizes
    description: Larger blocks, channels and rows that fill whole vectors, and equal sizes that hide a swapped axis.
    matrix:
      of:
        - {x: [1, 16, 16, 16], size: 2}
        - {x: [2, 1, 16, 128], size: 4}
        - {x: [1, 2, 16, 24], size: 8}
        - {x: [2, 4, 9, 48], size: 3}
        - {x: [3, 2, 10, 5], size: 5}
        - {x: [1, 1, 8, 8], size: 2}
    inputs: [{shape: $of.x}]
    attrs: {blocksize: $of.size}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[1, 2, 4, 294]]
    attrs: {blocksize: 2}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[21851, 2, 6, 2]]
    attrs: {blocksize: 2}

  - name: modes
    description: From opset 28 the channel may be the slowest part of the depth, as in pixel_unshuffle.
    opset: 28
    matrix: {mode: [DCR, CRD, null], size: [{block: 2, x: [2, 3, 4, 10]}, {block: 3, x: [1, 2, 6, 9]}]}
    inputs: [{shape: $size.x}]
    attrs: {blocksize: $size.block, mode: $mode}

  - name: worked-crd
    description: Each channel's block stays together.
    opset: 28
    inputs: [{shape: [1, 2, 2, 2], fill: arange}]
    attrs: {blocksize: 2, mode: CRD}
    expect: [{shape: [1, 8, 1, 1], values: [0, 1, 2, 3, 4, 5, 6, 7]}]
