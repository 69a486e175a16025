known:
  - match:
      - bundled/binary/mod/extremes-*-float32-*
      - bundled/binary/mod/extremes-*-float64-*
      - bundled/binary/mod/more-extremes-*-bfloat16-*
      - bundled/binary/mod/huge-quotient
    kind: value
    reason: The vectorized fmod gives NaN when the quotient overflows; the scalar tail is right.
