op: SequenceAt
cases:
  - name: worked
    description: A negative position counts from the back.
    inputs: [{sequence: [{values: [1, 2]}, {values: [[3]]}, {values: 4}]}, {values: -2}]
    expect: [{values: [[3]]}]

  - name: positions
    description: Every position, in both dtypes, among tensors of different ranks and with no elements.
    matrix: {at: [-4, -3, -2, -1, 0, 1, 2, 3], index: [int32, int64]}
    inputs:
      - {sequence: [{shape: [2, 19, 67]}, {shape: []}, {shape: [0, 3]}, {shape: [5, 8]}]}
      - {values: $at, dtype: $index}

  - name: dtypes
    description: Every dtype to its ends, since a tensor is copied by its size in bytes.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    inputs: [{sequence: [{shape: [2]}, {shape: [3, 47], fill: extremes}]}, {values: 1}]

  - name: strings
    description: Strings can't be copied as bytes.
    dtypes: [string]
    inputs: [{sequence: [{shape: [2]}, {shape: [3, 7]}]}, {values: 1}]

  - name: large
    description: A tensor of several blocks, with values that are not finite.
    inputs: [{sequence: [{shape: [2]}, {shape: [33, 131], fill: special}]}, {values: 1, constant: true}]

  - name: invalid-positions
    description: ONNX says that a position out of range is an error.
    matrix: {at: [-3, 2]}
    inputs: [{sequence: [{shape: [2]}, {shape: [3]}]}, {values: $at}]
    expect: error
