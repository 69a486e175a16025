# NumPy does not detect Arm's bfloat16 instructions, so SVE, which comes with them, stands in.
known:
  - match:
      - bundled/product/conv/auto-pad-packed-float16*
      - bundled/product/conv/dtypes-float16-fill_uniform
      - bundled/product/conv/cancelling-bias-float16
      - bundled/product/conv/subnormal-*-float16*
      - bundled/product/conv/tiles-float16
    kind: value
    accumulate: float16
    reason: oneDNN hands it to Arm Compute Library, which sums in float16.
    max_error: 0.04
    when: &half {machine: aarch64, cpu: asimdhp}

  - match:
      - bundled/product/conv/dtypes-float16-fill_extremes
      - bundled/product/conv/narrow-accumulator-float16*
    kind: value
    accumulate: float16
    reason: The same sums in float16, where they are large or long.
    max_error: 24
    when: *half

  - match: bundled/activation/gelu/tanh-extremes-*-float32-*
    kind: value
    reason: oneDNN's kernel for the tanh form overflows from half the greatest float32.
    when: {machine: aarch64}

  - match: bundled/quantize/quantize_linear/*-granularity-*_block0-fill_extremes-*
    kind: value
    reason: Per channel, the scalar tail saturates at int32's limit, and then wraps as it adds the zero point.
    when: {machine: aarch64}

  - match: bundled/product/conv/*-float16*
    kind: exception
    reason: Hands float16 to oneDNN, which has no kernel for it on a processor without float16 arithmetic.
    when: {machine: aarch64, cpu: "!asimdhp"}

  - match: bundled/activation/gelu/tanh-exhaustive-bfloat16-*
    kind: value
    reason: With bfloat16 instructions, the tanh form overflows for that type too.
    when: &sve {machine: aarch64, cpu: sve}

  - match: bundled/product/matmul/stored-partial-sums-bfloat16
    kind: value
    accumulate: bfloat16
    reason: It stores the partial sums of a long product in bfloat16.
    when: *sve

  - match: bundled/unary/reciprocal/*-bfloat16*
    kind: value
    compute: bfloat16
    reason: It returns the processor's estimate, FRECPE, which has eight bits, and does not refine it.
    when: *sve
