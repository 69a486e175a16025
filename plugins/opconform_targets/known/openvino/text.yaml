known:
  - match: bundled/unary/identity/strings
    kind: [value, crash]
    intermittent: true
    reason: Its Identity copies strings as bytes, so that two tensors own them, and both free them.
