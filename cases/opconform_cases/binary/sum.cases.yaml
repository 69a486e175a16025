op: Sum
cases:
  - name: worked
    description: A matrix, a row and a scalar.
    inputs: [{values: [[1, 3, 5], [4, 6, 8]]}, {values: [10, 20, 30]}, {values: 1}]
    expect: [{values: [[12, 24, 36], [15, 27, 39]]}]

  - name: dtypes
    description: Every dtype, over a vector body and a tail.
    shapes: [[3, 37]]
    dtypes: &every [float16, bfloat16, float32, float64]

  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}

  - name: broadcast-other-dtypes
    description: Each dtype has its own loops for a stretched operand.
    dtypes: [float16]
    matrix: {pair: [{a: [], b: [67]}, {a: [3, 1, 347], b: [4, 1]}]}
    inputs: &paired [{shape: $pair.a}, {shape: $pair.b}]

  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

  - name: old-opsets
    description: The earlier versions mean the same.
    opsets: [11]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - {name: one-input, from: max.cases.yaml}

  - name: three-inputs
    description: The last input may be the one that sets the shape.
    dtypes: [float32, float16, bfloat16]
    inputs: [{shape: [19]}, {shape: [3, 1]}, {shape: [2, 1, 19]}]

  - {name: many-inputs, from: max.cases.yaml}
  - {name: special, from: ../shared/binary.yaml}

  - name: extremes
    description: The edge of the range in which every partial sum is finite.
    shapes: [[131]]
    dtypes: [float16, float32, float64]
    fills: [extremes]

  - name: special-constants
    description: Constants that an optimizer may drop or rewrite; their rank still counts.
    matrix: {c: [0]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - name: exact
    description: Small integers, whose sum has no rounding error to hide in.
    shapes: [[67]]
    fills: [exact, odd]
    inputs: [{}, {}, {}, {}]

  - {name: float-overflow, from: add.cases.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: fast-paths, from: ../shared/binary.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}
  - {name: past-pointer-table, from: max.cases.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}

  - name: more-extremes
    description: The ends of the other dtypes, in a row long enough for their widest loops.
    shapes: [[291]]
    dtypes: [bfloat16]
    fills: [extremes]

  - {name: round-halves, from: ../shared/binary.yaml}
  - {name: mixed-operands, from: max.cases.yaml}
  - {name: every-tail, from: ../shared/binary.yaml}

  - name: broadcast-every-dtype
    description: Every way to stretch an operand, in every dtype.
    tier: full
    dtypes: *every
    matrix:
      pair:
        - {a: [], b: []}
        - {a: [], b: [67]}
        - {a: [67], b: []}
        - {a: [19], b: [1, 1, 1]}
        - {a: [9, 9], b: [9]}
        - {a: [19], b: [3, 19]}
        - {a: [9, 9], b: [9, 1]}
        - {a: [5, 1], b: [1, 19]}
        - {a: [2, 3, 4, 5], b: [3, 1, 1]}
        - {a: [2, 1, 3, 1, 2, 3], b: [3, 1, 2, 2, 1]}
    inputs: *paired

  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml

  - name: no-broadcasting
    description: Before opset 8 the inputs must have one shape.
    opset: 7
    advisory: true
    inputs: [{shape: [3, 5]}, {shape: [5]}]
    expect: error
