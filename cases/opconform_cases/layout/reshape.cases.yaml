op: Reshape
cases:
  - name: worked
    description: The elements keep their row-major order.
    inputs: [{values: [[1, 2, 3], [4, 5, 6]]}]
    attrs: {shape: [3, 2]}
    expect: [{values: [[1, 2], [3, 4], [5, 6]]}]

  - name: targets
    description: A 0 copies the dimension at its own place, and -1 takes what is left.
    opset: 18
    shapes: [[2, 3, 4]]
    matrix:
      to: [[24], [-1], [2, 3, 4], [4, 3, 2], [0, -1], [-1, 0], [4, 0, -1], [0, 0, 0, -1],
           [1, 2, 1, 2, 3, 2, 1]]
    attrs: {shape: $to}

  - name: same-count
    description: Six elements in each of their shapes.
    shapes: [[3, 2]]
    matrix: {to: [[2, 3], [6, 1]]}
    attrs: {shape: $to}

  - name: scalars
    description: An empty shape makes a scalar, and a scalar has one element.
    matrix: {r: [{x: [1, 1], to: []}, {x: [], to: []}, {x: [], to: [-1]}, {x: [], to: [1, 1]}]}
    inputs: &input [{shape: $r.x}]
    attrs: {shape: $r.to}

  - name: empty
    description: A 0 still copies when the input is empty, and -1 may come out as 0.
    matrix:
      r:
        - {x: [0, 3], to: [0, 5]}
        - {x: [2, 0], to: [0, 0, 3]}
        - {x: [2, 0], to: [-1, 4]}
        - {x: [2, 3, 0], to: [0, -1]}
    inputs: *input
    attrs: {shape: $r.to}

  - name: allowzero
    description: With allowzero a 0 is a dimension of 0, and -1 works as ever.
    opsets: [14, 24]
    matrix: {r: [{x: [0, 3], to: [3, 0]}, {x: [2, 0, 4], to: [0]}, {x: [2, 6], to: [-1, 4]}]}
    inputs: *input
    attrs: {shape: $r.to, allowzero: true}

  - name: long
    description: More elements than a copy's block.
    shapes: [[67, 63]]
    attrs: {shape: [21, -1]}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 2, 7]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [extremes]
    attrs: &usual {shape: [7, -1]}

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

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [2, 16, 64]]
    attrs: {shape: [0, -1]}

  - name: opsets
    description: Every version.
    shapes: [[3, 2, 7]]
    opsets: [11, 13, 14, 19, 21, 23]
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
      The wrong count, two -1, one that does not divide, -2, and a 0 past the rank. ONNX demands no
      error.
    advisory: true
    shapes: [[2, 3]]
    matrix: {to: [[7], [-1, -1], [4, -1], [-2, 3], [2, 3, 0]]}
    attrs: {shape: $to}
    expect: error

  - name: zero-beside-inferred
    description: With allowzero, -1 beside a 0 could be anything. ONNX demands no error.
    advisory: true
    shapes: [[0, 3]]
    attrs: {shape: [0, -1], allowzero: true}
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[259, 257]]
    attrs: {shape: [257, 259]}

  - name: round-sizes
    description: A copy in wide words, of whole blocks or with a tail of bytes.
    dtypes: [uint8, float32]
    shapes: [[4, 256], [3, 97]]
    exclude: [{dtype: float32, shape: [3, 97]}]
    fills: [{uniform: [0, 250]}]
    attrs: {shape: [-1]}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 5]]
    attrs: {shape: [-1]}

  - name: zeros-that-could-be-copied
    description: With allowzero a 0 stays 0, also where copying the dimension would fit.
    inputs: [{shape: [19, 0]}]
    attrs: {shape: [0, 0, 3], allowzero: true}

  - name: small-types
    from: ../shared/small_types.yaml
    attrs: {shape: [7, -1]}

  - name: two-bits
    from: ../shared/small_types.yaml
    attrs: {shape: [7, -1]}
