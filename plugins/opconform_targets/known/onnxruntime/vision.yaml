known:
  - match: bundled/vision/grid_sample/far-away-padding_border
    kind: value
    reason: A position that is very far outside the image gives 0, and not the border.

  - match: bundled/vision/affine_grid/dtypes-float64
    kind: value
    max_error: 1.0e-6
    reason: Computes the coordinates of a float64 grid in float32.
    when: {version: "1.19"}

  - match: [bundled/vision/col2im/line, bundled/vision/col2im/volume]
    kind: [value, crash]
    intermittent: true
    reason: With other than two spatial axes, strides and pads put the blocks in the wrong places, and it may read stale memory.
    when: {version: "1.19"}
