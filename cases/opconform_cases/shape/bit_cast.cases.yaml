op: BitCast
opset: 26
inputs: [{shape: [3, 19], dtype: $t.x}]
attrs: {to: $t.to}
cases:
  - name: worked
    description: The bits are kept, and not the values. A negative zero has its sign bit set.
    inputs: [{values: [1, -2, -0.0, inf, 1e-45]}]
    attrs: {to: int32}
    expect: [{values: [1065353216, -1073741824, -2147483648, 2139095040, 1]}]

  - name: pairs
    description: Between floats and integers of each width, and between signed and unsigned ones.
    matrix:
      t:
        - {x: float32, to: uint32}
        - {x: int32, to: float32}
        - {x: int32, to: uint32}
        - {x: float64, to: int64}
        - {x: uint64, to: float64}
        - {x: int64, to: uint64}
        - {x: float16, to: bfloat16}
        - {x: bfloat16, to: int16}
        - {x: int8, to: uint8}
        - {x: bool, to: uint8}
        - {x: uint8, to: bool}
        - {x: int4, to: uint4}
        - {x: float32, to: float32}

  - name: every-code
    description: Every code is read as it is, with the subnormals, the infinities and NaN.
    matrix: {t: [{x: uint16, to: float16}, {x: uint8, to: float8_e4m3fn}, {x: float16, to: uint16}]}
    inputs: [{dtype: $t.x, fill: exhaustive}]

  - name: sizes
    description: A scalar, no elements, and rows with a tail and without.
    shapes: [[], [0, 3], [2, 8, 64], [2, 19, 131]]
    inputs: [{}]
    attrs: {to: int32}

  - name: memory-layouts
    description: The input need not be contiguous.
    layouts: [transposed, strided]
    inputs: [{shape: [5, 7]}]
    attrs: {to: int32}

  - name: other-width
    description: Both types must have one width.
    matrix: {t: [{x: float32, to: int16}]}
    advisory: true
    expect: error

  - name: rare-types
    description: Every other dtype, to the ends of its range.
    tier: full
    fills: [uniform, extremes]
    matrix:
      t:
        - {x: uint32, to: float32}
        - {x: int16, to: bfloat16}
        - {x: float8_e4m3fn, to: uint8}
        - {x: float8_e5m2, to: int8}
        - {x: float8_e4m3fnuz, to: uint8}
        - {x: float8_e5m2fnuz, to: uint8}
        - {x: float8_e8m0fnu, to: uint8}
        - {x: float4_e2m1fn, to: uint4}
        - {x: uint4, to: float4_e2m1fn}
        - {x: int2, to: uint2}
        - {x: uint2, to: int2}

  - name: nan
    description: The bits of a NaN are kept too.
    inputs: [{shape: [13, 3], dtype: float64, fill: special}]
    attrs: {to: int64}
