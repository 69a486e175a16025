known:
  - match: bundled/layout/slice/huge-steps-*-s_by9223372036854775807_*
    kind: shape
    reason: The length is rounded up by adding the step, which overflows.

  - match: bundled/layout/squeeze/not-one-*
    kind: accepted
    reason: As documented, squeeze keeps a dimension that is not 1, where ONNX demands an error.
