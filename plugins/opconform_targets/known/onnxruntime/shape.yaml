known:
  - match: bundled/shape/non_zero/scalars-*
    kind: shape
    reason: It takes a scalar for a vector of one, where ONNX gives the result no rows.

  - match: bundled/shape/range/wide-integers-r_delta900000001_dtype_int32_*
    kind: shape
    reason: The distance between the ends overflows 32 bits.
    when: {version: "1.19"}

  - match: bundled/shape/reverse_sequence/*
    kind: value
    reason: A sequence of length 0 is not copied, so the output holds stale memory there.
    intermittent: true
    when: {version: "1.19"}
