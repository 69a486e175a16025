known:
  - match:
      - bundled/binary/pow/extremes-*-int64-*
      - bundled/binary/pow/large-exponents-int64
      - bundled/binary/pow/long-integers-int64
    kind: value
    reason: Raises int64 to a power in float64, which keeps 53 bits.
    max_error: 1024

  - match:
      - bundled/binary/mod/extremes-*int64-*
      - bundled/binary/mod/long-integers-int64
      - bundled/binary/mod/long-quotients-*int64-fmod_true
      - bundled/binary/mod/long-scalars-int64-*
    kind: value
    reason: With `fmod`, takes the remainder of 64-bit integers in float64.
    when: {version: "1.19"}

  - match: bundled/binary/mod/least-by-minus-one-int32-fmod_false
    kind: crash
    reason: Divides the least integer by -1, which traps.
    when: {version: "1.19", machine: x86_64}

  - match: bundled/binary/div/integer-by-zero-int32
    kind: crash
    reason: Divides by zero without a check, which traps.
    when: {version: "1.19", machine: x86_64}
