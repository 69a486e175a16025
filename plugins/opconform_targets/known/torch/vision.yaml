known:
  - match: [bundled/vision/affine_grid/dtypes-*float16, bundled/vision/grid_sample/half-float16]
    kind: value
    compute: dtype
    reason: Computes coordinates in the half type.
    when: {target: torch}

  - match: [bundled/vision/col2im/dtypes-bfloat16, bundled/vision/col2im/narrow-sums-float16]
    kind: value
    accumulate: dtype
    reason: fold adds up in the half type.
    when: {target: torch}
