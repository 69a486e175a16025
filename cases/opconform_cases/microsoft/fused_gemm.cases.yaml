op: FusedGemm
cases:
  - name: worked
    description: The activation comes last, after C is added.
    inputs: [{values: [[1, 2]]}, {values: [[3, 1], [4, 1]]}, {values: [1, -7]}]
    attrs: {activation: LeakyRelu, activation_alpha: 0.25}
    expect: [{values: [[12, -1]]}]

  - name: activations
    description: Each activation, with parameters that are not ONNX's defaults.
    matrix:
      then:
        - {op: Relu, alpha: null, beta: null, gamma: null}
        - {op: Sigmoid, alpha: null, beta: null, gamma: null}
        - {op: Tanh, alpha: null, beta: null, gamma: null}
        - {op: Softplus, alpha: null, beta: null, gamma: null}
        - {op: Softsign, alpha: null, beta: null, gamma: null}
        - {op: Elu, alpha: 0.7, beta: null, gamma: null}
        - {op: Selu, alpha: 1.5, beta: null, gamma: 0.8}
        - {op: HardSigmoid, alpha: 0.3, beta: 0.4, gamma: null}
    inputs: [{shape: [5, 19]}, {shape: [19, 35], constant: true}, {shape: [35], constant: true}]
    attrs: {activation: $then.op, activation_alpha: $then.alpha, activation_beta: $then.beta, activation_gamma: $then.gamma}

  - name: transposes
    description: Both scales and each pair of transposes, with a B that is fed or is packed ahead of time.
    matrix: {a: [false, true], b: [false, true], constant: [false, true]}
    inputs: [{shape: [17, 17]}, {constant: $constant}, {}]
    attrs: {transA: $a, transB: $b, alpha: -0.3, beta: 2, activation: LeakyRelu, activation_alpha: 0.1}

  - name: dtypes
    description: The other dtypes, without C.
    inputs: [{shape: [3, 8]}, {shape: [8, 16]}]
    attrs: {activation: Relu}
    dtypes: [float16, float64]

  - name: shapes
    description: One row, many rows, and a sum of nothing, whose result must be activated too.
    matrix: {size: [{m: 1, k: 300}, {m: 65543, k: 2}, {m: 3, k: 0}]}
    inputs: [{shape: [$size.m, $size.k]}, {shape: [$size.k, 3]}, {shape: [3]}]
    attrs: {activation: Tanh}

  - name: long-sum
    description: A sum that is taken in blocks must be activated once, at its end.
    inputs: [{shape: [3, 4099]}, {shape: [4099, 17]}]
    attrs: {activation: Relu}
    fills: [exact]

  - {name: corners, from: fused_matmul.cases.yaml, attrs: {activation: LeakyRelu, activation_alpha: 0.5}}

  - name: halves
    description: Results are rounded to the nearest, even where they are subnormal. C has one value for each row.
    inputs: [{shape: [5, 3]}, {shape: [3, 75], fill: uniform}, {shape: [5, 1]}]
    attrs: {activation: Tanh}
    fills: [{normal: [0, 3]}, {normal: [0, 3e-5]}]
    dtypes: [float16]

  - name: model-size
    description: A classifier's layer, in blocks that threads share out.
    tier: full
    inputs: [{shape: [67, 768]}, {shape: [1000, 768], constant: true}, {shape: [1000], constant: true}]
    attrs: {activation: Relu, transB: true}
