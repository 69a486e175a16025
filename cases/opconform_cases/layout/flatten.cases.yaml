op: Flatten
cases:
  - name: worked
    description: By default the first axis stays and the rest merge.
    inputs: [{values: [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]}]
    expect: [{values: [[1, 2, 3, 4], [5, 6, 7, 8]]}]

  - name: every-axis
    description: The axis runs from -rank to rank itself, and the result is always a matrix.
    opset: 18
    shapes: [[2, 3, 4, 5]]
    axes: [-4, -3, -2, -1, 0, 1, 2, 3, 4]

  - name: low-ranks
    description: A scalar and a vector become matrices too.
    matrix: {r: [{x: [], axis: 0}, {x: [5], axis: 0}, {x: [5], axis: 1}, {x: [5], axis: -1}]}
    inputs: [{shape: $r.x}]
    attrs: {axis: $r.axis}

  - name: empty
    description: The other side's product survives a 0, which a reshape with -1 or 0 loses.
    shapes: [[0, 3, 4], [2, 0, 4], [2, 3, 0]]
    axes: [1, -1]

  - name: large
    description: A high rank, and more elements than a copy's block.
    shapes: [[2, 1, 3, 2, 1, 2, 2], [3, 37, 39]]

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 2, 7]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [extremes]

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 2, 7]]
    dtypes: [float16, float32]
    fills: [special]

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 2, 7]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]

  - {name: tiles, from: scatter_elements.cases.yaml}

  - name: opsets
    description: Every version.
    shapes: [[3, 2, 7]]
    opsets: [11, 13, 21, 23]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 2, 7]]
    inputs: [{constant: true}]

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 2, 7]]
    layouts: [transposed, strided]

  - name: axis-out-of-range
    description: The axis may be the rank, but no more. ONNX demands no error.
    advisory: true
    shapes: [[2, 3]]
    axes: [3, -3]
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[7, 37, 257]]
    attrs: {axis: 2}

  - name: round-sizes
    description: A copy in wide words, of whole blocks or with a tail of bytes.
    dtypes: [uint8, float32]
    shapes: [[4, 256], [3, 97]]
    exclude: [{dtype: float32, shape: [3, 97]}]
    fills: [{uniform: [0, 250]}]
    attrs: {axis: 0}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    attrs: {axis: 0}

  - name: small-types
    from: ../shared/small_types.yaml

  - name: first-opsets
    from: ../shared/versions.yaml
    opsets: [7, 9]
    attrs: {axis: 2}

  - name: two-bits
    from: ../shared/small_types.yaml
