op: Split
cases:
  - name: worked
    description: Lengths of 1 and 2 along the last axis.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}]
    attrs: {axis: 1, split: [1, 2]}
    expect: [{values: [[1], [4]]}, {values: [[2, 3], [5, 6]]}]

  - name: worked-uneven
    description: Only the last part is smaller, so 7 in three is 3, 3 and 1, not 3, 2 and 2.
    inputs: [{values: [1, 2, 3, 4, 5, 6, 7]}]
    attrs: {num_outputs: 3}
    expect: [{values: [1, 2, 3]}, {values: [4, 5, 6]}, {values: [7]}]

  - name: every-axis
    description: Equal halves along every axis, counted from either end.
    shapes: [[2, 4, 6]]
    axes: [-3, -2, -1, 0, 1, 2]
    attrs: {num_outputs: 2}

  - name: equal-parts
    description: Before opset 18 the number of outputs alone says how many parts there are.
    shapes: [[6, 5]]
    opsets: [11, 13, 18]
    matrix: {parts: [1, 3]}
    attrs: {num_outputs: $parts}

  - name: uneven-parts
    description: The parts are the size rounded up, and the last takes what is left.
    opset: 18
    matrix: {s: [{n: 5, parts: 2}, {n: 10, parts: 4}, {n: 37, parts: 5}]}
    inputs: &input [{shape: [2, $s.n, 3]}]
    attrs: &counted {axis: 1, num_outputs: $s.parts}

  - name: nothing-left
    description: Rounding up leaves the last part empty.
    matrix: {s: [{n: 4, parts: 3}, {n: 6, parts: 4}, {n: 0, parts: 2}]}
    inputs: *input
    attrs: *counted

  - name: lengths
    description: Each part starts where all those before it end, empty ones among them.
    opset: 18
    shapes: [[2, 9, 3]]
    matrix: {split: [[9], [1, 6, 2], [0, 4, 5], [4, 0, 5], [4, 5, 0], [1, 1, 1, 1, 1, 1, 1, 1, 1]]}
    attrs: {axis: -2, split: $split}

  - name: rows
    description: Parts that end inside a vector, and ones longer than a copy's block.
    matrix: {s: [{n: 57, split: [7, 17, 33]}, {n: 1400, split: [1031, 369]}]}
    inputs: [{shape: [3, $s.n]}]
    attrs: {axis: -1, split: $s.split}

  - name: edge-shapes
    description: A high rank, and a zero on another axis.
    shapes: [[3, 1, 2, 1, 2, 3], [3, 0], [3, 2, 0]]
    attrs: {split: [2, 1]}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[5, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]
    fills: [extremes]
    attrs: &usual {split: [2, 3]}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[5, 13]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[5, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 138], [2, 16, 128]]
    attrs: {axis: -1, num_outputs: 2}

  - name: opsets
    description: Every version.
    shapes: [[5, 13]]
    opsets: [11, 13, 18]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[5, 13]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[5, 13]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      Lengths that do not add up, a negative one, and an axis out of range. ONNX demands no error.
    advisory: true
    shapes: [[4, 4]]
    matrix: {s: [{split: [1, 2], axis: 0}, {split: [5, -1], axis: 0}, {split: [2, 2], axis: 2}]}
    attrs: {split: $s.split, axis: $s.axis}
    expect: error

  - name: invalid-uneven
    description: Before opset 18 the parts must be equal. ONNX demands no error.
    advisory: true
    shapes: [[5]]
    opsets: [11, 13]
    attrs: {num_outputs: 2}
    expect: error

  - name: past-one-launch
    description: More parts than one launch has pointers for, and parts longer than one grid.
    matrix: {s: [{x: [2, 134], parts: 67}, {x: [1, 132002], parts: 2}]}
    inputs: [{shape: $s.x}]
    attrs: {axis: 1, num_outputs: $s.parts}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[517, 259]]
    matrix: {by: [{axis: 0, split: [258, 259]}, {axis: 1, split: [128, 131]}]}
    attrs: {axis: $by.axis, split: $by.split}

  - name: blocks-of-channels
    description: Channels stored in blocks can be parted block by block only if every part fills its own.
    shapes: [[2, 48, 2, 3]]
    matrix: {split: [[16, 3, 29], [8, 32, 8]]}
    attrs: {axis: 1, split: $split}

  - name: almost-even
    description: The first or the last part has the length of an even split, and the others do not.
    shapes: [[2, 9]]
    matrix: {split: [[3, 1, 5], [5, 1, 3]]}
    attrs: {axis: 1, split: $split}

  - name: round-sizes
    description: Parts that fill whole vectors, beside parts that put the next one out of line.
    matrix:
      of:
        - {x: [4, 192], axis: 1, split: [64, 64, 64]}
        - {x: [3, 289], axis: 1, split: [256, 1, 32]}
        - {x: [5, 30], axis: 1, split: [8, 16, 6]}
        - {x: [300, 3], axis: 1, split: [1, 1, 1]}
        - {x: [7, 1024], axis: 0, split: [1, 4, 2]}
        - {x: [1, 4, 18, 32], axis: 2, split: [16, 2]}
    inputs: [{shape: $of.x}]
    attrs: {axis: $of.axis, split: $of.split}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[3, 384]]
    matrix: {split: [[64, 320], [16, 291, 77]]}
    attrs: {axis: 1, split: $split}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 6]]
    attrs: {axis: 1, split: [1, 5]}

  - name: uneven-negative-axis
    description: The last part is shorter along an axis that is counted from the end.
    shapes: [[3, 5]]
    axes: [-1, -2]
    attrs: {num_outputs: 2}

  - name: first-opsets
    from: ../shared/versions.yaml
    attrs: {axis: 2, split: [2, 17]}
