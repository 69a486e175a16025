known:
  - match: bundled/*-float64*
    kind: value
    reason: The CPU plugin takes float64 tensors, but converts them to float32 and computes in that.
    max_error: 0.001

  - match:
      - bundled/*-float64*-fill_extremes*
      - bundled/*-float64*-fill_special*
      - bundled/*extremes*-float64*
      - bundled/*/special*-float64*
      - bundled/activation/*/*infinit*-float64*
      - bundled/fusion/arithmetic/lookalike-constants-float64-*
      - bundled/layout/one_hot/dtypes-float64
      - bundled/quantize/cast/*to-bool-float64
      - bundled/reduction/*/of-nothing-*-float64
      - bundled/unary/*/beyond-float64
      - bundled/unary/*/outside-float64
      - bundled/unary/is_inf/*-float64*
    kind: value
    reason: Converts float64 to float32, and clamps what lies beyond its range, the infinities too.

  - match:
      - bundled/binary/equal/*-float64*
      - bundled/binary/greater*/*-float64*
      - bundled/binary/less*/*-float64*
      - bundled/*/close-doubles-float64*
      - bundled/unary/*/landmarks-float64*
      - bundled/unary/round/*-float64*
    kind: value
    reason: Converts float64 to float32, in which close values are equal, before it compares or rounds them.

  - match:
      - bundled/binary/*/long-scalars-float64-*
      - bundled/binary/pow/*-float64*
      - bundled/fusion/arithmetic/wide-constants-float64-*
      - bundled/normalization/log_softmax/wide-gaps-*-float64-*
      - bundled/reduction/reduce_prod/more-tails-float64-*
      - bundled/unary/atanh/ends-*-float64-*
      - bundled/unary/cos/ranges-*-float64-*
      - bundled/unary/sin/ranges-*-float64-*
      - bundled/unary/cosh/*-float64*
      - bundled/unary/exp/*-float64*
      - bundled/unary/reciprocal/*-float64*
      - bundled/unary/sinh/*-float64*
      - bundled/unary/tan/*-float64*
    kind: value
    reason: Computes float64 in float32, whose error is large here because the result is large or steep.
