known:
  - match:
      - bundled/recurrent/rnn/other-activations-*_b49ccb81
      - bundled/recurrent/gru/other-activations-*_3e8466fa
      - bundled/recurrent/lstm/other-activations-*_43af8c96
    kind: value
    reason: The activation ThresholdedRelu has a default alpha of 0, and not 1.

  - match: [bundled/recurrent/rnn/activations-form_alpha0.*, bundled/recurrent/rnn/other-activations-*_8c7e11bb]
    kind: [value, crash]
    intermittent: true
    reason: RNN reads an alpha and a beta for each direction, even past the end of a list, and takes 0 if there is no list.
    when: {version: "1.19"}

  - match: bundled/recurrent/rnn/short-batch-lengths0_3
    kind: [value, crash]
    intermittent: true
    reason: RNN takes the last state of a sequence of length 0 from stale memory.
    when: {version: "1.19"}

  - match: [bundled/recurrent/gru/no-sequences, bundled/recurrent/lstm/no-sequences]
    kind: crash
    reason: An empty batch aborts the process.
