known:
  - match: bundled/loss/softmax_cross_entropy_loss/*-bfloat16*
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Its LogSoftmax is composed of steps that each round to bfloat16.
