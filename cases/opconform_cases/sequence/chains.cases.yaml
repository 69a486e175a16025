cases:
  - name: built-up
    description: A sequence that starts empty takes tensors of its dtype, and errors pass through it.
    dtypes: [float32, float16]
    inputs: [{name: x, shape: [3, 5]}, {name: front, values: 0, dtype: int64}]
    graph:
      nodes:
        - {op: SequenceEmpty, outputs: [none], attrs: {dtype: $dtype}}
        - {op: Exp, inputs: [x], outputs: [e]}
        - {op: SequenceInsert, inputs: [none, x], outputs: [one]}
        - {op: SequenceInsert, inputs: [one, e, front], outputs: [two]}
        - {op: ConcatFromSequence, inputs: [two], outputs: [joined], attrs: {axis: 1}}
        - {op: Tanh, inputs: [joined], outputs: [y]}

  - name: unbound
    description: Exporters spell Python's lists so, and runtimes rewrite that as a Split.
    matrix: {at: [0, -1], constant: [false, true]}
    inputs: [{name: x, shape: [3, 4, 5]}, {name: at, values: $at, dtype: int64, constant: $constant}]
    graph:
      nodes:
        - {op: SplitToSequence, inputs: [x], outputs: [parts], attrs: {axis: 1, keepdims: false}}
        - {op: SequenceAt, inputs: [parts, at], outputs: [part]}
        - {op: SequenceLength, inputs: [parts], outputs: [count]}

  - name: not-in-place
    description: Erasing and inserting make new sequences, and leave the one that they read as it was.
    inputs: [{name: a, shape: [2]}, {name: b, shape: [3]}, {name: c, shape: [4]}]
    graph:
      nodes:
        - {op: SequenceConstruct, inputs: [a, b], outputs: [both]}
        - {op: SequenceErase, inputs: [both], outputs: [fewer]}
        - {op: SequenceInsert, inputs: [both, c], outputs: [more]}
        - {op: ConcatFromSequence, inputs: [fewer], outputs: [y0], attrs: {axis: 0}}
        - {op: ConcatFromSequence, inputs: [more], outputs: [y1], attrs: {axis: 0}}
        - {op: ConcatFromSequence, inputs: [both], outputs: [y2], attrs: {axis: 0}}

  - name: through-an-optional
    description: A computed tensor goes into an optional and comes out again.
    inputs: [{name: x, shape: [3, 5]}]
    graph:
      nodes:
        - {op: Sigmoid, inputs: [x], outputs: [s]}
        - {op: Optional, inputs: [s], outputs: [maybe]}
        - {op: OptionalHasElement, inputs: [maybe], outputs: [has]}
        - {op: OptionalGetElement, inputs: [maybe], outputs: [got]}
        - {op: Add, inputs: [got, s], outputs: [y]}
