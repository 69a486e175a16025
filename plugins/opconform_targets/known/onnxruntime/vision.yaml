known:
  - match: bundled/vision/grid_sample/far-away-padding_border
    kind: value
    reason: A position that is very far outside the image gives 0, and not the border.
