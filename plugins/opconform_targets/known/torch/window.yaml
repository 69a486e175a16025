known:
  - match:
      - bundled/window/lp_pool/worked-overhang
      - bundled/window/lp_pool/ceil-mode-*_k2_p_null_s2_x2_3_3
      - bundled/window/lp_pool/ceil-mode-*_k3_3_p_null_*
      - bundled/window/lp_pool/kernel-larger-than-input-ceil_true-*_s2_*
    kind: value
    reason: lp_pool multiplies a mean by the whole kernel's size, which scales a partial window up.

  - match:
      - bundled/window/lp_pool/dtypes-unpadded-*float16-fill_uniform
      - bundled/window/lp_pool/special-halves-*
    kind: value
    accumulate: dtype
    max_error: 0.02
    reason: lp_pool rounds the powers, their mean and their sum to the half type.

  - match:
      - bundled/window/lp_pool/dtypes-unpadded-*float16-fill_extremes
      - bundled/window/lp_pool/wide-windows-of-halves-*float16
    kind: value
    accumulate: dtype
    reason: The same steps on large elements, whose squares float16 cannot hold at all.

  - match: bundled/window/lp_pool/subnormals-float16
    kind: value
    accumulate: dtype
    max_error: 1e-3
    reason: The same steps on tiny elements, whose squares are 0 in float16.

  - match: bundled/window/resize/float-dtypes-*float16-fill_uniform-mode_cubic
    kind: value
    accumulate: dtype
    max_error: 0.02
    reason: Bicubic interpolation rounds its weights to the half type.

  - match: bundled/window/resize/nearest-ties-at_asymmetric-*
    kind: value
    reason: It multiplies by a float32 ratio, so a sample exactly on a boundary lands beside it.

  - match:
      - bundled/window/resize/same-length-*-mode_linear-*
      - bundled/window/resize/worked-same-length
    kind: value
    reason: Linear interpolation copies an axis whose length stays the same, whatever the scale.

  - match: bundled/window/resize/integer-overshoot-*-uint8-*
    kind: value
    reason: Bicubic interpolation clamps to uint8 after the first axis, which loses its overshoot.

  - match:
      - bundled/window/average_pool/empty-image-2x0x*
      - bundled/window/lp_pool/empty-image-2x0x*
      - bundled/window/*max_pool/empty-image-2x0x*
    kind: exception
    raises: [optional 0 dim batch size, non-zero size for non-batch dimensions]
    reason: Pools refuse an input with no channels.
