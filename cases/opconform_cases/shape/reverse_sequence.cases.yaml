op: ReverseSequence
cases:
  - name: worked
    description: Time comes first by default. What lies past a sequence's length stays where it is.
    inputs: [{values: [[1, 4], [2, 5], [3, 6]]}, {values: [3, 2]}]
    expect: [{values: [[3, 5], [2, 4], [1, 6]]}]

  - name: both-orders
    description: Batch first and time first, with steps of one element and of rows with a tail.
    shapes: [[7, 7], [5, 9, 67], [19, 6, 2, 8], [37, 131]]
    matrix: &orders {a: [{batch: 0, time: 1}, {batch: 1, time: 0}]}
    attrs: &axes {batch_axis: $a.batch, time_axis: $a.time}

  - name: edge-lengths
    description: Lengths of 0 and 1 change nothing, and the greatest reverses everything.
    inputs: [{shape: [4, 4, 3]}, {values: [0, 1, 4, 3]}]
    matrix: *orders
    attrs: *axes

  - name: empty
    description: No steps, no sequences, and empty steps.
    shapes: [[0, 3], [3, 0], [3, 2, 0]]

  - name: common-dtypes
    description: Elements of each size are moved exactly, to the ends of their range.
    dtypes: [uint8, float16, int32, float64, int64]
    inputs: &extremes [{shape: [5, 3, 7], fill: extremes}, {}]

  - name: special-values
    description: NaN, infinities and the smallest float16 values are moved as they are.
    fills: [special, {normal: [0, 3e-5]}]
    inputs: [{shape: [13, 7], dtype: float16}, {fill: uniform}]

  - name: constant-lengths
    description: The lengths may be known when the model is built.
    inputs: [{shape: [6, 3, 2]}, {constant: true}]

  - name: long
    description: A length past 16 bits.
    inputs: [{shape: [65543, 2]}, {values: [65541, 300]}]

  - name: too-long
    description: A length past the end of the axis. ONNX demands no error.
    advisory: true
    inputs: [{shape: [3, 2]}, {values: [4, 1]}]
    expect: error

  - name: dtypes
    description: Every dtype is moved exactly.
    tier: full
    dtypes: [float16, float32, float64, int8, int16, int32, int64, uint8, uint16, uint32, uint64, bool]
    inputs: *extremes

  - name: bfloat16
    description: Opset 28 added it.
    tier: full
    opset: 28
    inputs: [{shape: [5, 3, 7], dtype: bfloat16}, {}]
