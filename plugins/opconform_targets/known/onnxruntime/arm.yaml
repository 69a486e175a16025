# On Arm it has float16 kernels of its own, where on x86-64 it goes by way of float32.
known:
  - match:
      - bundled/product/conv/all-attrs-float16*
      - bundled/product/conv/auto-pad-packed-float16*
      - bundled/product/conv/cancelling-bias-float16
      - bundled/product/conv/dtypes-float16-fill_uniform
      - bundled/product/conv/special-float16*
      - bundled/product/conv/subnormal-*-float16*
      - bundled/product/conv/tiles-float16
      - bundled/product/gemm/bias-column-float16
      - bundled/product/gemm/cancelling-bias-float16
      - bundled/product/gemm/dtypes-float16-fill_uniform
      - bundled/product/gemm/special-float16*
      - bundled/product/gemm/subnormal-*-float16*
      - bundled/product/gemm/sweep-*-float16-*
      - bundled/product/gemm/transposes-float16*
      - bundled/product/matmul/batches-of-dtypes-float16
      - bundled/product/matmul/dtypes-float16-fill_uniform
      - bundled/product/matmul/special-float16*
      - bundled/product/matmul/subnormal-*-float16*
      - bundled/product/matmul/sweep-float16*
      - bundled/product/attention/scales-*-float16-*
      - bundled/product/attention/subnormal-values-float16
      - bundled/window/global_average_pool/dtypes-*-float16-fill_uniform
      - bundled/window/global_average_pool/images-*float16*
      - bundled/window/global_average_pool/special-values-*-float16-*
      - bundled/window/global_average_pool/stored-block-sums-float16
    kind: value
    accumulate: float16
    reason: It sums in float16, so that sums lose digits.
    max_error: 0.25
    when: &half {machine: aarch64, cpu: asimdhp}

  - match:
      - bundled/product/attention/narrow-accumulator-float16
      - bundled/product/conv/narrow-accumulator-float16*
      - bundled/product/gemm/narrow-accumulator-float16*
      - bundled/product/matmul/narrow-accumulator-float16*
      - bundled/product/conv/dtypes-float16-fill_extremes
      - bundled/product/gemm/dtypes-float16-fill_extremes
      - bundled/product/gemm/wide-product-float16
      - bundled/product/matmul/dtypes-float16-fill_extremes
      - bundled/product/matmul/stored-partial-sums-float16
      - bundled/product/matmul/wide-partial-sums-float16
      - bundled/product/attention/past-half-range-float16
      - bundled/window/global_average_pool/dtypes-*-float16-fill_extremes
      - bundled/window/global_average_pool/large-sums-float16
    kind: value
    accumulate: float16
    reason: It sums in float16, so that long sums stall, and large ones overflow where the result would fit.
    when: *half

  - match:
      - bundled/product/attention/causal-float16-*_queries[357]
      - bundled/product/attention/even-weights-float16
      - bundled/product/attention/far-from-zero-float16-*
      - bundled/product/attention/feature-pairs-float16-*
      - bundled/product/attention/hidden-keys-float16-*
      - bundled/product/attention/infinite-mask-float16
      - bundled/product/attention/joined-heads-float16-*_v4
      - bundled/product/attention/masks-of-dtypes-float16-*
      - bundled/product/attention/padded-cache-float16-*-queries3
      - bundled/product/attention/past-with-everything-float16-*
      - bundled/product/attention/sharp-float16-*
      - bundled/product/attention/shown-hidden-scores-float16-mode3
      - bundled/product/attention/softcap-float16-*
      - bundled/product/attention/softcap-of-huge-scores-float16
      - bundled/product/attention/softmax-precision-*x4-float16-*
    kind: value
    reason: From three queries on it packs V, and packs zeros for the last four columns of a head of size 8n + 4.
    max_error: 5
    when: *half

  - match: bundled/window/global_average_pool/count-past-half-float16
    kind: value
    reason: It divides by the count as a float16, which is infinite from 65,520 on.
    when: *half

  - match: bundled/normalization/softmax/*-float16*
    kind: value
    accumulate: float16
    reason: It computes in float16, and is a few ULPs off.
    max_error: 0.0012
    when: &newer {machine: aarch64, cpu: asimdhp, version: ">=1.20"}

  - match: bundled/normalization/log_softmax/*-float16*
    kind: value
    accumulate: float16
    reason: It computes in float16, and is a few ULPs off.
    max_error: 0.03
    when: *newer

  - match: bundled/normalization/log_softmax/every-dtype-and-axis-*-float16-*-fill_extremes
    kind: value
    accumulate: float16
    compute: float16
    reason: It rounds x less the maximum to float16, whose ULP is up to 32, before it subtracts the logarithm.
    max_error: 32
    when: *newer

  - match: [bundled/unary/erf/*-float16*, bundled/activation/gelu/*-float16*]
    kind: value
    accumulate: float16
    compute: float16
    reason: Its float16 approximations are off by up to 0.005, so that Erf of 0 is 0.001.
    max_error: 0.01
    when: *newer

  - match: bundled/window/average_pool/*-float16*
    kind: exception
    raises: kernel is not supported in CPUExecutionProvider
    reason: The layout optimizer turns it into an NHWC op for which there is no kernel.
    when: *half

  - match: bundled/unary/exp/edges-*-fill_uniform-87.33_-85
    kind: value
    reason: The SVE kernel gives 0 below -86.64, where results are still normal numbers.
    max_error: 3e-38
    when: &sve {machine: aarch64, cpu: sve, version: ">=1.20"}

  - match: [bundled/unary/exp/edges-*-fill_uniform87_88.72, bundled/unary/exp/extremes-*-float32-*]
    kind: value
    reason: The SVE kernel overflows early, where its power of two does.
    when: *sve

  - match: bundled/normalization/log_softmax/one-nan-float64
    kind: value
    reason: In float64 it keeps the sum from going below 1e-20 with a maximum that drops NaN, as on x86-64.
    when: &old {machine: aarch64, version: "1.19"}

  - match: bundled/product/einsum/nothing-summed-or-kept
    kind: crash
    reason: Crashes on an empty sum with an empty result.
    when: *old

  - match:
      - bundled/product/conv/all-attrs-float16-*
      - bundled/product/conv/feature-pairs-float16-*_b_empty_*
    kind: value
    reason: In float16, every group gets the first group's bias.
    when: {machine: aarch64, cpu: asimdhp, version: "1.19"}
