# On Arm the CPU plugin has other kernels, many of them from Arm Compute Library.
# NumPy does not detect Arm's bfloat16 instructions, so SVE, which comes with them, stands in.
known:
  - match:
      - bundled/activation/elu/*-bfloat16*
      - bundled/activation/gelu/*-bfloat16*
      - bundled/activation/hard_swish/*-bfloat16*
      - bundled/activation/leaky_relu/*-bfloat16*
      - bundled/activation/mish/*-bfloat16*
      - bundled/activation/prelu/*-bfloat16*
      - bundled/activation/s*/*-bfloat16*
      - bundled/unary/a[cst]*/*-bfloat16*
      - bundled/unary/cos*/*-bfloat16*
      - bundled/unary/e[rx][fp]/*-bfloat16*
      - bundled/unary/log/*-bfloat16*
      - bundled/unary/reciprocal/*-bfloat16*
      - bundled/unary/sin*/*-bfloat16*
      - bundled/unary/sqrt/*-bfloat16*
      - bundled/unary/tan*/*-bfloat16*
      - bundled/binary/add/*-bfloat16*
      - bundled/binary/div/*-bfloat16*
      - bundled/binary/mean/*-bfloat16*
      - bundled/binary/mul/*-bfloat16*
      - bundled/binary/pow/*-bfloat16*
      - bundled/binary/su[bm]/*-bfloat16*
      - bundled/reduction/reduce_[lps]*/*-bfloat16*
      - bundled/reduction/reduce_mean/*-bfloat16*
      - bundled/normalization/group_normalization/*-bfloat16*
      - bundled/normalization/layer_normalization/*-bfloat16*
      - bundled/normalization/lrn/*-bfloat16*
      - bundled/normalization/softmax/*-bfloat16*
      - bundled/product/conv*/*-bfloat16*
      - bundled/product/gemm/*-bfloat16*
      - bundled/product/matmul/*-bfloat16*
      - bundled/window/*average_pool/*-bfloat16*
      - bundled/window/lp_pool/*-bfloat16*
      - bundled/window/resize/float-dtypes-*-bfloat16-*
    kind: value
    accumulate: bfloat16
    compute: bfloat16
    reason: &rounding Its conversion of results to bfloat16 never rounds up from an even value.
    when: &arm {machine: aarch64}

  - match:
      - bundled/quantize/cast/bfloat16-ties
      - bundled/quantize/cast/*to_bfloat16
      - bundled/quantize/dequantize_linear/*y_bfloat16*
    kind: value
    reason: *rounding
    when: *arm

  - match: bundled/fusion/cast/float-round-trip-via_bfloat16
    kind: value
    reason: It holds bfloat16 intermediates in float32, so that a Cast to them loses nothing.
    max_error: 0.25
    when: *arm

  - match: bundled/quantize/cast/nan-payloads-to_bfloat16
    kind: value
    reason: The same conversion takes a NaN for a number, and makes zero or infinity of some.
    when: *arm

  - match:
      - bundled/binary/mean/*-float16*
      - bundled/binary/sum/three-inputs-*float16*
      - bundled/reduction/cum_sum/*-float16*
      - bundled/reduction/reduce_[lps]*/*-float16*
      - bundled/reduction/reduce_mean/*-float16*
      - bundled/product/attention/narrow-accumulator-float16
      - bundled/product/attention/scales-*-float16-*
      - bundled/product/attention/subnormal-values-float16
      - bundled/product/conv*/*-float16*
      - bundled/product/einsum/*-float16*
      - bundled/product/gemm/*-float16*
      - bundled/product/matmul/*-float16*
      - bundled/window/*average_pool/*-float16*
    kind: value
    accumulate: float16
    compute: float16
    reason: It sums and multiplies in float16, so that results lose digits, and overflow where they would fit.
    when: &half {machine: aarch64, cpu: asimdhp}

  - match:
      - bundled/normalization/batch_normalization/*-float16*
      - bundled/normalization/instance_normalization/*-float16*
      - bundled/normalization/lp_normalization/*-float16*
      - bundled/normalization/*softmax/*-float16*
    kind: value
    accumulate: float16
    compute: float16
    reason: Composes the op of steps that each round to float16, and may overflow.
    when: *half

  - match: bundled/product/matmul/batches-of-dtypes-float16
    kind: exception
    raises: &no-matmul could not create a primitive descriptor for the matmul
    reason: Finds no float16 kernel when both operands' batches are broadcast.
    when: *half

  - match:
      - bundled/product/einsum/three-operands-float16-*
      - bundled/product/gemm/*-float16*
      - bundled/product/matmul/*-float16*
    kind: exception
    raises: *no-matmul
    reason: With SVE it finds no float16 kernel for a product of one row or one column.
    when: &sve {machine: aarch64, cpu: sve}

  - match:
      - bundled/activation/hard_swish/exhaustive-bfloat16-*
      - bundled/activation/hard_swish/huge-constant_false
      - bundled/activation/hard_swish/extremes-*-float32-*
    kind: value
    reason: Multiplies x by up to 6 before it divides by 6, and so overflows early.
    when: *arm

  - match: [bundled/activation/softplus/*, bundled/fusion/formulas/softplus-one1]
    kind: value
    reason: Its logarithm of 1 is 0.0004, and so is Softplus of anything far below zero.
    max_error: 0.005
    when: *arm

  - match: [bundled/activation/softplus/special-*, bundled/activation/softplus/exhaustive-*]
    kind: value
    reason: Makes the logarithm of 6 of NaN.
    when: *arm

  - match:
      - bundled/unary/log/*
      - bundled/reduction/reduce_log_sum/*
      - bundled/reduction/reduce_log_sum_exp/*
      - bundled/normalization/log_softmax/past-the-grid-*
      - bundled/fusion/formulas/softplus-one2
    kind: value
    reason: Arm Compute Library's logarithm is off by up to 5e-6, which is a hundred ULPs and more near 1.
    max_error: 1e-5
    when: *arm

  - match:
      - bundled/unary/log/exhaustive-bfloat16-*
      - bundled/unary/log/outside-*
      - bundled/unary/log/special-*
      - bundled/unary/log/*-float16-*
      - bundled/reduction/reduce_log_sum/any-sign
      - bundled/reduction/reduce_log_sum/of-nothing-*
      - bundled/reduction/reduce_log_sum/one-special-value-*
      - bundled/reduction/reduce_log_sum/special-values-*
      - bundled/reduction/reduce_log_sum_exp/of-nothing-*
      - bundled/fusion/arithmetic/unary-pairs-pair_first_Log_*
      - bundled/fusion/smallest/exp-log
    kind: value
    reason: That logarithm reads the bits of 0, negatives, infinity and NaN as those of positive numbers.
    when: *arm

  - match:
      - bundled/reduction/reduce_log_sum_exp/infinities
      - bundled/reduction/reduce_log_sum_exp/one-special-value-value_inf
      - bundled/reduction/reduce_log_sum_exp/special-values-*
    kind: value
    reason: Subtracts an infinite maximum, which gives NaN.
    when: *arm

  - match:
      - bundled/unary/abs/extremes-*-int32-*
      - bundled/unary/neg/extremes-*-int32-*
      - bundled/binary/*/extremes-*-int32-*
      - bundled/binary/*/long-*-int32*
      - bundled/binary/mul/past-float32-int32
      - bundled/binary/sub/least-integer-int32
      - bundled/fusion/arithmetic/wide-constants-int*
      - bundled/layout/trilu/dtypes-*int32-fill_extremes
    kind: value
    reason: Computes and compares int32 in float32, which loses the low bits past 2^24.
    max_error: 256
    when: *arm

  - match: bundled/binary/bit_shift/*-uint32*
    kind: value
    reason: A left shift is a product in float32, which loses the low bits and saturates at 2^31.
    when: *arm

  - match: bundled/binary/div/extremes-*int64-*
    kind: exception
    raises: division by zero
    reason: Holds 64-bit integers in 32 bits, where a divisor may become 0.
    when: *arm

  - match: bundled/binary/div/*-float16*
    kind: value
    compute: float16
    reason: Multiplies by a float16 reciprocal, which is rounded and may overflow.
    when: *half

  - match: [bundled/binary/less_or_equal/special-*, bundled/binary/less_or_equal/*limits-*]
    kind: value
    reason: LessOrEqual is true when an operand is NaN.
    when: *arm

  - match:
      - bundled/reduction/arg_m*/*-int16*
      - bundled/reduction/arg_m*/*-int32*
      - bundled/reduction/arg_m*/*-int64*
      - bundled/reduction/top_k/*-int16*
      - bundled/reduction/top_k/*-int32*
      - bundled/reduction/top_k/close-long-integers-*_int32_*
    kind: value
    reason: TopK compares the bits of integers as float32, so that small negative ones are NaN.
    when: *arm

  - match: [bundled/reduction/arg_m*/*int8*, bundled/reduction/top_k/*int8*]
    kind: [value, crash]
    reason: TopK takes bytes four at a time for a float32, and so writes past its output.
    when: *arm

  - match:
      - bundled/reduction/reduce_m[ai][xn]/no-integers-*
      - bundled/reduction/reduce_m[ai][xn]/all-of-nothing-*-int*
      - bundled/reduction/reduce_m[ai][xn]/of-nothing-in-every-dtype-*-int*
    kind: value
    reason: Reduces integers in float32, and gives 0 for an empty set.
    when: *arm

  - match:
      - bundled/normalization/*_normalization/large-mean-*
      - bundled/normalization/layer_normalization/round-sizes-*x[24]
      - bundled/normalization/layer_normalization/without-bias-*_normal1000_1
    kind: value
    reason: Takes the variance as the mean square less the squared mean.
    when: *arm

  - match: bundled/product/attention/padded-cache-float*
    kind: value
    reason: A sequence with no keys gets the mean of the padding's values, and not zeros.
    max_error: 1
    when: *arm

  - match:
      - bundled/product/attention/capped-with-no-key-seen
      - bundled/product/attention/feature-pairs-*_cap2_*
    kind: value
    reason: With softcap, a query that sees no key gets the mean of the values, and not zeros.
    max_error: 4
    when: *arm

  - match: bundled/product/attention/special-float32
    kind: value
    reason: The fused kernel clamps an infinity to the last finite float32.
    when: *arm

  - match:
      - bundled/product/conv_transpose/worked
      - bundled/product/conv_transpose/windows-*
      - bundled/product/conv_transpose/pairs-of-features-*_x1_3_32
      - bundled/product/conv_transpose/pairs-of-features-*_x1_3_4
      - bundled/product/conv_transpose/past-the-grid-*
      - bundled/product/conv_transpose/round-sizes-*_x1_8_64
    kind: [value, shape]
    reason: Along one axis it becomes a Conv whose taps are not reversed, and whose pads are wrong for dilations and crops.
    when: *arm

  - match:
      - bundled/product/conv/whole-layers-fill_exact-row_d1_g1_p1_w64_64_3_3_*
      - bundled/product/conv_transpose/wide-3x3-float32-by_dilations1_1_*
    kind: value
    reason: For 3 x 3 taps over many channels it takes Winograd's method, and exact sums come out inexact.
    max_error: 0.004
    when: *arm

  - match:
      - bundled/product/conv_transpose/channel-tails-*
      - bundled/product/conv_transpose/shared-among-threads
    kind: value
    compute: bfloat16
    reason: With bfloat16 instructions, it rounds float32 operands to that type where there are many maps.
    when: *sve

  - match: bundled/product/gemm/empty-constant_true-size_k2_m0_n3
    kind: crash
    reason: With constant weights and no rows, it follows a null pointer.
    when: *arm

  - match:
      - bundled/window/lp_pool/ceil-mode-*_p1_1_*
      - bundled/window/lp_pool/pairs-of-features-w_auto_null_ceil1_d_null_k2_5_*
    kind: value
    reason: It multiplies a mean by the whole kernel's size, here with padding too.
    when: *arm

  - match: bundled/window/average_pool/dilated-ceil-mode-*-w_d2_k2_*
    kind: value
    reason: With ceil_mode it takes Arm Compute Library's kernel, which ignores the dilations.
    when: *arm

  - match: bundled/window/resize/nearest-dtypes-*-int8-*
    kind: exception
    raises: Interpolate executor is not found
    reason: Takes int8, and then finds no kernel for it.
    when: *arm

  - match:
      - bundled/quantize/quantize_linear/*
      - bundled/quantize/qlinear_*/*-int8*
      - bundled/quantize/qlinear_*/*y_int8*
    kind: value
    reason: With a scale that is not constant, negative levels come out a little short, and are then truncated.
    max_error: 2
    when: *arm

  - match:
      - bundled/fusion/cast/before-comparison-via_int32
      - bundled/fusion/cast/three-types-pair_to_bool_via_int32
    kind: value
    reason: A Cast to int32 is fused into the next op, and then does not truncate.
    when: *arm

  - match:
      - bundled/fusion/quantize/around-conv-*
      - bundled/fusion/quantize/conv-with-float-bias-*
      - bundled/quantize/qlinear_conv/constant-weights-*-of_groups1_*
      - bundled/quantize/qlinear_conv/round-sizes-uint8-of_g1_*
    kind: exception
    raises: AlignUnsupportedLPConvFQPrecision
    reason: The pass AlignUnsupportedLPConvFQPrecision asserts that a quantized Conv's input may have only one type.
    when: *arm

  - match:
      - bundled/fusion/arithmetic/constant-chains-int32-*_second_Div
      - bundled/fusion/arithmetic/integer-division-after-*_op_Abs
      - bundled/fusion/cast/widened-arithmetic-*_wide_int32
    kind: value
    reason: An integer Div that is fused with another elementwise op rounds to nearest, and does not truncate.
    max_error: 1
    when: *arm

  - match: bundled/quantize/cast/every-value-float8_*-to_bool
    kind: value
    reason: NaN becomes false.
    when: *arm

  - match: bundled/layout/slice/huge-steps-*-s_by-9223372036854775807_*
    kind: value
    reason: The division by the step, which faults on x86-64, does not here, and the output holds garbage.
    when: *arm

  - match: bundled/quantize/cast/overflow-float64
    kind: value
    reason: From float64, it clamps to the last finite float16.
    when: *arm

  - match: bundled/quantize/dequantize_linear/*int16-y_float16
    kind: value
    reason: Rounds x and the zero point to float16 before it subtracts them.
    max_error: 0.01
    when: *half

  - match:
      - bundled/window/resize/linear-ranks-*_y2_7_3_5
      - bundled/window/resize/pairs-when-interpolating-r_at_align_corners_by1_4_3_1_*
      - bundled/window/resize/pairs-when-interpolating-*_by_null_mode_linear_to2_*
    kind: [value, crash]
    reason: It does not interpolate along the channels, and gives garbage for those that it lacks.
    when: *arm

  - match: bundled/window/resize/nearest-at_align_corners-*_y1_2_9_8-rounding_round_prefer_floor
    kind: value
    reason: With align_corners, it rounds halves up whatever `nearest_mode` says.
    when: *arm

  - match: bundled/product/conv_transpose/wide-3x3-float16-by_dilations1_1_*
    kind: value
    reason: It takes Winograd's method in float16 too.
    max_error: 8
    when: *half
