op: GatherElements
cases:
  - name: worked
    description: Each index picks within its own row, and -1 is the last column.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}, {values: [[-1, 0], [1, 1]]}]
    attrs: {axis: 1}
    expect: [{values: [[3, 1], [5, 5]]}]

  - {name: every-axis, from: scatter_elements.cases.yaml}

  - name: lengths
    description: Along the axis, the indices may be fewer or more than the data.
    matrix: {n: [1, 9], type: [int32, int64], constant: [false, true]}
    inputs: [{shape: [2, 4, 3]}, {shape: [2, $n, 3], dtype: $type, constant: $constant}]
    attrs: {axis: 1}

  - name: smaller-indices
    description: The equations also hold for indices that are smaller along the other axes.
    opset: 18
    axes: [0, 1, -1]
    matrix: {indices: [[2, 3, 2], [1, 1, 1]]}
    inputs: [{shape: [3, 4, 5]}, {shape: $indices}]

  - {name: permutations, from: gather.cases.yaml}

  - name: one-column
    description: With one element along the axis, each row repeats its own.
    inputs: [{shape: [3, 1]}, {shape: [3, 3]}]
    attrs: {axis: 1}

  - name: sizes
    description: One element, a high rank, rows past a vector, and indices past 8 bits.
    shapes: [[1], [2, 1, 2, 3, 1, 3], [3, 33], [2, 2111]]
    axes: [0, -1]

  - name: empty
    description: No indices give no elements.
    matrix: {g: [{x: [3, 2], indices: [0, 2]}, {x: [3, 0], indices: [2, 0]}]}
    inputs: &inputs [{shape: $g.x}, {shape: $g.indices}]

  - {name: dtypes, from: gather.cases.yaml}
  - {name: special-values, from: gather.cases.yaml}
  - {name: subnormals, from: gather.cases.yaml}
  - {name: tiles, from: scatter_elements.cases.yaml}
  - {name: opsets, from: gather.cases.yaml}
  - {name: constant-input, from: gather.cases.yaml}
  - {name: memory-layouts, from: gather.cases.yaml}

  - name: index-out-of-range
    description: One past either end is an error.
    matrix: {index: [3, -4]}
    inputs: [{shape: [3]}, {values: [$index]}]
    expect: error

  - name: invalid-shapes
    description: >-
      Indices of another rank, or larger than the data along another axis. ONNX demands no error.
    advisory: true
    matrix: {g: [{x: [3, 2], indices: [2]}, {x: [3, 2], indices: [3, 3]}]}
    inputs: *inputs
    expect: error

  - {name: shared-among-threads, from: concat.cases.yaml}

  - name: round-sizes
    description: Rows that fill whole vectors, along each axis, and indices that do not fit 16 bits.
    matrix:
      of:
        - {x: [16, 64], indices: [16, 8], axis: 1}
        - {x: [4, 1024], indices: [4, 256], axis: 1}
        - {x: [256, 12], indices: [256, 1], axis: 1}
        - {x: [32, 32], indices: [16, 32], axis: 0}
        - {x: [2, 12, 128], indices: [2, 4, 128], axis: 1}
        - {x: [3, 5, 4, 16], indices: [3, 5, 2, 16], axis: -2}
        - {x: [70001], indices: [67], axis: 0}
    inputs: [{shape: $of.x}, {shape: $of.indices}]
    attrs: {axis: $of.axis}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    axes: [0, 1]
    inputs: [{shape: [5, 291]}, {shape: [5, 291], dtype: int32}]

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    attrs: {axis: 1}
