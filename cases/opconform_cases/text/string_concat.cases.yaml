op: StringConcat
cases:
  - name: worked
    description: Nothing is put between the parts, and their spaces stay.
    inputs: [{values: [ab, "", "1", "c ", "größe"]}, {values: [cd, "", "2", " d", "日本"]}]
    expect: [{values: [abcd, "", "12", "c  d", "größe日本"], dtype: string}]

  - name: broadcasting
    description: Either side may be stretched, or be a scalar, or have no elements.
    matrix:
      s:
        - {a: [2, 19, 67], b: [2, 19, 67]}
        - {a: [3, 1], b: [1, 8]}
        - {a: [], b: [5]}
        - {a: [2, 5], b: []}
        - {a: [], b: []}
        - {a: [2, 1, 3], b: [2, 4, 1]}
        - {a: [0, 3], b: [3]}
    inputs: [{shape: $s.a}, {shape: $s.b}]

  - name: nul
    description: A string has a length, and does not end at a NUL.
    inputs: [{values: ["a\0b"]}, {values: ["\0c"]}]

  - name: constant
    description: A runtime may fold the op, and a model stores strings in a field of their own.
    inputs: [{shape: [33, 131], constant: true}, {shape: [131], constant: true}]

  - name: invalid-shapes
    description: The shapes must broadcast. ONNX demands no error.
    advisory: true
    inputs: [{shape: [2]}, {shape: [3]}]
    expect: error
