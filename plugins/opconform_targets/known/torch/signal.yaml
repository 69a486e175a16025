known:
  - match: bundled/signal/*_window/floats-to_*float16
    kind: value
    max_error: 0.032
    reason: Computes the angles and the cosines in the half type.
    when: {target: torch}

  - match: bundled/signal/*_window/single-periodic1
    kind: value
    reason: A window of one element is always 1, as its documentation says.
