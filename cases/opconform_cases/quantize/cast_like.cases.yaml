op: CastLike
cases:
  - name: worked
    description: Only the second input's type counts, and not its shape or values. A fraction is cut off.
    inputs: [{values: [-2.75, 0.5, 7.9]}, {values: [[5], [6]], dtype: int32}]
    expect: [{values: [-2, 0, 7]}]

  - name: targets
    description: A float goes to each kind of type, over a vector body and a tail.
    matrix: {to: [float16, bfloat16, float32, float64, int8, int64, bool]}
    inputs: [{shape: [3, 47]}, {dtype: $to}]

  - name: sizes
    description: Batches, and rows and blocks with some left over.
    shapes: [[3, 19, 67], [4099]]
    inputs: [{}, {dtype: float16}]

  - name: corners
    description: NaN and the infinities, and every magnitude that the new type holds.
    matrix: {c: [{fill: special, to: float16}, {fill: special, to: float64}, {fill: extremes, to: float16}, {fill: extremes, to: int64}]}
    inputs: [{shape: [13, 19], fill: $c.fill}, {dtype: $c.to}]

  - name: empty-target
    description: A tensor without elements still has a type.
    inputs: [{shape: [4, 64]}, {shape: [0], dtype: float16}]

  - name: versions
    description: The others added only dtypes, and the attrs that go with those.
    opsets: [15, 19, 21, 23, 25]
    inputs: [{shape: []}, {dtype: float16}]

  - name: saturate
    description: The attr must reach the Cast that the op expands to.
    opset: 21
    matrix: {saturate: [true, false]}
    inputs: [{values: [0.3, 448, 1e4, -1e4]}, {dtype: float8_e4m3fn}]
    attrs: {saturate: $saturate}

  - name: round-mode
    description: So must this one.
    matrix: {mode: [up, down, nearest]}
    inputs: [{values: [0.3, 1, 1.25, 1.75]}, {dtype: float8_e8m0fnu}]
    attrs: {round_mode: $mode}

  - name: sources
    description: Every type can be the source. Cast's own cases cover the pairs.
    tier: full
    opset: 25
    dtypes:
      [float16, bfloat16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool, int4, uint4, int2,
       uint2, float4_e2m1fn, float8_e4m3fn, float8_e5m2, float8_e4m3fnuz, float8_e5m2fnuz, float8_e8m0fnu]
    inputs: [{shape: [3, 7]}, {dtype: float32}]

  - name: threads
    description: Enough elements for threads to share, with some left over.
    inputs: [{shape: [3, 21851]}, {shape: [1], dtype: float16}]
