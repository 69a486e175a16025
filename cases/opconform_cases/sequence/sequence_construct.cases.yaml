op: SequenceConstruct
cases:
  - name: worked
    description: The tensors keep their order, and need not agree in shape.
    inputs: [{values: [1, 2]}, {values: [[3]]}, {values: 4}]
    expect: [{sequence: [{values: [1, 2]}, {values: [[3]]}, {values: 4}]}]

  - name: dtypes
    description: Every dtype to its ends.
    dtypes: [float16, float32, float64, bool, int8, int16, int32, int64, uint8, uint16, uint32, uint64]
    fills: [extremes]
    inputs: [{shape: [13]}, {shape: [3, 47]}]

  - name: strings
    description: Strings can't be copied as bytes.
    dtypes: [string]
    inputs: [{shape: [2]}, {shape: [3, 7]}]

  - name: one-tensor
    description: One tensor is still a sequence. It has several blocks, and values that are not finite.
    inputs: [{shape: [33, 131], fill: special}]

  - {name: subnormals, from: ../random/dropout.cases.yaml}

  - name: mixed
    description: Tensors that are constant, empty or not contiguous, among others.
    layouts: [contiguous, transposed]
    inputs: [{shape: [2, 19, 67]}, {shape: [2, 5, 8], constant: true}, {shape: [2, 2, 3]}, {shape: [0, 2]}]
