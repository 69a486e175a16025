op: GRU
outputs: 2
cases:
  - name: worked
    description: Both gates are 0.5, so the new value is 3 + 2 * (0.5 * 4), and the state is halfway from 4 to that.
    inputs: [{values: [[[1]]]}, {values: [[[0], [0], [3]]]}, {values: [[[0], [0], [2]]]}, null, null, {values: [[[4]]]}]
    attrs: {hidden_size: 1, activations: [Sigmoid, Relu]}
    expect: [{values: [[[[5.5]]]]}, {values: [[[5.5]]]}]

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

  - name: linear-before-reset
    description: PyTorch's form, in which the reset gate scales R's product and its bias.
    matrix: {form: [{constant: false, bias: {}}, {constant: true, bias: {constant: true}}, {constant: false, bias: null}]}
    inputs: [{shape: [5, 3, 4]}, {constant: $form.constant}, {constant: $form.constant}, $form.bias, {}, {}]
    attrs: {hidden_size: 7, linear_before_reset: true, direction: bidirectional}

  - name: activations
    description: Each direction has functions of its own. Only those that take an alpha or a beta consume one.
    matrix:
      form:
        - {names: [Sigmoid, Relu, Sigmoid, Tanh], alpha: null, beta: null}
        - {names: [HardSigmoid, Tanh, Sigmoid, Affine], alpha: [0.4, 0.8], beta: [0.3, 0.7]}
    inputs: [{shape: [4, 2, 3]}, {}, {}, {}, null, {}]
    attrs:
      {hidden_size: 5, direction: bidirectional, activations: $form.names, activation_alpha: $form.alpha,
       activation_beta: $form.beta}

  - name: other-activations
    description: The remaining functions, with given parameters and with their defaults.
    tier: full
    matrix:
      form:
        - {names: [Sigmoid, Softsign, Sigmoid, Softplus], alpha: null, beta: null}
        - {names: [Sigmoid, Elu, Sigmoid, ThresholdedRelu], alpha: [0.5, 0.3], beta: null}
        - {names: [Sigmoid, ScaledTanh, Sigmoid, LeakyRelu], alpha: [0.5, 0.2], beta: [0.1]}
        - {names: [HardSigmoid, LeakyRelu, HardSigmoid, Tanh], alpha: null, beta: null}
        - {names: [Sigmoid, Elu, Sigmoid, ThresholdedRelu], alpha: null, beta: null}
    inputs: [{shape: [4, 2, 3]}, {}, {}, {}, null, {}]
    attrs:
      {hidden_size: 5, direction: bidirectional, activations: $form.names, activation_alpha: $form.alpha,
       activation_beta: $form.beta}

  - name: inferred-size
    description: The attr `hidden_size` is optional.
    tier: full
    inputs: [{shape: [3, 2, 4]}, {shape: [1, 15, 4]}, {}]
