known:
  - match: bundled/control/loop/count-alone-trips6
    kind: shape
    reason: Stops at the body's condition, which a Loop without one of its own must ignore.

  - match: bundled/control/loop/strings
    kind: [value, crash]
    intermittent: true
    reason: Copies the strings of a scan output as bytes, so that two tensors own them.

  - match: bundled/control/if/containers-*
    kind: exception
    raises: GetDeleteFunc is not implemented
    reason: Its optimizer fails on branches that make a sequence and an optional from constants.
    when: {version: "1.19"}
