known:
  - match:
      - bundled/unary/*/past-int32-*
      - bundled/unary/abs/halves-*
      - bundled/unary/neg/halves-*
      - bundled/unary/sign/halves-*
      - bundled/unary/abs/*int64-fill_extremes
      - bundled/unary/abs/*-uint32-fill_extremes
      - bundled/unary/neg/*-int64-fill_extremes
      - bundled/unary/sign/extremes-*int64-*
      - bundled/unary/sign/extremes-*-uint32-*
      - bundled/unary/bitwise_not/*int64-fill_extremes
      - bundled/unary/bitwise_not/constant-corners-uint32-*
      - bundled/unary/identity/*-int64-fill_extremes
    kind: value
    reason: The CPU plugin computes int64, uint32 and uint64 in int32.

  - match:
      - bundled/unary/reciprocal/constant-corners-bfloat16-*
      - bundled/unary/sqrt/constant-corners-bfloat16-*
      - bundled/unary/exp/constant-corners-bfloat16-*
      - bundled/unary/log/constant-corners-bfloat16-*
      - bundled/unary/erf/constant-corners-bfloat16-*
      - bundled/unary/sin*/constant-corners-bfloat16-*
      - bundled/unary/cos*/constant-corners-bfloat16-*
      - bundled/unary/tan*/constant-corners-bfloat16-*
      - bundled/unary/asin*/constant-corners-bfloat16-*
      - bundled/unary/acos*/constant-corners-bfloat16-*
      - bundled/unary/atan*/constant-corners-bfloat16-*
    kind: value
    compute: bfloat16
    reason: &folds Folds constants with a conversion to bfloat16 that rounds down where it should round up.

  - match: bundled/unary/reciprocal/folded-fifth-*
    kind: value
    max_error: 0.001
    reason: *folds

  - match:
      - bundled/unary/exp/last-finite
      - bundled/unary/exp/edges-*-fill_uniform87_88.72
      - bundled/unary/exp/extremes-*-float32-*
      - bundled/unary/exp/exhaustive-bfloat16-*
    kind: value
    reason: Overflows from 88.38, where its power of two does, and not from 88.73.
    when: {machine: x86_64}

  - match:
      - bundled/unary/exp/nan
      - bundled/unary/exp/special-*-float[13][62]-*
      - bundled/unary/exp/exhaustive-float16-*
    kind: value
    reason: Clamps x with a minimum that drops NaN, and so gives infinity.
    when: {machine: x86_64}

  - match: bundled/unary/log/subnormal-inputs-float64
    kind: value
    reason: Computes float64 in float32, and clamps an infinite result to float32's range.
