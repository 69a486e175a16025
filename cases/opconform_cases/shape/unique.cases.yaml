op: Unique
outputs: 4
cases:
  - name: worked
    description: The values, where each first occurs, which one each element is, and how often each occurs.
    matrix:
      u:
        - {sorted: false, y: [2, 1, 4, 3], first: [0, 1, 3, 4], which: [0, 1, 1, 2, 3, 2], counts: [1, 2, 2, 1]}
        - {sorted: true, y: [1, 2, 3, 4], first: [1, 0, 4, 3], which: [1, 0, 0, 3, 2, 3], counts: [2, 1, 1, 2]}
    inputs: [{values: [2, 1, 1, 4, 3, 4]}]
    attrs: {sorted: $u.sorted}
    expect: [{values: $u.y}, {values: $u.first}, {values: $u.which}, {values: $u.counts}]

  - name: flattened
    description: Many repeats, in more elements than a sort handles by insertion. An unstable sort loses the first.
    shapes: [[7, 3, 201]]
    fills: [ties]
    matrix: &both {sorted: [true, false]}
    attrs: &order {sorted: $sorted}

  - name: slices
    description: Slices repeat, and differ only late. They are ordered by their elements in row-major order.
    matrix:
      sorted: [true, false]
      s: [{x: [37, 2, 2], axis: 0}, {x: [2, 37, 2], axis: -2}, {x: [2, 2, 37], axis: 2}]
    inputs: [{shape: $s.x, dtype: int64, fill: {uniform: [-1, 1]}}]
    attrs: {axis: $s.axis, sorted: $sorted}

  - name: distinct
    description: Nothing repeats, so the results are as long as they can be.
    matrix: {s: [{x: [4135], axis: null}, {x: [19, 67], axis: 0}, {x: [8, 64], axis: 1}]}
    inputs: [{shape: $s.x}]
    attrs: {axis: $s.axis}

  - name: one-value
    description: A scalar, and a count past 16 bits.
    matrix: {x: [[], [65543]]}
    inputs: [{shape: $x, values: 3}]

  - name: fewer-outputs
    description: Only the first output is required.
    outputs: 1
    shapes: [[29]]
    fills: [ties]
    matrix: *both
    attrs: *order

  - name: empty
    description: No elements, and no slices.
    shapes: [[0, 3]]
    matrix: {axis: [null, 0]}
    attrs: {axis: $axis}

  - name: signed-zeros
    description: The two zeros are equal, though their bits are not. Infinities sort to the ends.
    inputs: [{values: [0.0, inf, -0.0, -1, -inf, 0.0, inf, -2]}]
    matrix: *both
    attrs: *order

  - name: nan
    description: ONNX does not say whether NaNs are equal, or where they go.
    inputs: [{values: [2, nan, 1, nan, 2]}]

  - name: common-dtypes
    description: Neighbours at the ends of a type's range stay distinct, and keep their order.
    dtypes: [int8, uint8, float16, int32, float64, int64]
    inputs: &extremes [{shape: [67], fill: extremes}]

  - name: subnormals
    description: The smallest float16 values are distinct.
    inputs: [{shape: [33], dtype: float16, fill: {normal: [0, 3e-7]}}]

  - name: dtypes
    description: Every dtype.
    tier: full
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    inputs: *extremes
    matrix: *both
    attrs: *order

  - name: bfloat16
    description: Opset 28 added it.
    tier: full
    opset: 28
    inputs: [{shape: [67], dtype: bfloat16, fill: ties}]

  - name: token-ids
    description: The ids of a batch of tokens, from a real vocabulary.
    tier: full
    inputs: [{shape: [8, 4096], dtype: int64, fill: {indices: 50257}}]
    matrix: *both
    attrs: *order
