known:
  - match: bundled/fusion/normalization/attention-float16-form_axis2_*
    kind: value
    reason: Along an axis that is not the last, Softmax rounds an intermediate result to float16.
    max_error: 0.001

  - match:
      - bundled/fusion/quantize/round-trip-*
      - bundled/fusion/smallest/tie-and-odd-zero-point
    kind: value
    reason: Quantizing rounds ties after it has added the zero point.
    max_error: 1
