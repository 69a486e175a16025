known:
  - match: [bundled/loss/*/*-float16*, bundled/loss/*/*-bfloat16*]
    kind: value
    accumulate: dtype
    max_error: 0.25
    reason: nll_loss adds up in the half type, and log_softmax rounds its sum and its logarithm to it.
    when: {target: torch}

  - match: bundled/loss/*/pixels-float16-ignore_null
    kind: value
    reason: It rounds the sum and the count to float16 before it divides, so past 65,504 labels the mean is NaN.
    when: {target: torch}
