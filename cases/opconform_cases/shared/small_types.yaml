cases:
  - name: small-types
    description: Codes of 4 bits move across the middle of a byte, and the rarer float8 types move exactly too.
    shapes: [[3, 1, 7]]
    dtypes: [int4, uint4, float4_e2m1fn, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu]

  - name: fnuz
    description: In these types the code of a negative zero is the only NaN, and there is no infinity.
    dtypes: [float8_e4m3fnuz, float8_e5m2fnuz]
    fills: [exhaustive]

  - name: two-bits
    description: Four codes share a byte from opset 25, so rows of an odd length start anywhere in one.
    opset: 25
    shapes: [[3, 1, 7]]
    dtypes: [int2, uint2]
