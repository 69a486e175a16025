# Optimizers fold scales, biases and activations into a matrix product.
opset: 18
fills: [exact]
cases:
  - name: bias
    description: Only a bias that broadcasts to the product, and no further, makes a Gemm.
    matrix: {a: [[3], [3, 3], [2, 3, 3]], c: [[], [3], [3, 1], [2, 1, 3]]}
    inputs:
      - {name: a, shape: $a}
      - {name: b, shape: [3, 3], constant: true}
      - {name: c, shape: $c, constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [t, c], outputs: [y]}

  - name: bias-widens
    description: The product has one row or column, and the bias has more.
    matrix:
      form:
        - {a: [1, 3], b: [3, 4], c: [2, 4]}
        - {a: [2, 3], b: [3, 1], c: [4]}
        - {a: [2, 3], b: [3, 1], c: [2, 4]}
        - {a: [3, 3], b: [3], c: [3]}
        - {a: [2, 2, 3], b: [3, 1], c: [4]}
    inputs:
      - {name: a, shape: $form.a}
      - {name: b, shape: $form.b, constant: true}
      - {name: c, shape: $form.c}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [c, t], outputs: [y]}

  - name: bias-of-dtypes
    description: The fused kernel may not exist for the type.
    dtypes: [float16, float64, int32, int64]
    inputs:
      - {name: a, shape: [2, 3]}
      - {name: b, shape: [3, 4], constant: true}
      - {name: c, shape: [4], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [t, c], outputs: [y]}

  - name: bias-of-empty-sum
    description: With an inner size of zero, the result is the bias.
    matrix: {a: [[2, 0], [2, 2, 0]]}
    inputs: [{name: a, shape: $a}, {name: b, shape: [0, 3]}, {name: c, shape: [3], constant: true}]
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [t, c], outputs: [y]}

  - name: product-still-wanted
    description: The product is also an output, or is added to itself.
    inputs:
      - {name: a, shape: [2, 3]}
      - {name: b, shape: [3, 4], constant: true}
      - {name: c, shape: [4], constant: true}
      - {name: d, shape: [3, 4]}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [t, c], outputs: [y]}
        - {op: MatMul, inputs: [a, d], outputs: [u]}
        - {op: Add, inputs: [u, u], outputs: [z]}
      outputs: [y, t, z]

  - name: scale-after
    description: A scale is the product's alpha only if it is one number that adds no axes.
    matrix: {op: [Mul, Div], s: [4, [[[2]]], [2, 4, 8], [[2], [4], [8]]]}
    inputs:
      - {name: a, shape: [3, 3]}
      - {name: b, shape: [3, 3], constant: true}
      - {name: s, values: $s, constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: $op, inputs: [t, s], outputs: [y]}

  - name: scale-before
    description: The same on either operand, where a vector along the inner axis cannot move out.
    matrix: {op: [Mul, Div], s: [4, [[[2]]], [2, 4, 8]]}
    inputs:
      - {name: a, shape: [3, 3]}
      - {name: b, shape: [3, 3]}
      - {name: w, shape: [3, 3], constant: true}
      - {name: s, values: $s, constant: true}
    graph:
      nodes:
        - {op: $op, inputs: [a, s], outputs: [ta]}
        - {op: MatMul, inputs: [ta, w], outputs: [y]}
        - {op: $op, inputs: [b, s], outputs: [tb]}
        - {op: MatMul, inputs: [a, tb], outputs: [z]}

  - name: scaled-vector
    description: A scale of rank 2 makes a vector a matrix.
    inputs:
      - {name: a, shape: [3]}
      - {name: b, shape: [3, 2]}
      - {name: s, values: [[4]], constant: true}
    graph:
      nodes:
        - {op: Mul, inputs: [a, s], outputs: [t]}
        - {op: MatMul, inputs: [t, b], outputs: [y]}

  - name: constant-over-operand
    description: A constant that is divided by the operand is no scale.
    inputs:
      - {name: a, shape: [2, 3]}
      - {name: b, shape: [3, 2], fill: {uniform: [1, 2]}}
      - {name: s, values: 4, constant: true}
    graph:
      nodes:
        - {op: Div, inputs: [s, a], outputs: [t]}
        - {op: MatMul, inputs: [t, b], outputs: [y]}

  - name: scales-of-dtypes
    description: Alpha is a float32, which holds no third of a float64 and truncates no integer.
    matrix: {op: [Mul, Div]}
    dtypes: [float16, float64, int32, int64]
    inputs:
      - {name: a, values: [[7, -5, 2], [-4, 8, 1]]}
      - {name: b, values: [[1, -2], [3, 1], [-1, 5]]}
      - {name: s, values: 3, constant: true}
    graph:
      nodes:
        - {op: $op, inputs: [a, s], outputs: [t]}
        - {op: MatMul, inputs: [t, b], outputs: [u]}
        - {op: $op, inputs: [u, s], outputs: [y]}

  - name: fine-scale
    description: A float64 scale has more digits and more range than alpha.
    matrix: {s: [0.1, 1e-60]}
    dtypes: [float64]
    inputs:
      - {name: a, shape: [2, 3]}
      - {name: b, shape: [3, 4]}
      - {name: s, values: $s, constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Mul, inputs: [t, s], outputs: [y]}

  - name: scaled-twice
    description: One scaled tensor is both operands, and the scale between two products counts once.
    inputs: [{name: a, shape: [3, 3]}, {name: s, values: 2, constant: true}]
    graph:
      nodes:
        - {op: Mul, inputs: [a, s], outputs: [t]}
        - {op: MatMul, inputs: [t, t], outputs: [u]}
        - {op: Mul, inputs: [u, s], outputs: [v]}
        - {op: MatMul, inputs: [v, a], outputs: [y]}

  - name: sum-after-gemm
    description: The addend becomes C with a beta of 1, if it broadcasts and no C is there.
    matrix: {op: [Sum, Add], c: [[4], [2, 1], [3, 2, 4]]}
    inputs: [{name: a, shape: [2, 3]}, {name: b, shape: [3, 4]}, {name: c, shape: $c}]
    graph:
      nodes:
        - {op: Gemm, inputs: [a, b], outputs: [t], attrs: {alpha: 2, beta: 0.5}}
        - {op: $op, inputs: [t, c], outputs: [y]}

  - name: after-gemm-with-bias
    description: What follows applies to the bias too, which beta has scaled.
    matrix: {op: [Sum, Mul, Sub]}
    inputs:
      - {name: a, shape: [2, 3]}
      - {name: b, shape: [4, 3], constant: true}
      - {name: c, shape: [4], constant: true}
      - {name: d, shape: [4], constant: true}
    graph:
      nodes:
        - {op: Gemm, inputs: [a, b, c], outputs: [t], attrs: {alpha: 2, beta: 0.5, transB: true}}
        - {op: $op, inputs: [d, t], outputs: [y]}

  - name: activation
    description: Each activation that a Gemm takes in keeps its own defaults.
    matrix: {op: [Relu, LeakyRelu, Elu, Selu, HardSigmoid, Sigmoid, Softplus, Softsign, Tanh]}
    inputs:
      - {name: a, shape: [3, 5], fill: uniform}
      - {name: b, shape: [5, 7], constant: true}
      - {name: c, shape: [7], constant: true}
    graph:
      nodes:
        - {op: Gemm, inputs: [a, b, c], outputs: [t], attrs: {alpha: 0.5, beta: 2}}
        - {op: $op, inputs: [t], outputs: [y]}

  - name: activation-with-attrs
    description: The activation's alpha and beta are not the Gemm's.
    dtypes: [float16, float32]
    inputs:
      - {name: a, shape: [3, 5]}
      - {name: b, shape: [5, 7], constant: true}
      - {name: c, shape: [7], constant: true}
    graph:
      nodes:
        - {op: Gemm, inputs: [a, b, c], outputs: [t], attrs: {alpha: 0.5, beta: 2}}
        - {op: HardSigmoid, inputs: [t], outputs: [y], attrs: {alpha: 0.125, beta: 0.25}}

  - name: activation-of-dtypes
    description: The fused kernel may not exist for the type.
    dtypes: [float16, float64]
    inputs:
      - {name: a, shape: [2, 3, 5]}
      - {name: b, shape: [5, 7], constant: true}
      - {name: c, shape: [7], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Add, inputs: [t, c], outputs: [u]}
        - {op: Relu, inputs: [u], outputs: [y]}

  - name: activation-of-empty-sum
    description: With an inner size of zero, the activation still applies to the bias.
    inputs:
      - {name: a, shape: [2, 0]}
      - {name: b, shape: [0, 3]}
      - {name: c, values: [-1, 2, -3], constant: true}
    graph:
      nodes:
        - {op: Gemm, inputs: [a, b, c], outputs: [t]}
        - {op: Relu, inputs: [t], outputs: [y]}

  - name: batch-normalization
    description: It scales axis 1, which is the product's columns only at rank 2.
    matrix: {a: [[4, 3], [2, 3, 3]], epsilon: [null, 0.5]}
    fills: [uniform]
    inputs:
      - {name: a, shape: $a}
      - {name: w, shape: [3, 3], constant: true}
      - {name: g, shape: [3], constant: true}
      - {name: b, shape: [3], constant: true}
      - {name: mean, shape: [3], constant: true}
      - {name: var, values: [0.5, 1, 4], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, w], outputs: [t]}
        - {op: BatchNormalization, inputs: [t, g, b, mean, var], outputs: [y], attrs: {epsilon: $epsilon}}

  - name: batch-normalization-after-moves
    description: A Transpose or a Reshape in between changes what axis 1 is.
    inputs:
      - {name: a, shape: [3, 3]}
      - {name: w, shape: [3, 3], constant: true}
      - {name: v, shape: [3, 6], constant: true}
      - {name: g, shape: [3], constant: true}
      - {name: b, shape: [3], constant: true}
      - {name: mean, shape: [3], constant: true}
      - {name: var, values: [0.5, 3.5, 15.5], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, w], outputs: [t]}
        - {op: Transpose, inputs: [t], outputs: [u]}
        - {op: BatchNormalization, inputs: [u, g, b, mean, var], outputs: [y], attrs: {epsilon: 0.5}}
        - {op: MatMul, inputs: [a, v], outputs: [p]}
        - {op: Reshape, inputs: [p], outputs: [q], attrs: {shape: [6, 3]}}
        - {op: BatchNormalization, inputs: [q, g, b, mean, var], outputs: [z], attrs: {epsilon: 0.5}}

  - name: shared-weights
    description: Weights that are scaled for one product must stay as they are for the other.
    inputs:
      - {name: a, shape: [2, 3]}
      - {name: d, shape: [2, 3]}
      - {name: w, shape: [3, 4], constant: true}
      - {name: s, shape: [4], constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, w], outputs: [t]}
        - {op: Mul, inputs: [t, s], outputs: [y]}
        - {op: MatMul, inputs: [d, w], outputs: [z]}

  - name: scale-after-a-vector
    description: A product by a vector has no columns, so a scale along its last axis cannot join the weights.
    matrix: {c: [[], [2], [2, 2]]}
    inputs:
      - {name: a, shape: [2, 2, 2]}
      - {name: b, shape: [2], constant: true}
      - {name: c, shape: $c, fill: {uniform: [2, 3]}, constant: true}
    graph:
      nodes:
        - {op: MatMul, inputs: [a, b], outputs: [t]}
        - {op: Mul, inputs: [t, c], outputs: [y]}

  - name: scaled-square
    description: One scaled tensor is both operands of a product, and is scaled again for another.
    inputs: [{name: a, shape: [2, 2]}, {name: s, values: 2, constant: true}]
    graph:
      nodes:
        - {op: Mul, inputs: [a, s], outputs: [t]}
        - {op: MatMul, inputs: [t, t], outputs: [u]}
        - {op: Mul, inputs: [t, s], outputs: [v]}
        - {op: MatMul, inputs: [v, a], outputs: [y]}
