known:
  - match: [bundled/llm/ge_glu/every-half-bfloat16, bundled/llm/ge_glu/special-values-*]
    kind: value
    reason: oneDNN's AVX-512 Gelu overflows from half the greatest float32, and makes NaN of infinity.
    when: {cpu: avx512bw}
