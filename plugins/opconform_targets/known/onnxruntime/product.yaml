known:
  - match: bundled/product/attention/empty-*
    kind: exception
    raises: must be greater than 0
    reason: Refuses a batch or a sequence of size 0.
    when: {version: ">=1.20"}

  - match:
      - bundled/product/attention/mask-shapes-mask7-*
      - bundled/product/attention/mask-shapes-mask1_7-*
      - bundled/product/attention/mask-shapes-mask4_1_1_7-*
      - bundled/product/attention/key-mask-worked
      - bundled/product/attention/key-masks-in-blocks-*
    kind: exception
    raises:
      - inconsistent q_sequence_length
      - attn_mask must be 2D or 3D or 4D
    reason: Does not broadcast a mask along the queries.
    when: {version: ">=1.20"}

  - match:
      - bundled/product/attention/short-mask-*
      - bundled/product/attention/padded-cache-with-mask-width6
      - bundled/product/attention/one-column-mask
    kind: exception
    raises: inconsistent total_sequence_length
    reason: Refuses a mask that is shorter than the keys, which opset 24 allows.
    when: {version: ">=1.20"}

  - match: bundled/product/attention/scale-of-zero
    kind: exception
    raises: scale must be greater than 0
    reason: Refuses a scale of 0.
    when: {version: ">=1.20"}

  - match: bundled/product/attention/future-high-score-*float16*
    kind: value
    reason: The causal mask adds the least finite number, so in float16 a later key that scores 65504 more is still seen.
    when: {version: ">=1.20"}

  - match: bundled/product/attention/shown-hidden-scores-*-mode2
    kind: value
    reason: Shows a hidden key's score as the least finite number, not as -inf.
    when: {version: ">=1.20"}

  - match:
      - bundled/product/conv/auto-pad-dilated-*-mode_SAME*
      - bundled/product/conv/auto-pad-dilated-worked
    kind: exception
    raises: Dilation not supported for AutoPadType
    reason: Refuses dilations with SAME padding.

  - match: bundled/product/conv_transpose/auto-pad-wide-stride-*
    kind: shape
    reason: Under SAME, the output ends with the last window, short of the input's size times the stride.

  - match:
      - bundled/product/einsum/implicit-output-equation_aBc
      - bundled/product/einsum/implicit-output-equation_bAa
      - bundled/product/einsum/two-operands-equation_Aa_aB*
      - bundled/product/einsum/capital-worked
    kind: exception
    raises: The only subscript labels allowed
    reason: Makes an invalid label of each capital letter in an implicit output.
    when: {version: ">=1.20"}

  - match:
      - bundled/product/einsum/implicit-output-equation_aBc
      - bundled/product/einsum/implicit-output-equation_bAa
      - bundled/product/einsum/two-operands-equation_Aa_aB*
      - bundled/product/einsum/two-operands-equation_aB_Bb*
      - bundled/product/einsum/capital-worked
    kind: [crash, exception, shape, value]
    reason: Mishandles capital letters in an equation without an arrow, and corrupts memory.
    when: {version: "1.19"}

  - match:
      - bundled/product/einsum/one-operand-of-dtypes-int64-equation_ijik-_j*
      - bundled/product/einsum/integer-sums-sum_is9007199254740993*
    kind: value
    reason: Sums int64 through float64.
    max_error: 4096
    when: {version: ">=1.20"}

  - match: bundled/product/einsum/empty-*
    kind: [crash, exception, value]
    reason: Divides by a size of 0, or leaves an empty sum unwritten.
    when: {version: "1.19"}

  - match:
      - bundled/product/einsum/one-operand-equation_ijk-_ki_*
      - bundled/product/einsum/one-large-operand-equation_bij-_jb_*
    kind: exception
    raises: The candidate output does not match
    reason: Fails on one operand that is both summed and permuted.
    when: {version: "1.19"}

  - match:
      - bundled/product/gemm/empty-constant_*-size_k0*
      - bundled/product/gemm/empty-sums-*
    kind: exception
    raises: K_ > 0
    reason: Refuses an inner size of 0.
    when: {version: "1.19"}

  - match:
      - bundled/product/matmul/empty-pair_a0_2_b2
      - bundled/product/matmul/empty-pair_a1_3_2_b0_2_4
      - bundled/product/matmul/empty-pair_a2_b0_2_3
    kind: exception
    raises: operand cannot broadcast on dim 0
    reason: Broadcasts sizes by taking the greater, so that 1 against 0 is refused.
    when: {version: "1.19"}

  - match: bundled/product/rotary_embedding/more-tokens-than-rows
    kind: exception
    raises: Updating cos_cache and sin_cache
    reason: Refuses a sequence longer than the caches, though all its positions are in them.
    when: {version: ">=1.20"}

  - match:
      - bundled/product/matmul/empty-sums-float*
      - bundled/product/matmul/empty-pair_a0_b0
      - bundled/product/matmul/empty-pair_a3_0_b0
      - bundled/product/matmul/empty-pair_a3_0_b0_2
      - bundled/product/matmul/empty-pair_a2_3_0_b2_0_4
      - bundled/product/conv_transpose/empty-sizes-size_w0_2_2_x1_0_3
    kind: value
    reason: A sum of no terms is zero times what the output's memory held, so now and then it is NaN.
    intermittent: true
    when: {version: "1.19"}

  - match: bundled/product/einsum/nothing-summed-or-kept
    kind: crash
    reason: Divides by a size of 0.
    when: {machine: x86_64}

  - match: bundled/product/conv/empty-sizes-size_w2_0_2_x1_0_3
    kind: timeout
    reason: Never returns from a convolution over no channels.
    when: {version: "1.19"}

  - match: bundled/product/conv/invalid-shapes-size_b2_group1_w2_4_2_2
    kind: crash
    reason: Aborts on weights of a higher rank than the input's, where they should be refused.
    when: {version: "1.19"}

  - match: bundled/product/conv/invalid-attrs-wrong_kernel2_pad0_stride0
    kind: crash
    reason: A stride of zero ends the process with a division by zero, where it should be refused.
    when: {version: "1.19", machine: x86_64}
