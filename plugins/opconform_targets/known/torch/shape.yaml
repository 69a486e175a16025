known:
  - match: bundled/shape/range/half-types-bfloat16-r_delta1_*
    kind: value
    max_error: 16
    reason: It rounds the first element of each vector to bfloat16, and then adds the steps to that.
