op: Max
cases:
  - name: worked
    description: A matrix, a row and a scalar.
    inputs: [{values: [[1, 2, -3], [4, 5, 6]]}, {values: [2, 5, -3]}, {values: 2}]
    expect: [{values: [[2, 5, 2], [4, 5, 6]]}]

  - {name: dtypes, from: ../shared/binary.yaml}
  - {name: tails, from: ../shared/binary.yaml}
  - {name: broadcast, from: ../shared/binary.yaml}
  - {name: broadcast-other-dtypes, from: ../shared/binary.yaml}
  - {name: empty, from: ../shared/binary.yaml}
  - {name: constant, from: ../shared/binary.yaml}
  - {name: layouts, from: ../shared/binary.yaml}

  - name: old-opsets
    description: The earlier versions mean the same.
    opsets: [11, 12]
    inputs: [{shape: [3, 19]}, {shape: [19]}]

  - name: one-input
    description: A single input is the result.
    inputs: [{shape: [3, 19]}]

  - name: three-inputs
    description: The last input may be the one that sets the shape.
    dtypes: [float32, float16, int64]
    inputs: [{shape: [19]}, {shape: [3, 1]}, {shape: [2, 1, 19]}]

  - name: many-inputs
    description: More inputs than a kernel takes in one pass.
    shapes: [[67]]
    inputs: [{}, {}, {}, {}, {}, {}, {}, {}, {}]

  - {name: extremes, from: ../shared/binary.yaml}

  - name: infinities
    description: A result that starts from the largest finite value never reaches infinity.
    dtypes: [float32, float16]
    inputs: [{values: [inf, -inf, inf, -inf]}, {values: [inf, -inf, 1, 1]}]
    expect: [{values: [inf, -inf, inf, 1]}]

  - name: special-constants
    description: Constants that an optimizer may drop, or turn into a Relu or a Clip.
    matrix: {c: [0, inf, -inf]}
    inputs: [{shape: [19]}, {shape: [1, 1], fill: {constant: $c}, constant: true}]

  - name: special
    description: ONNX does not say whether NaN is picked.
    shapes: [[13, 19]]
    dtypes: [float32, float16, float64]
    fills: [special]

  - name: special-against-scalar
    description: The loops for a scalar or a constant may treat NaN otherwise.
    matrix: {known: [false, true]}
    inputs: [{shape: [13, 19], fill: special}, {values: [0.5], constant: $known}]

  - name: nan-scalar
    description: So may those in which the scalar is the NaN.
    inputs: [{values: [1, 2, 3]}, {values: nan}]

  - {name: fast-paths, from: ../shared/binary.yaml}
  - {name: vector-as-long-as-channels, from: ../shared/binary.yaml}

  - name: past-pointer-table
    description: More inputs than one launch has pointers for.
    shapes: [[263]]
    fills: [normal]
    inputs: [{}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
             {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {},
             {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}, {}]

  - {name: every-pair, from: ../shared/binary.yaml}
  - {name: shapes-differ, from: ../shared/binary.yaml}
  - {name: more-stretches, from: ../shared/binary.yaml}
  - {name: long-scalars, from: ../shared/binary.yaml}
  - {name: round-stretches, from: ../shared/binary.yaml}
  - {name: past-the-grid, from: ../shared/binary.yaml}
  - {name: more-extremes, from: ../shared/binary.yaml}
  - {name: round-halves, from: ../shared/binary.yaml}

  - name: mixed-operands
    description: A later operand is stretched, or stretches the result so far.
    matrix:
      of:
        - {a: [4, 32], b: [4, 32], c: [], d: [4, 32]}
        - {a: [32], b: [32], c: [32], d: [3, 32]}
    inputs: [{shape: $of.a}, {shape: $of.b}, {shape: $of.c}, {shape: $of.d}]

  - {name: every-tail, from: ../shared/binary.yaml}
  - {name: broadcast-every-dtype, from: ../shared/binary.yaml}
  - {name: row-shared-among-threads, from: ../shared/binary.yaml}
  - {name: subnormal-inputs, from: ../shared/binary.yaml}

  - name: first-opsets
    from: ../shared/versions.yaml
