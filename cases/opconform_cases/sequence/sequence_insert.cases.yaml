op: SequenceInsert
cases:
  - name: worked
    description: At position -1 the tensor goes before the last, and not after it.
    inputs: [{sequence: [{values: [1, 2]}, {values: 4}]}, {values: [[3]]}, {values: -1}]
    expect: [{sequence: [{values: [1, 2]}, {values: [[3]]}, {values: 4}]}]

  - name: positions
    description: Every position, including the one past the last, in both dtypes.
    matrix: {at: [-3, -2, -1, 0, 1, 2, 3], index: [int32, int64]}
    inputs:
      - {sequence: [{shape: [2, 19, 67]}, {shape: []}, {shape: [0, 3]}]}
      - {shape: [2, 5, 8]}
      - {values: $at, dtype: $index}

  - name: dtypes
    description: Every dtype to its ends, at the default position.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]
    inputs: [{sequence: [{shape: [13]}]}, {shape: [3, 47]}]

  - name: strings
    description: Strings can't be copied as bytes.
    dtypes: [string]
    inputs: [{sequence: [{shape: [2]}]}, {shape: [3, 7]}]

  - name: subnormals
    description: A value that is only moved is not changed by being subnormal.
    inputs: [{sequence: [], dtype: float16}, {shape: [67], dtype: float16, fill: {normal: [0, 0.00003]}}]

  - name: into-nothing
    description: An empty sequence, and a tensor of several blocks with values that are not finite.
    inputs: [{sequence: []}, {shape: [33, 131], fill: special}]

  - name: invalid-positions
    description: ONNX says that a position out of range is an error.
    matrix: {at: [-3, 3]}
    inputs: [{sequence: [{shape: [2]}, {shape: [3]}]}, {shape: [1]}, {values: $at}]
    expect: error
