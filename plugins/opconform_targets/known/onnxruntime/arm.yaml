# On Arm it has float16 kernels of its own, where on x86-64 it goes by way of float32.
known:
  - match:
      - bundled/product/conv/*-float16*
      - bundled/product/gemm/*-float16*
      - bundled/product/matmul/*-float16*
      - bundled/window/global_average_pool/*-float16*
    kind: value
    reason: It sums in float16, so that sums lose digits, and overflow where the result would fit.
    when: &arm {machine: aarch64}

  - match: bundled/normalization/*softmax/*-float16*
    kind: value
    reason: It computes in float16, and is a few ULPs off.
    max_error: 0.04
    when: *arm

  - match: [bundled/unary/erf/*-float16*, bundled/activation/gelu/*-float16*]
    kind: value
    reason: Its float16 approximations are off by up to 0.005, so that Erf of 0 is 0.001.
    max_error: 0.01
    when: *arm

  - match:
      - bundled/product/attention/narrow-accumulator-float16
      - bundled/product/attention/past-half-range-float16
      - bundled/product/attention/scales-*-float16-*
    kind: value
    reason: It sums in float16, so that sums lose digits, and overflow where the result would fit.
    when: *arm

  - match: bundled/window/average_pool/*-float16*
    kind: exception
    reason: The layout optimizer turns it into an NHWC op for which there is no kernel.
    when: *arm

  - match: bundled/quantize/cast/float32-ties
    kind: value
    reason: An int64 is rounded twice, by way of float64.
    when: *arm
