known:
  - match:
      - bundled/quantize/cast/between-integers-*int64-*int64
      - bundled/quantize/cast/between-integers-*-uint32-*int64
      - bundled/quantize/cast/every-pair-*int64
      - bundled/quantize/cast/every-pair-*-to_uint32
      - bundled/quantize/cast/every-pair-*int64-*-to_bool
      - bundled/quantize/cast/from-float32-*int64
      - bundled/quantize/cast/from-float32-*-to_uint32
      - bundled/quantize/cast/integer-to-bool
      - bundled/quantize/cast/high-bits-to-bool-*_uint64_*
      - bundled/quantize/cast/long-doubles-*int64
    kind: value
    reason: The CPU plugin holds uint32 and 64-bit integers in int32.

  - match: bundled/quantize/cast/*to_float64
    kind: value
    reason: Makes float64 from float32, and clamps the infinities on the way.

  - match: bundled/quantize/cast/every-pair-*int*-to_bfloat16
    kind: value
    reason: Does not round integers to the nearest bfloat16.

  - match:
      - bundled/quantize/cast/every-pair-*int32-*-to_bool
      - bundled/quantize/cast/high-bits-to-bool-*int32_*
    kind: value
    reason: Some integers other than 0 become false.

  - match:
      - bundled/quantize/cast/every-value-*float16-*-to_bool
      - bundled/quantize/cast/special-*-to_bool
      - bundled/quantize/cast/to-bool-*
    kind: value
    reason: NaN becomes false.

  - match: bundled/quantize/cast/*float8*to?bool
    kind: exception
    reason: Has no conversion from float8 to bool, and says so only when the model runs.
    when: {machine: x86_64}

  - match:
      - bundled/quantize/cast/*to_float8_*
      - bundled/quantize/cast/float8-ties
      - bundled/quantize/cast/float8-rounded-once
    kind: value
    reason: Never saturates a float8, and rounds to it twice, by way of float16.

  - match:
      - bundled/quantize/quantize_linear/*y_float8_*
      - bundled/quantize/qlinear_matmul/float8-special-*
      - bundled/quantize/qlinear_matmul/float8-*-float8_e5m2
    kind: value
    reason: Always saturates a float8, NaN too, and rounds to it twice, by way of float16.

  - match:
      - bundled/quantize/quantize_linear/worked
      - bundled/quantize/quantize_linear/worked-int4
      - bundled/quantize/quantize_linear/*-fill_ties*
      - bundled/quantize/qlinear_*/worked-*
      - bundled/quantize/qlinear_*/ties-*
    kind: value
    reason: Adds the zero point before it rounds, so an odd one sends ties to odd.
    max_error: 1

  - match:
      - bundled/quantize/dynamic_quantize_linear/worked
      - bundled/quantize/dynamic_quantize_linear/*tie*
    kind: value
    reason: Multiplies by 255 and by the reciprocal of the range, which misses exact ties.
    max_error: 1

  - match:
      - bundled/quantize/*quantize_linear/blocks-*
      - bundled/quantize/*quantize_linear/partial-blocks-*
      - bundled/quantize/*quantize_linear/every-granularity-*block16*
      - bundled/quantize/quantize_linear/hard-values-by-granularity-*block16*
      - bundled/quantize/*quantize_linear/round-blocks-*_x3_20
      - bundled/quantize/dequantize_linear/shared-among-threads-*block32
    kind: exception
    raises:
      - cannot be divided by block_size
      - must be divisible by the block size
    reason: Refuses an axis whose last block is short.

  - match:
      - bundled/quantize/dequantize_linear/difference-first-*
      - bundled/quantize/dequantize_linear/dtypes-*int16-y_bfloat16
    kind: value
    reason: Rounds x and the zero point to bfloat16 before it subtracts them.

  - match: bundled/quantize/dynamic_quantize_linear/all-zero
    kind: value
    reason: Gives a scale of 0, not 1, for an input of zeros.

  - match: bundled/quantize/dynamic_quantize_linear/empty-*
    kind: value
    reason: Leaves the zero point of an empty input unwritten, so that it differs from run to run.
    intermittent: true

  - match:
      - bundled/quantize/dynamic_quantize_linear/far-ranges-*e+38*
      - bundled/quantize/dynamic_quantize_linear/near-the-top
    kind: value
    reason: Multiplies by 255 before it divides by the range, and overflows.

  - match: bundled/quantize/*_integer/past-float32-*
    kind: value
    reason: Sums the products in float32, not in int32.
    max_error: 1024

  - match:
      - bundled/quantize/matmul_integer/zero-points-left-out-*a_null_b_empty
      - bundled/quantize/conv_integer/zero-points-left-out-*w_empty_x_null
    kind: exception
    raises: [NullNode, ConvertConvolutionToArm]
    reason: Cannot compile a model that skips the first zero point and gives the second.

  - match:
      - bundled/quantize/*conv*/every-window-*-stride[23]-taps1
      - bundled/quantize/*conv*/pointwise-*-pads1_0_0_1-strides2_2
    kind: [shape, value]
    reason: With a filter of one tap, applies the strides before the padding.

  - match: bundled/quantize/qlinear_conv/per-filter-*
    kind: [value, exception]
    raises: number of dequantization scale elements
    reason: Lays the filters' scales along W's axis 1, not along its axis 0.

  - match:
      - bundled/quantize/qlinear_matmul/per-*
      - bundled/quantize/qlinear_matmul/larger-batches-*_each[0-9]*
    kind: exception
    raises: "Scalar value can't be derived"
    reason: Takes only one scale for each operand.

  - match:
      - bundled/quantize/qlinear_matmul/batches-*_b5
      - bundled/quantize/qlinear_matmul/batches-*_a5_*
      - bundled/quantize/qlinear_matmul/empty-*_b2
    kind: exception
    raises: axis 1 out of tensor range
    reason: Dequantizes along axis 1, which a vector lacks.

  - match:
      - bundled/quantize/quantize_linear/no-zero-point-*-y_int8
      - bundled/fusion/smallest/two-factors
    kind: value
    reason: >-
      Its cache confuses two kernels whose constants have the same hash. For QuantizeLinear's -128
      and 127 that depends on the process's addresses, so it happens only now and then.

  - match:
      - bundled/quantize/quantize_linear/no-zero-point-by-granularity-*-block2-*
      - bundled/quantize/quantize_linear/nibbles-without-zero-point-*
      - bundled/quantize/quantize_linear/power-of-two-scales-*
    kind: exception
    raises: is incompatible with input shape
    reason: With blocks and no zero point, it tries to reshape its scalar default to the shape of the scales.

  - match: [bundled/quantize/cast/to-exponents-*, bundled/quantize/cast/worked-exponents]
    kind: value
    reason: To float8_e8m0fnu it ignores `round_mode` and `saturate`, and rounds to the nearest even exponent.

  - match:
      - bundled/quantize/cast_like/round-mode-mode_down
      - bundled/quantize/cast_like/round-mode-mode_up
      - bundled/quantize/cast_like/saturate-saturate_true
    kind: value
    reason: It ignores `round_mode` and `saturate`.

  - match:
      - bundled/quantize/cast_like/corners-*_to_int64
      - bundled/quantize/cast_like/corners-*_to_float64
    kind: value
    reason: It converts to 32 bits in place of 64, and clamps an infinity on the way.
