known:
  - match:
      - bundled/random/bernoulli/always
      - bundled/random/bernoulli/certain-*
      - bundled/random/bernoulli/constant
      - bundled/random/bernoulli/later-opset-*
      - bundled/random/bernoulli/one-probability-p0.1
      - bundled/random/bernoulli/one-probability-p0.97
      - bundled/random/bernoulli/output-dtypes-*
      - bundled/random/bernoulli/own-probabilities-*
      - bundled/random/bernoulli/worked
    kind: value
    reason: Runs ONNX's function body, which gives 0 with the probability that is meant for 1.

  - match: bundled/random/dropout/training-dtypes-float64-of_float64
    kind: value
    compute: float32
    reason: Rounds a float64 ratio to float32.

  - match: bundled/random/multinomial/edges-0x4
    kind: exception
    raises: batch_size is < 1
    reason: Refuses an input with no rows.

  - match: bundled/random/random_normal*/worked
    kind: crash
    intermittent: true
    reason: A scale of 0 aborts the process, in builds that have the C++ library's assertions.
