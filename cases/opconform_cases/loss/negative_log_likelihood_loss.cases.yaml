op: NegativeLogLikelihoodLoss
cases:
  - name: worked
    description: The losses are 2 * 3 and 3 * 1, and their weights add up to 4. The last sample is ignored.
    inputs: [{values: [[-1, -2], [-3, -4], [-5, -6]]}, {values: [1, 0, 7]}, {values: [1, 3]}]
    attrs: {ignore_index: 7}
    expect: [{values: 2.25}]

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
