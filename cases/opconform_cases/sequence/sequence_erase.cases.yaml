op: SequenceErase
cases:
  - name: worked
    description: Without a position, the last tensor goes.
    inputs: [{sequence: [{values: [1, 2]}, {values: [[3]]}, {values: 4}]}]
    expect: [{sequence: [{values: [1, 2]}, {values: [[3]]}]}]

  - {name: positions, from: sequence_at.cases.yaml}

  - name: dtypes
    from: sequence_at.cases.yaml
    inputs: [{sequence: [{shape: [2]}, {shape: [3, 47], fill: extremes}]}, {values: 0}]

  - {name: strings, from: sequence_at.cases.yaml}

  - name: large
    from: sequence_at.cases.yaml
    inputs: [{sequence: [{shape: [2]}, {shape: [33, 131], fill: special}]}, {values: 0, constant: true}]

  - name: only-tensor
    description: The result is an empty sequence.
    inputs: [{sequence: [{shape: [2]}]}]

  - {name: invalid-positions, from: sequence_at.cases.yaml}

  - name: invalid-empty
    description: There is no last tensor to erase. ONNX demands no error.
    advisory: true
    inputs: [{sequence: []}]
    expect: error
