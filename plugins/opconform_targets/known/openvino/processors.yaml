known:
  - match:
      - bundled/activation/elu/*bfloat16*
      - bundled/activation/gelu/*bfloat16*
      - bundled/activation/hard_swish/*bfloat16*
      - bundled/activation/leaky_relu/*bfloat16*
      - bundled/activation/mish/*bfloat16*
      - bundled/activation/prelu/*bfloat16*
      - bundled/activation/selu/*bfloat16*
      - bundled/activation/sigmoid/*bfloat16*
      - bundled/activation/soft*/*bfloat16*
      - bundled/activation/swish/*bfloat16*
      - bundled/binary/add/*bfloat16*
      - bundled/binary/div/*bfloat16*
      - bundled/binary/mean/*bfloat16*
      - bundled/binary/mul/*bfloat16*
      - bundled/binary/pow/*bfloat16*
      - bundled/binary/sub/*bfloat16*
      - bundled/binary/sum/*bfloat16*
      - bundled/normalization/group_normalization/*bfloat16*
      - bundled/normalization/layer_normalization/*bfloat16*
      - bundled/normalization/lrn/*bfloat16*
      - bundled/normalization/softmax/*bfloat16*
      - bundled/product/conv*/*bfloat16*
      - bundled/product/gemm/*bfloat16*
      - bundled/product/matmul/*bfloat16*
      - bundled/reduction/reduce_l[12]/*bfloat16*
      - bundled/reduction/reduce_log_sum/*bfloat16*
      - bundled/reduction/reduce_mean/*bfloat16*
      - bundled/reduction/reduce_prod/*bfloat16*
      - bundled/reduction/reduce_sum*/*bfloat16*
      - bundled/unary/*cos*/*bfloat16*
      - bundled/unary/*sin*/*bfloat16*
      - bundled/unary/*tan*/*bfloat16*
      - bundled/unary/erf/*bfloat16*
      - bundled/unary/exp/*bfloat16*
      - bundled/unary/log/*bfloat16*
      - bundled/unary/reciprocal/*bfloat16*
      - bundled/unary/sqrt/*bfloat16*
      - bundled/window/*average_pool/*bfloat16*
      - bundled/window/lp_pool/*bfloat16*
      - bundled/window/resize/float-dtypes-*-bfloat16-*
    kind: value
    accumulate: bfloat16
    compute: bfloat16
    reason: &rounding Without AVX-512, a result is rounded up to bfloat16 only if its last kept bit is odd.
    when: &avx2 {machine: x86_64, cpu: "!avx512_skx"}

  - match:
      - bundled/quantize/cast/*to_bfloat16
      - bundled/quantize/cast/bfloat16-ties
      - bundled/quantize/dequantize_linear/*bfloat16*
    kind: value
    reason: *rounding
    when: *avx2

  - match: bundled/fusion/cast/float-round-trip-via_bfloat16
    kind: value
    reason: Without AVX-512, it holds bfloat16 intermediates in float32, so that a Cast to them loses nothing.
    max_error: 0.25
    when: *avx2

  - match:
      - bundled/quantize/qlinear_conv/constant-weights-uint8-of_groups1_*
      - bundled/quantize/qlinear_matmul/constant-weights-*
    kind: value
    reason: Without VNNI, sums of two products of bytes saturate at 16 bits.
    when: {machine: x86_64, cpu: "!avx512_vnni"}
