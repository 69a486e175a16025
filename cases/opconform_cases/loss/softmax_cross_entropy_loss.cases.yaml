op: SoftmaxCrossEntropyLoss
cases:
  - name: worked
    description: Four equal scores give each class a probability of a quarter.
    inputs: [{values: [[7, 7, 7, 7]]}, {values: [2]}]
    expect: [{values: 1.3862944}, {values: [[-1.3862944, -1.3862944, -1.3862944, -1.3862944]]}]

  - name: log-probabilities
    description: The second output is neither weighted nor masked.
    outputs: 2
    shapes: [[19, 67], [2, 5, 9]]
    inputs: [{fill: {normal: [0, 3]}}, {}, {}]
    attrs: {ignore_index: 1}

  - name: wide-gaps
    description: The exponentials overflow unless the maximum is subtracted, and the label's underflows to 0.
    inputs: [{values: [[1000, 800, 999], [-1000, -1200, -1001]]}, {values: [1, 1]}]
    attrs: {reduction: none}

  - {name: reductions, from: ../shared/loss.yaml}
  - {name: ignored-class, from: ../shared/loss.yaml}
  - {name: all-ignored, from: ../shared/loss.yaml}
  - {name: more-axes, from: ../shared/loss.yaml}
  - {name: classes, from: ../shared/loss.yaml}
  - {name: last-class, from: ../shared/loss.yaml}
  - {name: many-samples, from: ../shared/loss.yaml}
  - {name: dtypes, from: ../shared/loss.yaml}
  - {name: ignored-nan, from: ../shared/loss.yaml}
  - {name: impossible-label, from: ../shared/loss.yaml}
  - {name: small-weights, from: ../shared/loss.yaml}
  - {name: no-samples, from: ../shared/loss.yaml}
  - {name: versions, from: ../shared/loss.yaml}
  - {name: vocabulary, from: ../shared/loss.yaml}
  - {name: pixels, from: ../shared/loss.yaml}
