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

  - match:
      - bundled/product/attention/special-in-one-head-size-*-keys1
      - bundled/product/attention/special-in-one-head-size-*-keys7
    kind: value
    reason: With fewer keys than a vector holds, the flash kernel's maximum drops NaN, so a NaN query gives zeros.

  - match: bundled/product/matmul/special-of-dtypes-bfloat16-pair_a_special_b_exact
    kind: value
    reason: With an odd inner size, oneDNN's emulated bfloat16 product turns an infinity in A's last column into NaN.
    when: {machine: x86_64, cpu: "avx512_skx,!avx512_bf16"}

  - match: bundled/product/conv/empty-sizes-size_w2_0_2_x1_0_3
    kind: shape
    reason: An input with no channels gives a result with no maps, whatever the weights have.
