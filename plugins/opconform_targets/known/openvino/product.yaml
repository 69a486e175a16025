known:
  - match: bundled/product/attention/mask-shapes-mask7-*
    kind: exception
    raises: Attention mask input shape not compatible
    reason: Refuses a mask of rank 1.

  - match: bundled/product/attention/past-causal_true-size_keys5_past3_queries2
    kind: value
    reason: With a past cache, ends the causal diagonal at the last key, not the cache's length from the first.

  - match: bundled/product/attention/scale-of-zero
    kind: value
    reason: Takes a scale of 0 for the default.

  - match:
      - bundled/product/conv/all-attrs-bfloat16*
      - bundled/product/conv/dtypes-bfloat16*
      - bundled/product/conv/layers-of-dtypes-bfloat16*
      - bundled/product/*/cancelling-bias-bfloat16
      - bundled/product/conv_transpose/all-attrs-bfloat16*
      - bundled/product/conv_transpose/dtypes-bfloat16*
      - bundled/product/gemm/dtypes-bfloat16*
      - bundled/product/gemm/narrow-accumulator-bfloat16*
    kind: value
    accumulate: dtype
    reason: Rounds the sum to bfloat16 before it adds the bias.
    when: {cpu: avx512bw}

  - match:
      - bundled/product/gemm/transposes-float16-*
      - bundled/product/gemm/sweep-*-float16-*
      - bundled/product/gemm/sweep-*-bfloat16-*
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Rounds alpha and beta to the data's half type.
    max_error: 2

  - match: bundled/product/gemm/scales-of-dtypes-bfloat16
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Rounds an alpha of 257 to bfloat16's 256.
    max_error: 16

  - match: bundled/product/conv/ranks-*-size_dilations_null*
    kind: exception
    raises: "Expected a 3D, 4D or 5D tensor"
    reason: Refuses more than three spatial axes.

  - match: bundled/product/conv_transpose/auto-pad-wide-stride-*
    kind: shape
    reason: Under SAME, the output ends with the last window, short of the input's size times the stride.

  - match: bundled/product/conv_transpose/output-shape-*-mode_SAME_UPPER-*
    kind: value
    reason: With `output_shape`, takes an odd crop's larger part from the start even under SAME_UPPER.

  - match:
      - bundled/product/einsum/implicit-output-equation...ii
      - bundled/product/einsum/implicit-output-equation_iij
      - bundled/product/einsum/implicit-output-equation_iji
    kind: exception
    raises: Input order must have shape
    reason: Keeps a letter that is repeated within one operand in an implicit output.

  - match:
      - bundled/product/*/dtypes-*int32-fill_extremes
      - bundled/product/*/dtypes-*int64-fill_extremes
      - bundled/product/*/one-wide-factor-*
      - bundled/product/einsum/one-operand-of-dtypes-int*
      - bundled/product/einsum/integer-sums-*
    kind: value
    reason: Holds 64-bit integers in int32, and sums integers in float32.

  - match:
      - bundled/product/gemm/empty-constant_true-size_k0*
      - bundled/product/gemm/empty-constant_true-size_k2_m3_n0
      - bundled/product/matmul/empty-sums-*-constant_true
    kind: exception
    raises: Scalars are not supported as MatMul inputs
    reason: Reads an initializer with no elements as a scalar.

  - match: bundled/product/matmul/no-rows-by-constant-batches
    kind: exception
    reason: Fails to compile a product without rows by constant weights of rank 3.
    when: {machine: x86_64}

  - match: bundled/product/attention/special-in-one-head-size-*-causal_true-*
    kind: value
    reason: Under a causal mask it gives zeros for a NaN query, as for a query that sees no key.

  - match:
      - bundled/product/attention/no-keys
      - bundled/product/conv/empty-sizes-size_w2_0_2_x1_0_3
      - bundled/product/conv/empty-sizes-size_w2_2_1_x1_2_0
    kind: value
    reason: Skips a node that has an empty input, so the output is what its memory held.
    intermittent: true

  - match:
      - bundled/product/attention/window-*
      - bundled/product/attention/windows-*
      - bundled/product/attention/worked-window
    kind: value
    reason: It runs Attention-25 as Attention-24, and so ignores the window.

  - match: bundled/product/gemm/unread-c
    kind: value
    reason: It multiplies C by a `beta` of 0, which opset 29 rules out.
