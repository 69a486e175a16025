op: OneHot
cases:
  - name: worked
    description: The off value comes first; -1 is the last class, and 3 and -4 are none.
    inputs: [{values: [0, -1, 3, -4]}, {values: [2, 5]}]
    attrs: {depth: 3}
    expect: [{values: [[5, 2, 2], [2, 2, 5], [2, 2, 2], [2, 2, 2]]}]

  - name: every-axis
    description: The axis is a place in the output, counted from either end.
    opset: 18
    shapes: [[2, 3]]
    axes: [-3, -2, -1, 0, 1, 2]
    attrs: &usual {depth: 4}

  - name: dtypes
    description: The values are copied exactly, in every dtype.
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    inputs: [{shape: [3, 5]}, {fill: extremes}]
    attrs: *usual

  - name: index-types
    description: Indices may have any number type.
    matrix: {type: [int8, uint8, int16, int32, uint32, uint64, float16, float32, float64]}
    inputs: [{values: [0, 3, 4, 1, 100], dtype: $type}, {}]
    attrs: *usual

  - name: negative-indices
    description: Indices wrap once, down to -depth, in each signed type.
    matrix: {type: [int32, int64, float32]}
    inputs: [{values: [-1, -4, -5, -8, 2], dtype: $type}, {}]
    attrs: *usual

  - name: fractional-indices
    description: A float index is cast, towards zero, before it is wrapped or checked.
    inputs: [{values: [0.9, 1.5, 3.99, -0.5, -1.5, -4.5], dtype: float32}, {}]
    attrs: *usual

  - name: far-indices
    description: An index that names a class once it is cut to 8, 16 or 32 bits names none.
    inputs: [{values: [257, 65537, 4294967297, -4294967295, 1]}, {}]
    attrs: *usual

  - name: special-values
    description: The values are selected, so an infinite one does not make the other NaN.
    matrix: {values: [[-inf, 0], [0, inf], [1, nan], [1e30, 1]]}
    inputs: [{values: [0, 2, 1]}, {values: $values}]
    attrs: *usual

  - name: sizes
    description: A single index or class, a high rank, and many indices or classes.
    matrix:
      o:
        - {indices: [1], depth: 3}
        - {indices: [9], depth: 1}
        - {indices: [2, 1, 2, 3, 2], depth: 3}
        - {indices: [1031], depth: 5}
        - {indices: [11], depth: 1031}
    inputs: [{shape: $o.indices}, {}]
    attrs: {depth: $o.depth}

  - name: scalar
    description: A scalar index gives a vector, though ONNX's shape inference refuses it.
    inputs: [{values: 2}, {}]
    attrs: *usual

  - name: empty
    description: No indices give no rows.
    shapes: [[0], [2, 0]]
    axes: [0, -1]
    attrs: *usual

  - name: constants
    description: The values are usually known when the model is built, and the indices may be.
    matrix: {constant: [false, true]}
    inputs: [{shape: [3, 5], constant: $constant}, {constant: true}]
    attrs: *usual

  - name: invalid
    description: Three values, no classes, and an axis out of range. ONNX demands no error.
    advisory: true
    matrix: {o: [{n: 3, depth: 4, axis: 0}, {n: 2, depth: 0, axis: 0}, {n: 2, depth: 4, axis: 2}]}
    inputs: [{values: [0, 1]}, {shape: [$o.n]}]
    attrs: {depth: $o.depth, axis: $o.axis}
    expect: error

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    inputs: [{shape: [259]}, {values: [2, 5]}]
    attrs: {depth: 257}

  - name: depth-past-the-index-type
    description: Classes that are counted in the type of the indices wrap, or round, onto other classes.
    matrix: {o: [{type: uint8, index: 5}, {type: int8, index: -5}, {type: float16, index: 2048}]}
    inputs: [{values: [$o.index, 0], dtype: $o.type}, {}]
    attrs: {depth: 2053}

  - name: whole-vectors
    description: A depth that leaves no tail, with classes in its last vector.
    inputs: [{values: [63, 0, 60, 33]}, {values: [2, 5]}]
    attrs: {depth: 64}

  - name: round-sizes
    description: Depths and counts that fill whole vectors, with the new axis first, in the middle and last.
    matrix:
      of:
        - {x: [64], depth: 2, axis: -1}
        - {x: [32], depth: 16, axis: 0}
        - {x: [8, 8], depth: 8, axis: 1}
        - {x: [2, 4, 32], depth: 10, axis: 1}
        - {x: [5, 1], depth: 256, axis: -2}
        - {x: [2, 8], depth: 1024, axis: -1}
    inputs: [{shape: $of.x}, {values: [2, 5]}]
    attrs: {depth: $of.depth, axis: $of.axis}

  - name: sizes-of-dtypes
    description: A fill of bytes suits an off value of one byte only.
    dtypes: [uint8, float16, int64]
    inputs: [{shape: [5]}, {values: [3, 200]}]
    attrs: {depth: 291}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    inputs: [{shape: [65543]}, {values: [2, 5]}]
    attrs: {depth: 5}

  - name: two-indices
    description: The indices could pass for the values, so only their order tells the operands apart.
    inputs: [{values: [1, 3]}, {values: [2, 0], dtype: int64}]
    attrs: *usual

  - name: no-wrapping
    description: Before opset 11 a negative index names no class, like one that is too large.
    opset: 9
    inputs: [{values: [0, 2, -1, 3, -3]}, {values: [2, 5]}]
    attrs: {depth: 3}

  - name: first-opsets
    from: ../shared/versions.yaml
    opsets: [9]
    attrs: {depth: 4, axis: 1}

  - name: last-opset
    from: ../shared/versions.yaml
    dtypes: [bfloat16]
    attrs: {depth: 4}
