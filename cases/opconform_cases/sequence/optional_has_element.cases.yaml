op: OptionalHasElement
cases:
  - name: worked
    description: An element that is false is still there.
    inputs: [{optional: present, values: false, dtype: bool}]
    expect: [{values: true}]

  - name: empty
    description: An empty optional has none, be it of a tensor or of a sequence.
    opsets: [15, 18]
    matrix: {x: [{optional: empty}, {optional: empty, sequence: []}]}
    inputs: [$x]

  - name: no-input
    description: From opset 18 the input may be left out, and then there is none.
    inputs: []

  - {name: elements, from: optional_get_element.cases.yaml}
  - {name: no-optional, from: optional_get_element.cases.yaml}
  - {name: dtypes, from: optional_get_element.cases.yaml, tier: full}
  - {name: strings, from: optional_get_element.cases.yaml}
  - {name: narrow-types, from: optional.cases.yaml}
