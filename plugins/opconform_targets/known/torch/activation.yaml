known:
  - match:
      - bundled/activation/gelu/huge
      - bundled/activation/gelu/special-*-float32-*
      - bundled/activation/gelu/extremes-*-float32-*
      - bundled/activation/gelu/nan-and-infinity-float32-approximate_none
      - bundled/activation/gelu/constant-corners-float32-*
      - bundled/activation/gelu/exhaustive-bfloat16-*
      - bundled/activation/gelu/constant-corners-bfloat16-*
    kind: value
    reason: oneDNN's AVX-512 kernel overflows from half the greatest float32, and makes NaN of infinity.
    when: {cpu: avx512bw}

  - match:
      - bundled/activation/hard_swish/huge-*
      - bundled/activation/hard_swish/exhaustive-bfloat16-*
      - bundled/activation/hard_swish/*-bfloat16-fill_extremes
      - bundled/activation/hard_swish/*-float[36][24]-fill_extremes
    kind: value
    reason: Multiplies x by up to 6 before it divides by 6, and so overflows early.
