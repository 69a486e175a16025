known:
  - match: bundled/recurrent/*/dtypes-*float16
    kind: value
    compute: dtype
    reason: Rounds each product and gate within a step to the half type.
    when: {target: torch}
