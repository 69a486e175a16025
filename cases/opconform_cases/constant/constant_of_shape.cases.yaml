op: ConstantOfShape
cases:
  - name: worked
    description: The input is the shape, and `value` gives the element and the dtype.
    inputs: [{values: [2, 3]}]
    attrs: {value: {values: [7], dtype: int32}}
    expect: [{values: [[7, 7, 7], [7, 7, 7]], dtype: int32}]

  - name: default-value
    description: Without `value`, the elements are float32 zeros.
    inputs: [{values: [3, 2]}]

  - name: dtypes
    description: Every dtype, with an odd count so that a packed type ends in the middle of a byte.
    dtypes: [float16, bfloat16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
             float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu, float4_e2m1fn, int4, uint4]
    inputs: [{values: [3, 47]}]
    attrs: {value: {values: [1], dtype: $dtype}}

  - name: awkward-values
    description: Values that are lost on a way through another type. Masks are filled with the infinite ones.
    matrix:
      v:
        - {dtype: float32, x: -inf}
        - {dtype: float32, x: nan}
        - {dtype: float16, x: 0.1}
        - {dtype: float16, x: 1e-6}
        - {dtype: float64, x: -0.1}
        - {dtype: int32, x: -16777217}
        - {dtype: int64, x: -9007199254740993}
    inputs: [{values: [5]}]
    attrs: {value: {values: [$v.x], dtype: $v.dtype}}

  - name: shapes
    description: No sizes give a scalar, and a zero gives no elements. A constant shape may be folded.
    matrix: {size: [[], [2, 0, 3], [2, 19, 136], [9, 67]], constant: [false, true]}
    inputs: [{values: $size, constant: $constant}]
    attrs: {value: {values: [0.1]}}

  - name: high-rank
    description: More sizes than a vector holds.
    inputs: [{values: [2, 1, 1, 1, 3, 1, 1, 1, 2, 1, 1, 1, 1, 1, 1, 1, 5]}]
    attrs: {value: {values: [3]}}

  - name: two-bits
    description: Opset 25 adds the integers that are packed four to a byte.
    opset: 25
    dtypes: [int2, uint2]
    inputs: [{values: [3, 7]}]
    attrs: {value: {values: [1], dtype: $dtype}}

  - name: old-opsets
    description: Earlier versions mean the same.
    opsets: [9, 20, 21, 23]
    inputs: [{values: [2, 3]}]
    attrs: {value: {values: [-2.5]}}

  - name: large
    description: Enough elements to be shared among threads.
    tier: full
    dtypes: [float32, int8]
    inputs: [{values: [70001, 33]}]
    attrs: {value: {values: [3], dtype: $dtype}}

  - name: invalid-size
    description: A size can't be negative. ONNX demands no error.
    advisory: true
    inputs: [{values: [2, -1]}]
    expect: error
