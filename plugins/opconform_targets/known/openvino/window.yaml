known:
  - match:
      - bundled/window/average_pool/counted-overhang-*_p[01]_*
      - bundled/window/average_pool/crossed-ceil-mode-*-include_true-*-pad1-*
      - bundled/window/average_pool/dilated-ceil-mode-include_true-*_p0_1_0_1_*
      - bundled/window/average_pool/worked-padded-overhang
    kind: value
    reason: With count_include_pad and any padding, it also counts what hangs over the padding.

  - match:
      - bundled/window/lp_pool/ceil-mode-*_p_null_*
      - bundled/window/lp_pool/dilated-ceil-mode-*_p_null_*
      - bundled/window/lp_pool/crossed-ceil-mode-*-pad0-*
      - bundled/window/lp_pool/worked-overhang
    kind: value
    reason: It multiplies a mean by the whole kernel's size, which scales a partial window up.

  - match: bundled/window/*_pool/empty-batch-*-opset*
    kind: exception
    raises: Batch size is zero
    reason: Pools refuse a batch of size 0.

  - match: [bundled/window/max_pool/dropped-window-*, bundled/window/max_pool/worked-dropped-window]
    kind: shape
    reason: It keeps a window that starts past the input, as ONNX's formula did before opset 22.

  - match:
      - bundled/window/*max_pool/far-below-zero-*value-inf*
      - bundled/window/global_max_pool/special-values-*-float32-*
      - bundled/window/max_pool/infinity-beside-padding-*
      - bundled/window/max_pool/special-values-*_x1_13_19
      - bundled/window/max_pool/worked-minus-infinity
    kind: value
    reason: The maximum starts at the lowest finite float32, so it is never -inf.

  - match: [bundled/window/max_pool/lowest-*, bundled/window/max_pool/worked-lowest]
    kind: value
    reason: Only an element above the dtype's lowest value is taken, so the index stays 0.

  - match:
      - bundled/window/max_pool/column-major-w_k2_[23]_*
      - bundled/window/max_pool/worked-column-major
      - bundled/window/max_pool/column-major-planes-*
    kind: [value, shape]
    reason: For storage_order 1 it transposes the tensor of indices, and keeps them row-major.

  - match:
      - bundled/window/resize/antialias-*
      - bundled/window/resize/images-*-antialias_true-*
      - bundled/window/resize/cubic-edges-*-exclude_true
      - bundled/window/resize/worked-antialias
      - bundled/window/resize/worked-exclude-outside
    kind: value
    reason: It ignores antialias and exclude_outside.

  - match:
      - bundled/window/resize/aspect-ratio-*
      - bundled/window/resize/rounded-aspect-*
      - bundled/window/resize/worked-aspect-ratio
    kind: shape
    reason: It ignores keep_aspect_ratio_policy.

  - match: [bundled/window/resize/same-length-*, bundled/window/resize/worked-same-length]
    kind: value
    reason: It copies an axis whose length stays the same, whatever the scale.

  - match: bundled/window/resize/nearest-ties-at_half_pixel-*-rounding_round_prefer_ceil
    kind: value
    reason: It divides by a float32 ratio, so a sample exactly halfway lands just before.

  - match: bundled/window/resize/nearest-dtypes-*-int[36][24]-*
    kind: value
    reason: Integers pass through a float32.

  - match: bundled/window/resize/folded-with-axes-mode_linear
    kind: exception
    raises: Axes are not correct
    reason: Folding a linear Resize of a constant refuses `axes`.

  - match:
      - bundled/window/average_pool/four-spatial-axes-*
      - bundled/window/lp_pool/four-spatial-axes-*
      - bundled/window/max_pool/four-spatial-axes-*
    kind: exception
    raises: Expected a 3D, 4D or 5D tensor
    reason: Pools with a kernel refuse more than three spatial axes.

  - match:
      - bundled/window/average_pool/empty-image-2x0x*
      - bundled/window/lp_pool/empty-image-2x0x*
      - bundled/window/max_pool/empty-image-2x0x*
    kind: exception
    raises: Channel count is zero
    reason: Pools with a kernel refuse an input with no channels.

  - match: bundled/window/resize/scales-and-sizes-*
    kind: accepted
    reason: It follows `sizes` when `scales` is given too, where ONNX demands an error.

  - match: bundled/window/global_lp_pool/dtypes-*-bfloat16-*
    kind: value
    compute: dtype
    reason: It splits the op into steps, and rounds to bfloat16 between them.

  - match:
      - bundled/window/upsample/dtypes-*-int32-*
      - bundled/window/upsample/dtypes-*-int64-*
    kind: value
    reason: It passes integers through float32, and holds int64 in int32.
