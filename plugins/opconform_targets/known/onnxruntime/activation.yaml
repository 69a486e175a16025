known:
  - match:
      - bundled/activation/clip/no-min-float16
      - bundled/activation/clip/limits-*-float16-*null*
      - bundled/activation/clip/unlimited-*-float16-*
    kind: value
    reason: For float16, a missing limit is taken to be 0.
    when: {version: "1.19"}

  - match:
      - bundled/activation/prelu/infinities
      - bundled/activation/prelu/exhaustive-float16
      - bundled/activation/prelu/special-float[13][62]-*
      - bundled/activation/prelu/special-slopes-*-slope_*
    kind: value
    reason: Multiplies both branches by masks and adds them, so 0 times infinity gives NaN.
    when: {version: "1.19"}

  - match:
      - bundled/activation/shrink/*-float64*
      - bundled/activation/shrink/wide-integers-*
    kind: value
    reason: It passes every type through float32.
