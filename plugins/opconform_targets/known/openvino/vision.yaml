known:
  - match: [bundled/vision/affine_grid/dtypes-*, bundled/vision/affine_grid/subnormal]
    kind: exception
    raises: Arguments do not have the same element type
    reason: It multiplies theta by a grid that is always float32.

  - match: bundled/vision/affine_grid/single-corner
    kind: shape
    reason: With aligned corners, an axis of length 1 comes out with length 2.

  - match: bundled/vision/deform_conv/other-ranks-*
    kind: exception
    raises: [The channels dimension of mask input, Accessing out-of-range dimension]
    reason: It takes every DeformConv for one over a plane.

  - match: [bundled/vision/col2im/dtypes-bfloat16, bundled/vision/deform_conv/dtypes-bfloat16]
    kind: value
    accumulate: dtype
    reason: Rounds partial sums to bfloat16.

  - match: bundled/vision/max_unpool/dtypes-float64
    kind: value
    reason: Converts float64 to float32, and clamps the infinities.

  - match: [bundled/vision/non_max_suppression/iou-at-the-threshold, bundled/vision/non_max_suppression/touching]
    kind: shape
    reason: Suppresses a box whose IoU equals the threshold. At the default of 0, that is every box but the first.

  - match: bundled/vision/roi_align/defaults
    kind: value
    reason: Its default `sampling_ratio` is 1, and not 0.

  - match: [bundled/vision/roi_align/*-mode_max*, bundled/vision/roi_align/negative-pixels]
    kind: value
    reason: Its maximum starts from 0, so it is never negative.

  - match: bundled/vision/roi_align/latest-version-bfloat16
    kind: value
    max_error: 0.008
    reason: Truncates the result to bfloat16.
