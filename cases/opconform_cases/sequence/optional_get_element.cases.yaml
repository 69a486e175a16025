op: OptionalGetElement
cases:
  - name: worked
    description: The element comes out.
    inputs: [{optional: present, values: [1, 2]}]
    expect: [{values: [1, 2]}]

  - name: elements
    description: An empty tensor or an empty sequence is still an element.
    opsets: [15, 18]
    matrix:
      x:
        - {optional: present, shape: [0]}
        - {optional: present, shape: [2, 23, 136], fill: special}
        - {optional: present, sequence: []}
        - {optional: present, sequence: [{shape: [9, 67]}, {shape: []}]}
    inputs: [$x]

  - name: subnormals
    description: A value that is only moved is not changed by being subnormal.
    inputs: [{optional: present, shape: [67], dtype: float16, fill: {normal: [0, 0.00003]}}]

  - name: no-optional
    description: From opset 18, a tensor or a sequence stands for an optional that holds it.
    matrix: {x: [{shape: [2, 3]}, {sequence: [{shape: [2]}]}]}
    inputs: [$x]

  - name: dtypes
    from: optional.cases.yaml
    inputs: [{optional: present, shape: [3, 47], fill: extremes}]

  - name: strings
    from: optional.cases.yaml
    inputs: [{optional: present, shape: [3, 7], dtype: string}]

  - {name: narrow-types, from: optional.cases.yaml}

  - name: invalid-empty
    description: An empty optional is an error, but ONNX leaves the behaviour undefined.
    advisory: true
    inputs: [{optional: empty}]
    expect: error
