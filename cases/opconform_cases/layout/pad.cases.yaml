op: Pad
cases:
  - name: worked
    description: Two before and one after, in each mode; reflect does not repeat the edge.
    matrix:
      m:
        - {mode: constant, y: [0, 0, 1, 2, 3, 0]}
        - {mode: reflect, y: [3, 2, 1, 2, 3, 2]}
        - {mode: edge, y: [1, 1, 1, 2, 3, 3]}
        - {mode: wrap, y: [2, 3, 1, 2, 3, 1]}
    inputs: [{values: [1, 2, 3]}]
    attrs: {pads: [2, 1], mode: $m.mode}
    expect: [{values: $m.y}]

  - name: worked-twice-round
    description: A torus of two elements, padded by three before.
    inputs: [{values: [1, 2]}]
    attrs: {pads: [3, 0], mode: wrap}
    expect: [{values: [2, 1, 2, 1, 2]}]

  - name: worked-replaced
    description: Both elements are removed, and one of padding is added.
    inputs: [{values: [1, 2]}]
    attrs: {pads: [-2, 1], constant_value: 5}
    expect: [{values: [5]}]

  - name: modes
    description: All beginnings come before all ends, and corners are padded along both axes.
    matrix:
      mode: &modes [constant, reflect, edge, wrap]
      p:
        - {x: [3, 4], pads: [0, 0, 0, 0]}
        - {x: [3, 4], pads: [1, 3, 2, 0]}
        - {x: [3, 4], pads: [2, 0, 1, 0]}
        - {x: [2, 3, 4], pads: [0, 0, 1, 0, 0, 3]}
        - {x: [2, 3, 4, 5], pads: [0, 0, 1, 2, 0, 0, 3, 1]}
        - {x: [2, 3, 4, 2], pads: [1, 2, 0, 0, 0, 1, 1, 0]}
        - {x: [1, 2, 2, 3, 2, 3], pads: [0, 0, 0, 1, 0, 2, 0, 1, 0, 0, 1, 1]}
    inputs: &input [{shape: $p.x}]
    attrs: &padded {pads: $p.pads, mode: $mode}

  - name: old-modes
    description: The modes before wrap was added.
    opsets: [11, 18]
    matrix: {mode: [reflect, edge], p: [{x: [2, 3, 4], pads: [0, 1, 2, 0, 2, 3]}]}
    inputs: *input
    attrs: *padded

  - name: longer-than-the-axis
    description: The edge repeats, and a torus goes round, as often as it takes.
    matrix:
      mode: [constant, edge, wrap]
      p: &long
        - {x: [2], pads: [2, 0]}
        - {x: [3], pads: [7, 8]}
        - {x: [2, 1], pads: [3, 2, 5, 1]}
    inputs: *input
    attrs: *padded

  - name: reflected-again
    description: Past the far edge the mirror turns again, as in NumPy; runtimes often refuse.
    opset: 18
    matrix: {mode: [reflect], p: *long}
    inputs: *input
    attrs: *padded

  - name: removing
    description: Negative pads remove elements, beside padding that does not reach them.
    matrix:
      mode: *modes
      p:
        - {x: [4, 6], pads: [-1, -2, 0, -1]}
        - {x: [4, 6], pads: [-1, 2, -1, 1]}
        - {x: [4, 6], pads: [1, -2, 2, -1]}
    inputs: *input
    attrs: *padded

  - name: shifting
    description: One side is removed and the other padded, which keeps the shape.
    opset: 18
    matrix: {mode: [constant, reflect, edge], p: [{x: [4, 6], pads: [1, -2, -1, 2]}]}
    inputs: *input
    attrs: *padded

  - name: removing-what-is-repeated
    description: ONNX does not say whether removing or padding comes first.
    matrix: {mode: [reflect, wrap], p: [{x: [5], pads: [-2, 3]}, {x: [2, 5], pads: [0, 1, 0, -1]}]}
    inputs: *input
    attrs: *padded

  - name: removing-everything
    description: Nothing of the input is left, with or without padding in its place.
    shapes: [[2, 3]]
    matrix: {pads: [[0, -1, 0, -2], [0, -3, 0, 2]]}
    attrs: {pads: $pads, constant_value: 5}

  - name: constant-value
    description: The value has the data's dtype, and need not be finite or fit a float.
    matrix:
      c:
        - {dtype: float32, value: 0.1}
        - {dtype: float32, value: -inf}
        - {dtype: float32, value: nan}
        - {dtype: float16, value: -2.5}
        - {dtype: float64, value: 0.1}
        - {dtype: int8, value: -128}
        - {dtype: uint8, value: 255}
        - {dtype: int32, value: 16777217}
        - {dtype: int64, value: 9007199254740993}
        - {dtype: bool, value: 1}
    inputs: [{shape: [2, 5], dtype: $c.dtype}]
    attrs: {pads: [1, 2, 0, 1], constant_value: $c.value}

  - name: unused-value
    description: Only the constant mode reads constant_value.
    shapes: [[2, 5]]
    attrs: {pads: [0, 2, 0, 1], mode: edge, constant_value: 5}

  - name: axes
    description: The pads follow the order of the axes, which may be negative.
    opset: 18
    shapes: [[3, 4, 5, 3]]
    axes: [[0, 2], [2, 1], [-1, -2], [-4, 3]]
    matrix: {mode: [constant, reflect]}
    attrs: {pads: [1, 2, 0, 1], mode: $mode}

  - name: rows
    description: Rows and pads that end inside a vector, and rows longer than a copy's block.
    matrix:
      mode: *modes
      p: [{x: [3, 37], pads: [0, 17, 0, 33]}, {x: [3, 1400], pads: [1, 1, 0, 2]}]
    inputs: *input
    attrs: *padded

  - name: empty
    description: An empty input may be padded into one that is all constant.
    shapes: [[0, 3], [2, 0]]
    matrix: {pads: [[1, 0, 1, 0], [0, 1, 0, 1]]}
    attrs: {pads: $pads, constant_value: 5}

  - name: empty-batch
    description: The other modes can pad the axes that are not empty.
    matrix: {mode: [reflect, edge, wrap], p: [{x: [0, 3], pads: [0, 1, 0, 2]}]}
    inputs: *input
    attrs: *padded

  - name: scalar
    description: A scalar has no axis to pad.
    shapes: [[]]
    attrs: {pads: []}

  - name: dtypes
    description: Every dtype is moved exactly, to the ends of its range.
    shapes: [[3, 13]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2]
    fills: [extremes]
    attrs: &usual {pads: [1, 2, 0, 3]}

  - name: special-values
    description: NaN and infinities are moved like any other value, and touch no other.
    shapes: [[3, 13]]
    dtypes: [float16, float32]
    fills: [special]
    attrs: *usual

  - name: subnormals
    description: The smallest float16 values are moved too, not flushed to zero.
    shapes: [[3, 13]]
    dtypes: [float16]
    fills: [{normal: [0, 3e-5]}]
    attrs: *usual

  - name: tiles
    description: More rows, columns and elements than a kernel's tile, with a tail and without.
    shapes: [[67, 69], [15, 63]]
    attrs: {pads: [1, 1, 0, 0]}

  - name: opsets
    description: Every version.
    shapes: [[3, 13]]
    opsets: [11, 13, 18, 19, 21, 23]
    attrs: *usual

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    shapes: [[3, 13]]
    inputs: [{constant: true}]
    attrs: *usual

  - name: memory-layouts
    description: The input need not be contiguous.
    shapes: [[3, 13]]
    layouts: [transposed, strided]
    attrs: *usual

  - name: invalid
    description: >-
      Too few pads, more removed than there is, and no edge to repeat. ONNX demands no error.
    advisory: true
    matrix:
      mode: [edge]
      p: [{x: [2, 3], pads: [1, 1]}, {x: [3], pads: [-2, -2]}, {x: [0], pads: [1, 0]}]
    inputs: *input
    attrs: *padded
    expect: error

  - name: wide-borders
    description: A long run of padding is filled by other code than a short one, with the same value.
    shapes: [[3, 5]]
    attrs: {pads: [17, 67, 1, 35], constant_value: 1.5}

  - name: shared-among-threads
    description: Enough to be shared out among threads, in rows and elements that divide unevenly.
    shapes: [[256, 254]]
    matrix: {mode: [constant, reflect]}
    attrs: {pads: [1, 2, 2, 1], mode: $mode, constant_value: 3}

  - name: pairs-of-features
    description: Modes, ranks, the axes and sides padded, amounts and row lengths meet two by two.
    matrix:
      of:
        - {x: [5], pads: [2, 4], mode: edge}
        - {x: [19], pads: [1, 0], mode: wrap}
        - {x: [32], pads: [5, 0], mode: reflect}
        - {x: [4, 16], pads: [3, 15, 3, 15], mode: edge}
        - {x: [4, 32], pads: [0, 0, 0, 1], mode: constant}
        - {x: [5, 3], pads: [4, 0, 4, 0], mode: wrap}
        - {x: [5, 16], pads: [3, 0, 0, 0], mode: wrap}
        - {x: [5, 67], pads: [0, 8, -1, 6], mode: reflect}
        - {x: [3, 3, 67], pads: [0, 1, -1, 0, 1, 0], mode: wrap}
        - {x: [3, 5, 19], pads: [2, 4, 3, 0, 0, 0], mode: constant}
        - {x: [4, 4, 67], pads: [0, 0, 0, 1, 0, 0], mode: edge}
        - {x: [5, 4, 16], pads: [0, 0, 7, 0, -1, 4], mode: edge}
        - {x: [5, 4, 19], pads: [0, 0, 1, -1, 0, 1], mode: wrap}
        - {x: [5, 5, 3], pads: [0, 1, 0, 0, 1, 0], mode: constant}
        - {x: [5, 5, 4], pads: [4, 0, 0, 4, -1, 0], mode: reflect}
        - {x: [2, 3, 3, 4], pads: [1, 0, 0, 0, 1, 0, 0, -1], mode: edge}
        - {x: [2, 3, 3, 19], pads: [0, 0, 2, 18, 0, 0, 0, 0], mode: constant}
        - {x: [2, 3, 4, 19], pads: [0, 0, 0, 6, 0, 0, 0, 3], mode: wrap}
        - {x: [2, 3, 4, 19], pads: [0, 0, 0, 0, 1, 1, 1, 1], mode: reflect}
        - {x: [2, 3, 5, 5], pads: [0, 0, 0, 0, 0, 2, 4, 0], mode: reflect}
        - {x: [2, 3, 5, 16], pads: [0, 0, 0, 0, 0, 1, 1, 0], mode: edge}
        - {x: [2, 3, 3, 3, 32], pads: [0, 0, 2, 2, 4, 0, 0, 2, 2, 5], mode: reflect}
        - {x: [2, 3, 3, 4, 3], pads: [0, 0, 0, 0, 0, 1, 2, 2, 2, 2], mode: wrap}
        - {x: [2, 3, 3, 5, 4], pads: [0, 0, 0, 0, 0, 0, 0, 2, 4, 3], mode: reflect}
        - {x: [2, 3, 4, 3, 67], pads: [1, -1, 0, 0, 0, 1, 0, 0, 0, 0], mode: constant}
        - {x: [2, 3, 5, 4, 4], pads: [0, 1, 1, 1, 0, 0, 0, 0, 0, 0], mode: edge}
    inputs: [{shape: $of.x}]
    attrs: {pads: $of.pads, mode: $of.mode, constant_value: 1.5}

  - name: sizes-of-dtypes
    description: Elements of 1, 2 and 8 bytes are moved in wider words, with whole blocks and with tails.
    dtypes: [uint8, float16, int64]
    fills: [{uniform: [0, 250]}]
    shapes: [[3, 291]]
    matrix: {mode: *modes}
    attrs: {pads: [1, 19, 2, 35], mode: $mode, constant_value: 7}

  - name: past-the-grid
    description: More elements than a capped grid has threads, in more rows than a grid has blocks.
    shapes: [[65543, 3]]
    matrix: {mode: [constant, edge]}
    attrs: {pads: [0, 1, 0, 1], mode: $mode, constant_value: 3}

  - name: crossed
    description: Every small pad that one reflection covers, on each side, in each element size.
    tier: full
    shapes: [[2, 4, 3]]
    dtypes: [uint8, float32, int64]
    matrix: {mode: *modes, before: [0, 1, 3], after: [0, 2, 3]}
    attrs: {pads: [0, $before, 1, 0, $after, 0], mode: $mode}

  - name: one-negative-axis
    description: A single negative axis need be neither the first nor the last.
    inputs: [{shape: [3, 4, 5]}]
    attrs: {pads: [1, 2], axes: [-2]}

  - name: emptied-batch
    description: Negative pads may remove one axis whole, while another is padded from its own elements.
    shapes: [[1, 3]]
    matrix: {mode: [reflect, edge, wrap]}
    attrs: {pads: [0, 1, -1, 1], mode: $mode}

  - name: small-types
    from: ../shared/small_types.yaml
    attrs: {pads: [1, 0, 1, 0, 0, 2], mode: edge}

  - name: float-value
    description: Before opset 11 the filler is a float32 attribute called `value`, and the pads are an attribute too.
    opset: 7
    dtypes: [float16, float32]
    inputs: [{shape: [2, 3, 5]}]
    attrs: {pads: [0, 1, 2, 1, -1, 3], value: 0.1}

  - name: first-modes
    description: That version's other modes, and its default filler.
    opset: 7
    matrix: {mode: [constant, reflect, edge]}
    inputs: [{shape: [2, 3, 5]}]
    attrs: {pads: [0, 1, 2, 0, 2, 3], mode: $mode}

  - name: two-bits
    from: ../shared/small_types.yaml
    attrs: {pads: [1, 0, 1, 0, 0, 2], mode: edge}
