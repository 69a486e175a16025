op: Range
inputs: [{values: $r.start}, {values: $r.limit}, {values: $r.delta}]
cases:
  - name: worked
    description: The limit is left out, going up or down.
    dtypes: [int32, float32]
    matrix:
      r:
        - {start: 3, limit: 9, delta: 3, y: [3, 6]}
        - {start: 10, limit: 5, delta: -2, y: [10, 8, 6]}
    expect: [{values: $r.y}]

  - name: short
    description: A step that leads away from the limit gives nothing, and one that leaps past it gives the start.
    dtypes: [int64, float32]
    matrix:
      r:
        - {start: 4, limit: 4, delta: 1}
        - {start: 2, limit: 7, delta: -1}
        - {start: -2, limit: 1, delta: 100}

  - name: lengths
    description: Positions, as a model counts them, in lengths with a tail and without.
    dtypes: [int64]
    matrix: {n: [64, 4135]}
    inputs: [{values: 5}, {values: $n + 5}, {values: 1}]

  - name: fractions
    description: Steps that no float holds. A kernel may multiply, or add up as ONNX's function body does.
    dtypes: [float32, float64]
    matrix:
      r:
        - {start: 0.1, limit: 30.05, delta: 0.1}
        - {start: 1.7, limit: -1.75, delta: -0.3}

  - name: exact-steps
    description: Where no sum rounds, every element is exact.
    matrix: {r: [{start: -1000.5, limit: 30, delta: 0.25}]}

  - name: wide-integers
    description: Integers that a float can't hold, and ends whose difference overflows their type.
    matrix:
      r:
        - {dtype: int16, start: -30000, limit: 30000, delta: 7001}
        - {dtype: int32, start: -2000000001, limit: 2000000000, delta: 900000001}
        - {dtype: int32, start: 16777217, limit: 16777222, delta: 1}
        - {dtype: int64, start: 9007199254740993, limit: 9007199254740998, delta: 1}
    inputs:
      - {values: $r.start, dtype: $r.dtype}
      - {values: $r.limit, dtype: $r.dtype}
      - {values: $r.delta, dtype: $r.dtype}

  - name: limit-on-a-step
    description: The quotient is a little over 3, and rounds to 3 in float32. So the length is open.
    matrix: {r: [{start: 0, limit: 0.3, delta: 0.1}]}

  - name: half-types
    description: The steps are added in float32, so the range goes on where adding 1 no longer changes a half.
    opset: 27
    dtypes: [float16, bfloat16]
    matrix: {r: [{start: 2, limit: 2304, delta: 1}, {start: 0.1, limit: 7.1, delta: 0.3}]}

  - name: stash-type
    description: It is of no effect on a type that is not a half.
    opset: 27
    dtypes: [float16, float64]
    matrix: {r: [{start: 0.1, limit: 7.1, delta: 0.3}]}
    attrs: {stash_type: float32}

  - name: constants
    description: A runtime may fold the op when it builds the model.
    dtypes: [int64, float32]
    inputs: [{constant: true}, {constant: true}, {constant: true}]

  - name: vectors-of-one
    description: Exporters write these where ONNX asks for scalars.
    dtypes: [int64]
    matrix: {r: [{start: [1], limit: [8], delta: [2]}]}

  - name: no-step
    description: A step of 0 never arrives. ONNX demands no error.
    advisory: true
    matrix: {r: [{start: 0, limit: 5, delta: 0}]}
    expect: error

  - name: long
    description: More elements than a capped grid has threads.
    tier: full
    dtypes: [int32, int64, float32, float64]
    matrix: {r: [{start: -7, limit: 3000017, delta: 3}]}
