known:
  - match: bundled/product/conv_transpose/*-float16*
    kind: value
    accumulate: dtype
    reason: Without oneDNN's kernel for the type, adds overlapping windows and the bias in float16.
    when: {cpu: "!avx512_fp16"}

  - match: bundled/product/conv_transpose/*-bfloat16*
    kind: value
    accumulate: dtype
    reason: &fallback Without oneDNN's kernel for the type, adds overlapping windows and the bias in bfloat16.
    when: {machine: x86_64, cpu: "!avx512_skx"}

  - match: bundled/product/conv_transpose/*-bfloat16*
    kind: value
    accumulate: dtype
    reason: *fallback
    when: {machine: aarch64, cpu: "!sve"}

  - match:
      - bundled/product/einsum/one-operand-of-dtypes-int32-equation_ijik-_j*
      - bundled/product/einsum/sweep-*-int32-equation_ijk_lmk*
      - bundled/product/einsum/integer-sums-*int32
    kind: dtype
    reason: An axis of one operand alone is summed by torch.sum, which widens integers to int64.
