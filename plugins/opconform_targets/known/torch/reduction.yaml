known:
  - match:
      - bundled/reduction/reduce_prod/*-float16*
      - bundled/reduction/reduce_prod/*-bfloat16*
    kind: value
    accumulate: dtype
    reason: On the CPU, prod keeps its running product in the half type, which rounds at every step and can overflow.
    when: {target: torch}

  - match:
      - bundled/reduction/reduce_log_sum_exp/*-float16*
      - bundled/reduction/reduce_log_sum_exp/*-bfloat16*
    kind: value
    accumulate: dtype
    reason: logsumexp is composed of sub, exp, sum, log and add, each of which rounds to the half type.
    max_error: 0.25

  - match: bundled/reduction/reduce_log_sum_exp/real-vocabulary-*-float16
    kind: value
    reason: logsumexp rounds the sum to float16, so past 65,504 similar logits the result is infinite.
