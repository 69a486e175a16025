known:
  - match:
      - bundled/unary/erf/nan
      - bundled/unary/erf/*-float[13][62]-fill_special
      - bundled/unary/erf/exhaustive-float16-*
    kind: value
    reason: Clamps |x| with a minimum that drops NaN, and so gives 1.
    when: {version: "1.19", machine: x86_64}

  - match:
      - bundled/unary/sqrt/infinity*
      - bundled/unary/sqrt/*-float[13][62]-fill_special
      - bundled/unary/sqrt/exhaustive-float16-*
    kind: value
    reason: The vector loop multiplies x by its reciprocal root, which makes NaN of infinity.
    when: {version: "1.19", machine: x86_64}

  - match: bundled/unary/sqrt/subnormal-inputs-float32
    kind: value
    reason: The vector loop gives infinity for a negative subnormal number, not NaN or zero.
    when: {version: "1.19", machine: x86_64}
