known:
  - match: bundled/recurrent/*/activations-*
    kind: value
    reason: Uses the forward direction's activations in both directions.

  - match: bundled/recurrent/lstm/input-forget
    kind: value
    reason: Ignores `input_forget`.

  - match: bundled/recurrent/lstm/peepholes-p_empty
    kind: value
    reason: Ignores the peepholes.

  - match: bundled/recurrent/*/dtypes-bfloat16
    kind: value
    compute: dtype
    reason: Rounds values within a step to bfloat16, and not just the states.

  - match: bundled/recurrent/*/no-sequences
    kind: shape
    reason: The last state of an empty batch has one sequence.
