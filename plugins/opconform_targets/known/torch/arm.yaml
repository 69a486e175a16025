known:
  - match:
      - bundled/product/conv/auto-pad-packed-float16*
      - bundled/product/conv/dtypes-float16-fill_uniform
      - bundled/product/conv/subnormal-results-float16*
      - bundled/product/conv/tiles-float16
    kind: value
    reason: oneDNN hands it to Arm Compute Library, which sums in float16.
    max_error: 0.04
    when: &half {machine: aarch64, cpu: asimdhp}

  - match:
      - bundled/product/conv/dtypes-float16-fill_extremes
      - bundled/product/conv/narrow-accumulator-float16*
    kind: value
    reason: The same sums in float16, where they are large or long.
    max_error: 24
    when: *half

  - match: bundled/activation/gelu/tanh-extremes-*-float32-*
    kind: value
    reason: oneDNN's kernel for the tanh form overflows from half the greatest float32.
    when: {machine: aarch64}
