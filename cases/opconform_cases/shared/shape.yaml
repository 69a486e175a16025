cases:
  - name: ranks
    description: A scalar, a vector, high ranks, and a size past 16 bits.
    shapes: [[], [7], [2, 1, 3, 1, 2, 5, 1, 4], [65543, 2]]

  - name: empty
    description: A zero in any dimension counts as it is.
    shapes: [[0], [3, 0, 2]]

  - name: common-dtypes
    description: The result counts elements, and not bytes, even where two elements share a byte.
    shapes: [[3, 5]]
    dtypes: [float16, int64, bool, int4]

  - name: every-dtype
    description: Any tensor has a shape.
    tier: full
    opset: 25
    shapes: [[3, 5]]
    dtypes:
      [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool,
       bfloat16, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu,
       float4_e2m1fn, int4, uint4, int2, uint2]

  - name: versions
    description: Every version gives the same result.
    tier: full
    shapes: [[2, 3, 4]]
    opsets: [7, 13, 15, 19, 21, 23, 24, 25]

  - name: constant-input
    description: A runtime may fold the op when it builds the model.
    inputs: [{shape: [2, 4, 7], constant: true}]

  - name: memory-layouts
    description: The sizes are the tensor's, and not those of the memory that it lies in.
    shapes: [[2, 4, 7]]
    layouts: [transposed, strided]

  - name: past-float32
    description: A size of 2^24 + 1 does not survive a float32.
    inputs: [{shape: [16777217], dtype: uint8, fill: {constant: 0}}]
    tier: full

  - name: like-the-result
    description: An input with the result's dtype and shape is not the result, as when a model takes the shape of a shape.
    shapes: [[], [1]]
    inputs: [{dtype: int64, fill: {constant: 5}}]
