op: ConcatFromSequence
cases:
  - name: worked
    description: With `new_axis`, -1 is an axis after the last.
    inputs: [{sequence: [{values: [1, 2]}, {values: [3, 4]}, {values: [5, 6]}]}]
    attrs: {axis: -1, new_axis: true}
    expect: [{values: [[1, 3, 5], [2, 4, 6]]}]

  - name: joined
    description: Along each axis, from either end, with parts of different sizes and an empty one.
    matrix:
      s:
        - {axis: 0, a: [2, 9, 67], b: [0, 9, 67], c: [5, 9, 67]}
        - {axis: 1, a: [2, 9, 8], b: [2, 0, 8], c: [2, 10, 8]}
        - {axis: -2, a: [3, 1, 5], b: [3, 4, 5], c: [3, 2, 5]}
        - {axis: 2, a: [2, 9, 3], b: [2, 9, 0], c: [2, 9, 64]}
        - {axis: -1, a: [1], b: [2], c: [3]}
    inputs: [{sequence: [{shape: $s.a}, {shape: $s.b}, {shape: $s.c}]}]
    attrs: {axis: $s.axis}

  - name: stacked
    description: Every place for the new axis, from either end.
    axes: [-3, -2, -1, 0, 1, 2]
    shapes: [[4, 5]]
    inputs: &three [{sequence: [{}, {}, {}]}]
    attrs: {new_axis: true}

  - name: stacked-edges
    description: Scalars become a vector, and tensors without elements keep their other sizes.
    shapes: [[], [0, 2]]
    inputs: *three
    attrs: {axis: 0, new_axis: true}

  - name: one-tensor
    description: One tensor is copied, or gains an axis. Its values need not be finite.
    matrix: {new: [false, true]}
    inputs: [{sequence: [{shape: [13, 5], fill: special}]}]
    attrs: {axis: 1, new_axis: $new}

  - name: dtypes
    description: Every dtype to its ends.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]
    inputs: [{sequence: [{shape: [3, 13]}, {shape: [3, 34]}]}]
    attrs: {axis: 1}

  - name: strings
    description: Strings can't be copied as bytes.
    dtypes: [string]
    inputs: [{sequence: [{shape: [3, 2]}, {shape: [3, 7]}]}]
    attrs: {axis: 1}

  - name: invalid-shapes
    description: The other sizes must agree. ONNX demands no error.
    advisory: true
    inputs: [{sequence: [{shape: [2, 3]}, {shape: [3, 3]}]}]
    attrs: {axis: 1}
    expect: error
