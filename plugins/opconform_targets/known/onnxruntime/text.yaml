known:
  - match: bundled/text/string_split/other-whitespace
    kind: shape
    reason: Takes only the space for whitespace.
