op: LSTM
outputs: 3
cases:
  - name: worked
    description: The gates i, o, f and c are 0.5, 2, 0.25 and 3. So the cell is 0.25 * 4 + 0.5 * 3, and the output twice that.
    inputs:
      [{values: [[[1]]]}, {values: [[[0.5], [2], [0.25], [3]]]}, {values: [[[0], [0], [0], [0]]]}, null, null, null, {values: [[[4]]]}]
    attrs: {hidden_size: 1, activations: [Relu, Relu, Relu]}
    expect: [{values: [[[[5]]]]}, {values: [[[5]]]}, {values: [[[2.5]]]}]

  - {name: directions, from: ../shared/recurrent.yaml}
  - {name: batch-first, from: ../shared/recurrent.yaml}
  - {name: only-y, from: ../shared/recurrent.yaml}
  - {name: constant-weights, from: ../shared/recurrent.yaml}
  - {name: one-step, from: ../shared/recurrent.yaml}
  - {name: clip, from: ../shared/recurrent.yaml}
  - {name: saturated, from: ../shared/recurrent.yaml}
  - {name: padding-is-not-read, from: ../shared/recurrent.yaml}
  - {name: short-batch, from: ../shared/recurrent.yaml}
  - {name: tails, from: ../shared/recurrent.yaml}
  - {name: square-batch-first, from: ../shared/recurrent.yaml}
  - {name: no-sequences, from: ../shared/recurrent.yaml}
  - {name: subnormal, from: ../shared/recurrent.yaml}
  - {name: equal-units, from: ../shared/recurrent.yaml}
  - {name: dtypes, from: ../shared/recurrent.yaml}
  - {name: versions, from: ../shared/recurrent.yaml}
  - {name: speech, from: ../shared/recurrent.yaml}
  - {name: wide-batch, from: ../shared/recurrent.yaml}

  - name: peepholes
    description: The output gate sees the new cell, and the other two the old one.
    matrix: {p: [null, {}]}
    inputs: [{shape: [5, 3, 4]}, {}, {}, {}, {}, {}, {}, $p]
    attrs: {hidden_size: 7, direction: bidirectional}

  - name: input-forget
    description: The input and the forget gate add up to 1.
    inputs: [{shape: [5, 2, 4]}, {}, {}, {}, null, {}, {}]
    attrs: {hidden_size: 6, input_forget: true}

  - name: cell-first
    description: With `layout`, the batch comes first in the cell too.
    inputs: [{shape: [2, 3, 4]}, {}, {}, {}, null, {}, {}]
    attrs: {hidden_size: 5, direction: bidirectional, layout: 1}

  - name: long-memory
    description: Gates that stay open make the cell count, and add up any bias of an activation.
    tier: full
    inputs: [{shape: [500, 1, 4]}, {}, {}, {fill: {uniform: [2, 4]}}]
    attrs: {hidden_size: 16}

  - name: activations
    description: Each direction has functions of its own. Only those that take an alpha or a beta consume one.
    matrix:
      form:
        - {names: [Sigmoid, Relu, Tanh, Sigmoid, Tanh, Relu], alpha: null, beta: null}
        - {names: [HardSigmoid, Tanh, LeakyRelu, Sigmoid, Affine, Tanh], alpha: [0.4, 0.2, 1.5], beta: [0.3, 0.7]}
    inputs: [{shape: [4, 2, 3]}, {}, {}, {}, null, {}]
    attrs:
      {hidden_size: 5, direction: bidirectional, activations: $form.names, activation_alpha: $form.alpha,
       activation_beta: $form.beta}

  - name: other-activations
    description: The remaining functions, with given parameters and with their defaults.
    tier: full
    matrix:
      form:
        - {names: [Sigmoid, Softsign, Softplus, Sigmoid, Softplus, Softsign], alpha: null, beta: null}
        - {names: [Sigmoid, Elu, ScaledTanh, Sigmoid, ThresholdedRelu, Elu], alpha: [0.5, 0.7, 0.3, 1.2], beta: [0.1]}
        - {names: [HardSigmoid, LeakyRelu, Tanh, HardSigmoid, Tanh, Tanh], alpha: null, beta: null}
        - {names: [Sigmoid, Elu, Tanh, Sigmoid, ThresholdedRelu, Tanh], alpha: null, beta: null}
    inputs: [{shape: [4, 2, 3]}, {}, {}, {}, null, {}]
    attrs:
      {hidden_size: 5, direction: bidirectional, activations: $form.names, activation_alpha: $form.alpha,
       activation_beta: $form.beta}

  - name: inferred-size
    description: The attr `hidden_size` is optional.
    tier: full
    inputs: [{shape: [3, 2, 4]}, {shape: [1, 20, 4]}, {}]
