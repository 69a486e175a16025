known:
  - match:
      - bundled/activation/clip/halves-*
      - bundled/activation/clip/*int64-fill_extremes*
      - bundled/activation/clip/*-uint32-fill_extremes
      - bundled/activation/relu/halves-*
      - bundled/activation/relu/*-int64-fill_extremes
      - bundled/activation/prelu/extremes-*int64-*
      - bundled/activation/prelu/extremes-*-uint32-*
    kind: value
    reason: The CPU plugin computes int64, uint32 and uint64 in int32.

  - match:
      - bundled/activation/relu/past-float32-*
      - bundled/activation/*relu/extremes-*-int32-*
    kind: value
    reason: Computes int32 in float32, which loses the low bits past 2^24.

  - match:
      - bundled/activation/gelu/constant-corners-bfloat16-*
      - bundled/activation/hard_swish/constant-corners-bfloat16-*
      - bundled/activation/leaky_relu/constant-corners-bfloat16-*
      - bundled/activation/mish/constant-corners-bfloat16-*
      - bundled/activation/sigmoid/constant-corners-bfloat16-*
      - bundled/activation/softplus/constant-corners-bfloat16-*
      - bundled/activation/swish/constant-corners-bfloat16-*
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Folds constants with a conversion to bfloat16 that rounds down where it should round up.

  - match:
      - bundled/activation/hard_sigmoid/*-bfloat16*
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Converts alpha to bfloat16 by rounding down, 0.2 to 0.1992 and not to 0.2002.

  - match:
      - bundled/activation/hard_sigmoid/zero-beta
      - bundled/activation/hard_sigmoid/subnormal-*
      - bundled/activation/hard_sigmoid/settings-*-float*-set_alpha0_*
      - bundled/activation/hard_sigmoid/settings-*-float*_beta0
      - bundled/activation/selu/zero-alpha
      - bundled/activation/selu/settings-*-float*-set_alpha0_*
    kind: value
    reason: Takes an alpha or a beta of 0 for a missing one, and uses the default.

  - match:
      - bundled/activation/gelu/huge
      - bundled/activation/gelu/special-*-float[13][62]-*
      - bundled/activation/gelu/exhaustive-*
      - bundled/activation/gelu/extremes-*-float32-*
      - bundled/activation/gelu/nan-and-infinity-float[13][62]-approximate_none
    kind: value
    reason: Overflows from half the greatest float32, and makes NaN of infinity.
    when: {machine: x86_64}

  - match:
      - bundled/activation/hard_swish/huge-constant_true
      - bundled/activation/hard_swish/constant-corners-float32-fill_extremes
    kind: value
    reason: Folding multiplies x by up to 6 before it divides by 6, and so overflows early.

  - match:
      - bundled/activation/softplus/almost-zero
      - bundled/activation/softplus/far-below-zero
      - bundled/activation/softplus/exhaustive-*
      - bundled/activation/softplus/ranges-*-float32-*
      - bundled/activation/softplus/tails-*
      - bundled/activation/softplus/round-sizes-*
      - bundled/activation/softplus/sizes-of-dtypes-*
      - bundled/activation/softplus/past-the-grid-*
      - bundled/activation/softplus/extremes-*-float32-*
      - bundled/activation/softplus/dtypes-*
      - bundled/activation/softplus/all-tails-*
      - bundled/activation/softplus/large-*
    kind: value
    reason: Below zero, two terms of the size of x cancel and leave their rounding error.
    max_error: 8e-6
    when: {machine: x86_64}

  - match:
      - bundled/activation/celu/exhaustive-*
      - bundled/activation/celu/other-dtypes-*
      - bundled/activation/celu/subnormal-inputs-of-float64
    kind: exception
    raises: Arguments do not have the same element type
    reason: It runs Celu-28 as Celu-12, whose constants are float32.

  - match:
      - bundled/activation/shrink/exhaustive-*
      - bundled/activation/shrink/special-*
      - bundled/activation/thresholded_relu/exhaustive-*
      - bundled/activation/thresholded_relu/special-*
      - bundled/activation/thresholded_relu/worked
    kind: value
    reason: It multiplies by a mask, so an infinity that the mask hides gives NaN.

  - match: bundled/activation/shrink/wide-integers-*-int64-*
    kind: value
    reason: It computes int64 in 32 bits.
