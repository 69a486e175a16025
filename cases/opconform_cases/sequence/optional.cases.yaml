op: Optional
cases:
  - name: worked
    description: The optional holds its input.
    inputs: [{values: [1, 2]}]
    expect: [{values: [1, 2]}]

  - name: empty
    description: Without an input it is empty, and `type` says of what.
    matrix: {type: [float32, int64, {sequence: float32}]}
    attrs: {type: $type}
    expect: [{optional: empty}]

  - name: elements
    description: An empty tensor or an empty sequence is still an element.
    matrix:
      x:
        - {shape: [0]}
        - {shape: [2, 23, 136], fill: special}
        - {sequence: []}
        - {sequence: [{shape: [9, 67]}, {shape: []}]}
    inputs: [$x]

  - name: dtypes
    description: Every dtype of opset 15, to its ends.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    inputs: [{shape: [3, 47], fill: extremes}]

  - name: strings
    description: Strings can't be copied as bytes.
    inputs: [{shape: [3, 7], dtype: string}]

  - name: narrow-types
    description: Opset 28 adds the narrow types.
    tier: full
    opset: 28
    dtypes: [bfloat16, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu, float4_e2m1fn,
             int4, uint4, int2, uint2, float6_e2m3fn, float6_e3m2fn]
    inputs: [{shape: [3, 7]}]
