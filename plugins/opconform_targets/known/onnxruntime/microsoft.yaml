known:
  - match: bundled/microsoft/matmul_nbits/g-idx-with-packed-zero-points
    kind: value
    reason: With g_idx, ignores packed zero points.

  - match:
      - bundled/microsoft/matmul_nbits/int8-with-fed-parameters-*
      - bundled/microsoft/matmul_nbits/whole-tiles-*-constant_false-level4
    kind: value
    reason: At accuracy level 4 with a constant B, ignores scales and zero points that are fed.
    # What takes their place is whatever the packed buffer holds, and other processors have other kernels.
    intermittent: true

  - match:
      - bundled/microsoft/group_query_attention/without-present
      - bundled/microsoft/multi_head_attention/past-without-present
    kind: [value, crash]
    reason: Without the present outputs, never reads the past cache, and reads past the end of the new keys instead.
    intermittent: true

  - match: bundled/microsoft/group_query_attention/special-values
    kind: value
    reason: In a prompt, gives 0 for a token whose scores are NaN or -inf.
    when: {version: ">=1.32"}

  - match: bundled/microsoft/group_query_attention/odd-head-size
    kind: exception
    raises: head_size must be a multiple of 8
    reason: Refuses a head size that is no multiple of 8.

  - match: bundled/microsoft/matmul_integer_to_float/scale-by-row
    kind: value
    reason: Where A has several scales, multiplies the bias by them too.

  - match: bundled/microsoft/matmul_integer_to_float/scale-by-column
    kind: value
    reason: Applies a vector of A's scales to the columns of the result, and not to those of A.

  - match:
      - bundled/microsoft/dynamic_quantize_matmul/*b_int8*
      - bundled/microsoft/dynamic_quantize_matmul/symmetric
      - bundled/microsoft/matmul_integer_to_float/weights-uint8-b_int8-*
      - bundled/microsoft/matmul_integer_to_float/model-size-b_int8
    kind: value
    reason: Without VNNI, sums of two products of uint8 and int8 saturate at 16 bits.
    when: {machine: x86_64, cpu: "!avx512_vnni"}

  - match: bundled/microsoft/qmoe/unnormalized
    kind: value
    reason: Always normalizes the routing weights.
    when: {version: ">=1.20"}

  - match: bundled/microsoft/*
    kind: exception
    raises:
      - Unrecognized attribute
      - not in range [min=
      - Required attribute 'bits' is missing
      - Type Error
      - Only 4b quantization is supported
      - implemented only for the following types
      - dimension 1 should be same as number of heads
      - Size of scale and bias (if provided) must match
    reason: The op did not yet have this attr, input, dtype or form.
    when: &old {version: "1.19"}

  - match: bundled/microsoft/attention/no-bias
    kind: crash
    reason: Reads the optional bias although it is left out.
    when: *old

  - match:
      - bundled/microsoft/attention/soft-mask
      - bundled/microsoft/multi_head_attention/left-padding
      - bundled/microsoft/multi_head_attention/score-bias-bias1_2_3_5
    kind: [value, crash]
    reason: Reads past the end of a bias that the batch shares.
    intermittent: true
    when: *old

  - match: bundled/microsoft/multi_head_attention/masks-*
    kind: value
    reason: Misplaces the mask where there are more keys than queries.
    when: *old

  - match: bundled/microsoft/group_query_attention/later-prompt-*
    kind: value
    reason: Takes any step of several tokens for a first prompt, and drops the past cache.
    when: *old

  - match: bundled/microsoft/group_query_attention/window-*
    kind: value
    reason: The window holds one key more, since it does not count the token itself.
    when: *old

  - match:
      - bundled/microsoft/matmul_nbits/short-scales
      - bundled/microsoft/rotary_embedding/position-past-the-cache
    kind: [accepted, crash]
    reason: Checks neither the number of scales nor the positions, and reads past their tensors.
    when: *old

  - match:
      - bundled/microsoft/skip_layer_normalization/offset
      - bundled/microsoft/skip_layer_normalization/tails-65543x3
    kind: value
    reason: Takes the variance as the mean square less the squared mean, which cancels.
    when: *old

  - match:
      - bundled/microsoft/skip_simplified_layer_normalization/with-bias-*
      - bundled/microsoft/skip_simplified_layer_normalization/worked
    kind: value
    reason: Ignores the bias.
    when: *old

  - match: bundled/microsoft/fused_conv/*
    kind: exception
    raises: output and sum shape must match
    reason: Refuses Z once it has moved the convolution to its blocked layout.
    when: {version: "1.19", machine: x86_64}

  - match: bundled/microsoft/fused_gemm/shapes-size_k0_m3
    kind: exception
    raises: K_ > 0
    reason: Refuses a sum of no terms.
    when: *old
