known:
  - match: bundled/random/dropout/training-edges-x_shape2_0
    kind: dtype
    reason: For an input with no elements, native_dropout gives a mask of the input's dtype.
