op: RNN
outputs: 2
cases:
  - name: worked
    description: The states are 2 * 1 + 1 and 2 * 3 - 0.5 * 3 + 1, since the two biases add up to 1.
    inputs: [{values: [[[1]], [[3]]]}, {values: [[[2]]]}, {values: [[[-0.5]]]}, {values: [[0.25, 0.75]]}]
    attrs: {hidden_size: 1, activations: [Relu]}
    expect: [{values: [[[[3]]], [[[5.5]]]]}, {values: [[[5.5]]]}]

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

  - name: activations
    description: Each direction has functions of its own. Only those that take an alpha or a beta consume one.
    matrix:
      form:
        - {names: [Relu, Sigmoid], alpha: null, beta: null}
        - {names: [Tanh, HardSigmoid], alpha: [0.4], beta: [0.3]}
        - {names: [LeakyRelu, ScaledTanh], alpha: [0.2, 1.5], beta: [0.7]}
    inputs: [{shape: [4, 2, 3]}, {}, {}, {}, null, {}]
    attrs:
      {hidden_size: 5, direction: bidirectional, activations: $form.names, activation_alpha: $form.alpha,
       activation_beta: $form.beta}

  - name: other-activations
    description: The remaining functions, with given parameters and with their defaults.
    tier: full
    matrix:
      form:
        - {names: [Softsign, Softplus], alpha: null, beta: null}
        - {names: [Elu, ThresholdedRelu], alpha: [0.5, 0.3], beta: null}
        - {names: [Affine, Affine], alpha: [0.5, -0.7], beta: [0.1, 0.2]}
        - {names: [LeakyRelu, HardSigmoid], alpha: null, beta: null}
        - {names: [Elu, ThresholdedRelu], alpha: null, beta: null}
    inputs: [{shape: [4, 2, 3]}, {}, {}, {}, null, {}]
    attrs:
      {hidden_size: 5, direction: bidirectional, activations: $form.names, activation_alpha: $form.alpha,
       activation_beta: $form.beta}

  - name: inferred-size
    description: The attr `hidden_size` is optional.
    tier: full
    inputs: [{shape: [3, 2, 4]}, {shape: [1, 5, 4]}, {}]
