known:
  - match: bundled/quantize/cast/float8-overflow-saturate_false-to_float8_e5m2
    kind: value
    reason: Without `saturate`, a value that rounds up to overflow gives NaN, not infinity.

  - match:
      - bundled/quantize/cast/float8-to-bool
      - bundled/quantize/cast/every-*-float8_*-to_bool
    kind: value
    reason: Takes float8's negative zero for true.
    when: {version: ">=1.20"}

  - match: bundled/quantize/cast/idle-attrs
    kind: exception
    raises: saturate is only used for cast to float 8
    reason: "Refuses `saturate: 0` for types other than float8, on which it has no effect."
    when: {version: ">=1.20"}

  - match: bundled/quantize/quantize_linear/*-float16*
    kind: value
    reason: Cuts off the fraction of a float16 quotient instead of rounding it.
    max_error: 1
    when: {version: "1.19"}

  - match:
      - bundled/quantize/matmul_integer/no-terms-*
      - bundled/quantize/*matmul*/empty-uint8-pair_a2_0_b0_3
    kind: value
    reason: Leaves the output unwritten when the inner size is 0.

  - match: bundled/quantize/matmul_integer/empty-uint8-pair_a0_2_b2
    kind: exception
    raises: operand cannot broadcast on dim 0
    reason: Cannot broadcast a matrix of no rows with a vector.
    when: {version: "1.19"}

  - match: bundled/quantize/*matmul*/per-row-*
    kind: exception
    raises: zero point must be a scalar
    reason: Takes only one zero point for A, where ONNX allows one for each row.

  - match: bundled/quantize/conv_integer/per-filter-*
    kind: exception
    raises: Non per-tensor quantization is not supported
    reason: Takes only one zero point for W, where ONNX allows one for each filter.

  - match: bundled/quantize/qlinear_conv/per-filter-[ui]*
    kind: exception
    raises: zero point of per-channel filter must be same
    reason: Refuses filters whose zero points differ.
    when: {version: "1.19"}

  - match: bundled/quantize/conv_integer/zero-points-left-out-uint8-zero_w_empty_x_null
    kind: crash
    reason: Reads X's zero point, which was skipped, when W's is given.
    when: {version: "1.19"}

  - match: bundled/quantize/*conv*/auto-pad-*gap2_3*SAME_*
    kind: exception
    raises: Dilation not supported for AutoPadType
    reason: Refuses dilations with SAME padding.

  - match:
      - bundled/quantize/matmul_integer/largest-pair-*
      - bundled/quantize/*matmul*/*-uint8-b_int8*
      - bundled/quantize/conv_integer/*-int8-*w_uint8
      - bundled/quantize/qlinear_conv/*-uint8-*w_int8*
      - bundled/quantize/qlinear_conv/per-filter-scales-*
      - bundled/quantize/*matmul*/constant-weights-uint8
      - bundled/quantize/qlinear_conv/constant-weights-*
    kind: value
    reason: Without VNNI, sums of two products of uint8 and int8 saturate at 16 bits.
    when: {machine: x86_64, cpu: "!avx512_vnni"}

  - match: bundled/quantize/cast/float8-rounded-once
    kind: value
    reason: Rounds float64 to float8 twice, by way of float32, where ONNX asks for the nearest value.
    max_error: 2

  - match: bundled/quantize/dequantize_linear/float8-zero-point-*
    kind: exception
    raises: should have no zero point
    reason: Refuses a float8 zero point that is not 0.
    when: {version: ">=1.20"}

  - match: bundled/quantize/cast/fractions-to-nibbles-*
    kind: value
    max_error: 1
    reason: Rounds a float's ties away from zero on the way to 4 bits.
    when: {version: ">=1.20"}

  - match: bundled/quantize/quantize_linear/infinity-over-a-large-scale
    kind: value
    reason: Converts a float16 quotient to an integer before it saturates, which cuts off the fraction and makes infinity the least level.
    when: {version: "1.19"}

  - match:
      - bundled/quantize/cast_like/round-mode-mode_down
      - bundled/quantize/cast_like/round-mode-mode_nearest
    kind: value
    reason: It runs ONNX's function body, which does not pass `round_mode` on to its Cast.
