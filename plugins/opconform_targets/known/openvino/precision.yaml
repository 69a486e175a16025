known:
  - match: bundled/*-float64*
    kind: value
    reason: The CPU plugin takes float64 tensors, but converts them to float32 and computes in that.
