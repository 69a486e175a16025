op: EyeLike
cases:
  - name: worked
    description: A positive k lies above the main diagonal. The input's values are not read.
    inputs: [{values: [[nan, 7, inf], [7, 7, 7]]}]
    attrs: {k: 1}
    expect: [{values: [[0, 1, 0], [0, 0, 1]]}]

  - name: diagonals
    description: Diagonals inside, at the corners of and outside wide and tall matrices.
    shapes: [[3, 5], [5, 3]]
    matrix: {k: [-4, -2, 0, 3, 4]}
    attrs: &diagonal {k: $k}

  - name: far-diagonals
    description: A k far outside gives zeros, and must not overflow.
    shapes: [[3, 4]]
    matrix: {k: [4294967297, -9223372036854775807]}
    attrs: *diagonal

  - name: sizes
    description: One element, no elements, whole tiles, and tiles with tails.
    shapes: [[1, 1], [0, 3], [3, 0], [64, 64], [69, 69]]

  - name: output-types
    description: The result has the input's type, unless `dtype` names another.
    matrix:
      t:
        - {x: int64, y: null}
        - {x: float16, y: null}
        - {x: int32, y: float32}
        - {x: float32, y: int64}
        - {x: float32, y: bool}
        - {x: float32, y: float64}
    inputs: [{shape: [3, 4], dtype: $t.x}]
    attrs: {dtype: $t.y}

  - name: not-a-matrix
    description: The input must have two axes. ONNX demands no error.
    advisory: true
    shapes: [[2, 3, 3]]
    expect: error

  - name: dtypes
    description: Every dtype.
    tier: full
    shapes: [[3, 4]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16]

  - name: large
    description: More rows than a grid has blocks, in the first version.
    tier: full
    opset: 9
    shapes: [[65543, 3]]
    attrs: {k: -65540}
