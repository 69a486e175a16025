op: If
cases:
  - name: worked
    description: A true condition takes `then_branch`.
    inputs: [{values: true}]
    attrs: &numbers
      then_branch: {nodes: [{op: Constant, outputs: [y], attrs: {value: {values: [1, 2]}}}]}
      else_branch: {nodes: [{op: Constant, outputs: [y], attrs: {value: {values: [3, 4]}}}]}
    expect: [{values: [1, 2]}]

  - name: conditions
    description: The condition is one element of any rank. A constant one lets a runtime inline a branch.
    matrix: {cond: [true, false], size: [[], [1, 1]], constant: [false, true]}
    inputs: [{values: $cond, shape: $size, constant: $constant}]
    attrs: *numbers

  - name: other-shapes
    description: From opset 11 the branches may differ in shape. They have several outputs, of any dtypes.
    matrix: {cond: [true, false]}
    inputs: [{values: $cond}]
    attrs:
      then_branch:
        nodes:
          - {op: Constant, outputs: [a], attrs: {value: {shape: [2, 19, 136], fill: special}}}
          - {op: Constant, outputs: [b], attrs: {value: {shape: [47], dtype: int32, fill: extremes}}}
        outputs: [a, b]
      else_branch:
        nodes:
          - {op: Constant, outputs: [c], attrs: {value: {shape: [1, 9, 67]}}}
          - {op: Tanh, inputs: [c], outputs: [a]}
          - {op: Constant, outputs: [b], attrs: {value: {shape: [1], dtype: int32}}}
        outputs: [a, b]

  - name: containers
    description: A branch may give a sequence from opset 13, and an optional from 16.
    opset: 16
    matrix: {cond: [true, false]}
    inputs: [{values: $cond}]
    attrs:
      then_branch:
        nodes:
          - {op: Constant, outputs: [c], attrs: {value: {shape: [3]}}}
          - {op: SequenceConstruct, inputs: [c, c], outputs: [s]}
          - {op: Optional, inputs: [c], outputs: [o]}
        outputs: [s, o]
      else_branch:
        nodes:
          - {op: SequenceEmpty, outputs: [s]}
          - {op: Optional, outputs: [o], attrs: {type: float32}}
        outputs: [s, o]

  - name: opsets
    description: Every version means the same.
    opsets: [9, 11, 13, 19, 21, 23, 25]
    inputs: [{values: false}]
    attrs: *numbers

  - name: invalid-condition
    description: The condition must have one element. ONNX demands no error.
    advisory: true
    inputs: [{values: [true, false]}]
    attrs: *numbers
    expect: error
