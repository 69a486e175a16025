known:
  - match:
      - bundled/normalization/softmax/columns-*-float16*
      - bundled/normalization/softmax/columns-of-bfloat16-*
      - bundled/normalization/softmax/every-dtype-and-axis-*float16-axes[01]-*
    kind: value
    accumulate: dtype
    reason: Along any axis but the last, softmax stores the exponentials in the half type before it divides.
    max_error: 0.008
    when: {target: torch}

  - match:
      - bundled/normalization/log_softmax/*-float16*
      - bundled/normalization/log_softmax/*-bfloat16*
    kind: value
    accumulate: dtype
    reason: Along the last axis, log_softmax rounds the sum and its logarithm to the half type.
    max_error: 0.25
    when: {target: torch}

  - match:
      - bundled/normalization/instance_normalization/*-float16*
      - bundled/normalization/instance_normalization/*-bfloat16*
    kind: value
    accumulate: dtype
    reason: instance_norm rounds the mean and the inverse deviation to the half type before it applies them.
    max_error: 1.5
    when: {target: torch}

  - match: bundled/normalization/instance_normalization/empty-0x4x3
    kind: exception
    raises: index 0 out of range
    reason: instance_norm repeats the weights once for each instance, and then selects from none.

  - match: bundled/normalization/log_softmax/real-vocabulary-in-halves-*-float16
    kind: value
    reason: log_softmax rounds the sum to float16, so past 65,504 similar logits every result is -inf.
    when: {target: torch}
