known:
  - match:
      - bundled/unary/[sc][io][ns]h/last-finite*
      - bundled/unary/[sc][io][ns]h/edges-*
      - bundled/unary/[sc][io][ns]h/exhaustive-bfloat16-*
      - bundled/unary/[sc][io][ns]h/*-bfloat16-fill_extremes
      - bundled/unary/[sc][io][ns]h/*-float[36][24]-fill_extremes
    kind: value
    reason: The vector loop overflows where exp(|x|) does, though half of that is finite.
