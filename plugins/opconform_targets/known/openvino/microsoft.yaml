known:
  - match: bundled/microsoft/attention/no-bias
    kind: crash
    reason: Reads the optional bias although it is left out.

  - match: bundled/microsoft/attention/soft-mask
    kind: value
    reason: Ignores mask_filter_value.

  - match:
      - bundled/microsoft/bias_gelu/corners-with-bias-fill_special
      - bundled/microsoft/gelu/corners-*
    kind: value
    reason: Gelu overflows from half the greatest float32, and makes NaN of infinity.
    when: {machine: x86_64}

  - match: bundled/microsoft/quick_gelu/dtypes-*
    kind: exception
    raises: do not have the same element type
    reason: Holds alpha as float32, and so refuses any other dtype.

  - match:
      - bundled/microsoft/embed_layer_normalization/unknown-word
      - bundled/microsoft/rotary_embedding/position-past-the-cache
    kind: accepted
    reason: Its Gather gives zeros for an index that is out of range.

  - match: bundled/microsoft/embed_layer_normalization/embedding-sum-*
    kind: exception
    raises: is not produced by any operation
    reason: Has no third output.

  - match:
      - bundled/microsoft/embed_layer_normalization/epsilon-epsilon_null
      - bundled/microsoft/rotary_embedding/worked
    kind: exception
    raises: Any was not initialized
    reason: Requires epsilon and interleaved, which are optional.

  - match:
      - bundled/microsoft/fused_gemm/activations-*_op_[EHST]*
      - bundled/microsoft/fused_gemm/halves-*
      - bundled/microsoft/fused_gemm/shapes-*
    kind: value
    reason: Applies Relu in place of any activation but LeakyRelu.

  - match: bundled/microsoft/fused_matmul/batch-transposes-of-cubes-*
    kind: value
    reason: Ignores transBatchA and transBatchB.

  - match: bundled/microsoft/fused_matmul/batch-transposes-batch_*
    kind: exception
    raises: second input dimension
    reason: Ignores transBatchA and transBatchB, and so finds that the sizes differ.

  - match: bundled/microsoft/group_query_attention/*
    kind: exception
    raises: points to non-existing output tensor element
    reason: Takes a past cache of a fixed shape for a buffer, which can't grow.

  - match: bundled/microsoft/group_query_attention/stale-cache-*
    kind: value
    reason: Masks the rows past a sequence's length but still computes with them, so a NaN there spreads.

  - match: bundled/microsoft/matmul_nbits/g-idx-*
    kind: [value, crash]
    reason: With g_idx and more than one output column, gives wrong values, or dies of SIGFPE.
    intermittent: true

  - match: bundled/microsoft/rotary_embedding/offset-*
    kind: value
    reason: Gives all tokens the single position, and does not count on from it.

  - match: bundled/microsoft/rotary_embedding/partial-2x4x60-*
    kind: value
    reason: Ignores num_heads and rotary_embedding_dim, and takes the head size from the caches.

  - match: bundled/microsoft/rotary_embedding/partial-2x3x4x20-*
    kind: exception
    raises: [Total length of splits, is incompatible with input shape]
    reason: Ignores rotary_embedding_dim, and so finds the caches too narrow.

  - match: bundled/microsoft/simplified_layer_normalization/epsilon-epsilon_null
    kind: value
    reason: Its default epsilon is far below the schema's 1e-5.

  - match: bundled/microsoft/simplified_layer_normalization/axes-3x4x2x5-axes[02]
    kind: exception
    raises: "'stop' input is not a scalar"
    reason: Refuses an axis that is not negative.

  - match: bundled/microsoft/skip*_layer_normalization/all-outputs-float16
    kind: dtype
    reason: Gives the statistics in the data's dtype, where the schema asks for float32.

  - match: bundled/microsoft/skip_layer_normalization/optional-inputs-beta_null-bias_empty
    kind: exception
    raises: NullNode
    reason: Refuses a bias without a beta.
