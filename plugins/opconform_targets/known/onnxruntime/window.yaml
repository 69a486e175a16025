known:
  - match: [bundled/window/*_pool/same-dilated-*, bundled/window/max_pool/worked-same-dilated]
    kind: shape
    reason: SAME padding is worked out without the dilation.

  - match:
      - bundled/window/*max_pool/far-below-zero-*value-inf*
      - bundled/window/global_max_pool/special-values-*-float32-*
      - bundled/window/max_pool/infinity-beside-padding-*
      - bundled/window/max_pool/special-values-*_x1_13_19
      - bundled/window/max_pool/worked-minus-infinity
    kind: value
    reason: The maximum starts at the lowest finite float32, so it is never -inf.

  - match:
      - bundled/window/resize/same-length-*-rows1.24
      - bundled/window/resize/crop-lengths-*-y1_2_5_6
      - bundled/window/resize/worked-crop
      - bundled/window/resize/worked-same-length
    kind: value
    reason: It copies the input whenever the shape stays the same, whatever the scale or the region.

  - match: bundled/window/resize/crop-lengths-*-y1_2_5_3
    kind: value
    reason: It does not crop an axis whose length stays the same.

  - match:
      - bundled/window/resize/aspect-ratio-axes-2_-1-*
      - bundled/window/resize/worked-aspect-ratio
    kind: [shape, exception, crash]
    reason: keep_aspect_ratio_policy does not wrap negative axes.

  - match:
      - bundled/window/resize/axes-*-axes-1_-2-*
      - bundled/window/resize/axes-with-scales-*-r_axes-1_*
      - bundled/window/resize/negative-axis-before-the-last-*
    kind: [exception, crash]
    when: &old {version: "1.19"}
    reason: Negative axes are used as they are, to index the scales and the region.

  - match: bundled/window/resize/nearest-ties-at_half_pixel-*-rounding_round_prefer_ceil
    kind: value
    when: *old
    reason: It divides by a float32 ratio, so a sample exactly halfway lands just before.

  - match: [bundled/window/max_pool/lowest-*, bundled/window/max_pool/worked-lowest]
    kind: value
    when: *old
    reason: Only an element above the dtype's lowest value is taken, so the index stays negative.

  - match:
      - bundled/window/average_pool/same-with-an-element-over-*-opset11
      - bundled/window/average_pool/same-with-long-strides-*
      - bundled/window/max_pool/same-with-long-strides-*
    kind: exception
    raises: padding values must be non-negative
    reason: Where SAME leaves elements over, it works out a negative padding, and refuses it.
    when: {version: ">=1.20"}

  - match: bundled/window/resize/idle-attrs-*
    kind: exception
    raises:
      - when anti-aliasing is set
      - exclude_outside can be set to 1 when
    reason: Refuses `antialias` and `exclude_outside` in the modes on which they have no effect.

  - match: bundled/window/*_pool/four-spatial-axes-*
    kind: exception
    raises: [Unsupported pooling size, Unsupported kernel dimension]
    reason: Pools refuse more than three spatial axes.

  - match: bundled/window/*_pool/empty-image-2x0x*
    kind: exception
    raises: [invalid channel count, Only N can be zero]
    reason: Pools refuse an input with no channels.

  - match:
      - bundled/window/average_pool/pads-as-large-as-the-kernel-include_true-*
      - bundled/window/lp_pool/pads-as-large-as-the-kernel-*
    kind: exception
    raises: Pad should be smaller than kernel
    reason: Pools refuse a pad as large as the kernel, even where a window of padding gives 0.

  - match: bundled/window/resize/unusual-axes-*
    kind: exception
    raises: mode only support
    reason: The linear and cubic filters refuse all but a few ranks and sets of axes.

  - match: bundled/window/resize/integer-overshoot-*
    kind: exception
    raises: Tensor type mismatch
    reason: The cubic filter takes every tensor for one of float32.

  - match: bundled/window/*_pool/invalid-*_s1_0
    kind: crash
    when: {version: "1.19", machine: x86_64}
    reason: It divides by a stride of 0 before it checks the strides.
