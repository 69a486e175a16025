op: Constant
cases:
  - name: worked
    description: The tensor comes back as it was written.
    attrs: {value: {values: [[1.5, -2, 3], [4, nan, -inf]]}}
    expect: [{values: [[1.5, -2, 3], [4, nan, -inf]]}]

  - name: dtypes
    description: Every dtype to its ends, since each is stored in a field or a packing of its own.
    dtypes: [float16, bfloat16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64,
             float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu, float4_e2m1fn, int4, uint4]
    attrs: {value: {shape: [3, 47], dtype: $dtype, fill: extremes}}

  - name: two-bits
    description: Opset 25 adds the integers that are packed four to a byte.
    opset: 25
    dtypes: [int2, uint2]
    attrs: {value: {shape: [3, 7], dtype: $dtype}}

  - name: shapes
    description: A scalar, one element, no elements, and more than a block of them.
    matrix: {size: [[], [1], [2, 0], [2, 17, 136], [1, 67]]}
    attrs: {value: {shape: $size}}

  - name: fractions
    description: Values that a narrower float would change.
    dtypes: [float16, float64]
    attrs: {value: {shape: [9, 11], dtype: $dtype}}

  - name: strings
    description: Text may be empty, long, or not ASCII.
    attrs: {value: {shape: [4, 9], dtype: string}}

  - name: plain-forms
    description: A number or a text gives a scalar, and a list of them a vector, even of one element.
    matrix:
      form:
        - {value_float: 0.1}
        - {value_floats: [0.1]}
        - {value_int: -9007199254740993}
        - {value_ints: [3, 4294967297, -1]}
        - {value_string: "a b"}
        - {value_strings: [a, "", "1.0"]}
    attrs: $form

  - name: sparse
    description: The elements that a sparse tensor does not list are zero.
    dtypes: [float32, int64]
    attrs: {sparse_value: {shape: [5, 19], dtype: $dtype, fill: sparse}}

  - name: old-opsets
    description: Earlier versions mean the same.
    opsets: [7, 9, 11, 12, 13, 19, 21, 23]
    attrs: {value: {shape: [2, 3]}}

  - name: invalid-two-values
    description: Exactly one of the attrs must be given. ONNX demands no error.
    advisory: true
    attrs: {value_int: 1, value_float: 2}
    expect: error
