known:
  - match:
      - bundled/recurrent/rnn/other-activations-*_b49ccb81
      - bundled/recurrent/gru/other-activations-*_3e8466fa
      - bundled/recurrent/lstm/other-activations-*_43af8c96
    kind: value
    reason: The activation ThresholdedRelu has a default alpha of 0, and not 1.
