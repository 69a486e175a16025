known:
  - match: bundled/unary/identity/strings
    kind: [value, crash]
    intermittent: true
    reason: An Identity of strings corrupts the heap.
