op: DepthToSpace
cases:
  - name: worked
    description: DCR takes a block from every second channel, and CRD from four in a row.
    matrix:
      m:
        - {mode: DCR, y: [0, 2, 4, 6, 1, 3, 5, 7]}
        - {mode: CRD, y: [0, 1, 2, 3, 4, 5, 6, 7]}
    inputs: [{shape: [1, 8, 1, 1], values: [0, 1, 2, 3, 4, 5, 6, 7]}]
    attrs: {blocksize: 2, mode: $m.mode}
    expect: [{shape: [1, 2, 2, 2], values: $m.y}]

  - name: blocks
    description: Each mode, with several output channels, odd blocks and rows past a vector.
    opset: 18
    matrix:
      mode: [DCR, CRD]
      b:
        - {x: [2, 3, 2, 3], size: 1}
        - {x: [2, 4, 3, 2], size: 2}
        - {x: [2, 12, 2, 17], size: 2}
        - {x: [1, 18, 2, 3], size: 3}
        - {x: [1, 32, 1, 1], size: 4}
        - {x: [1, 8, 9, 67], size: 2}
    inputs: [{shape: $b.x}]
    attrs: {blocksize: $b.size, mode: $mode}

  - name: empty
    description: A zero in each dimension.
    shapes: [[0, 4, 2, 3], [1, 0, 2, 3], [1, 4, 0, 3], [1, 4, 2, 0]]
    attrs: {blocksize: 2}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[2, 8, 2, 3]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]
    attrs: &usual {blocksize: 2}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[2, 8, 2, 3]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[2, 8, 2, 3]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[1, 4, 19, 67], [1, 4, 8, 32]]
    attrs: {blocksize: 2}

  - name: opsets
    description: Every version.
    shapes: [[2, 8, 2, 3]]
    opsets: [11, 13]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[2, 8, 2, 3]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[2, 8, 2, 3]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: Channels that make no whole block, and another rank than 4. ONNX demands no error.
    advisory: true
    shapes: [[1, 6, 2, 2], [4, 2, 2]]
    attrs: *usual
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[3, 27, 29, 29]]
    attrs: {blocksize: 3}

  - name: round-sizes
    description: Larger blocks, channels and rows that fill whole vectors, and equal sizes that hide a swapped axis.
    matrix:
      mode: [DCR, CRD]
      of:
        - {x: [1, 64, 8, 8], size: 2}
        - {x: [2, 16, 4, 32], size: 4}
        - {x: [1, 128, 2, 3], size: 8}
        - {x: [2, 36, 3, 16], size: 3}
        - {x: [3, 50, 2, 1], size: 5}
        - {x: [1, 4, 4, 4], size: 2}
    inputs: [{shape: $of.x}]
    attrs: {blocksize: $of.size, mode: $mode}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[1, 8, 2, 147]]
    matrix: {mode: [DCR, CRD]}
    attrs: {blocksize: 2, mode: $mode}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[21851, 8, 3, 1]]
    attrs: {blocksize: 2}

  - name: first-opsets
    from: ../shared/versions.yaml
    shapes: [[2, 8, 3, 5]]
    attrs: {blocksize: 2}

  - name: last-opset
    from: ../shared/versions.yaml
    shapes: [[2, 8, 3, 5]]
    attrs: {blocksize: 2, mode: CRD}
