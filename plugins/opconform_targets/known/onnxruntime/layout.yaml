known:
  - match: bundled/layout/pad/empty-batch-mode_wrap-*
    kind: exception
    raises: Unexpected mode of 3
    reason: The path for empty inputs does not know the wrap mode.

  - match:
      - bundled/layout/slice/backwards-to-the-greatest-*
      - bundled/layout/slice/worked-greatest-end
    kind: shape
    reason: An end of INT32_MAX or INT64_MAX is taken to mean "all the way", also going backwards.

  - match:
      - bundled/layout/split_to_sequence/keepdims-ignored-*-split[12]
      - bundled/layout/split_to_sequence/worked-keepdims
    kind: [shape, exception]
    raises: "!= new size"
    reason: It obeys keepdims when the split is a scalar.

  - match: bundled/layout/one_hot/empty-*-axes-1
    kind: crash
    when: {version: "1.19", machine: x86_64}
    reason: It divides by the number of indices before the axis.

  - match:
      - bundled/layout/pad/longer-than-the-axis-mode_wrap-p_pads[37]_*
      - bundled/layout/pad/worked-twice-round
    kind: value
    when: &old {version: "1.19"}
    reason: Wrapping by more than the axis's length copies from outside what it has written.

  - match:
      - bundled/layout/pad/removing-everything-*-pads0_-3_0_2
      - bundled/layout/pad/worked-replaced
    kind: value
    when: *old
    reason: When negative pads remove all of the input, the padding is never written.

  - match: bundled/layout/tile/edge-shapes-t_repeats_empty_x_empty
    kind: exception
    raises: must be atleast 1 dimensional
    when: *old
    reason: It refuses a scalar.

  - match: bundled/layout/trilu/far-diagonals-*-k*922337203685477580[78]-*
    kind: [value, crash]
    when: *old
    reason: Adding the row to k overflows.

  - match: bundled/layout/pad/scalar-*
    kind: exception
    raises: Input tensor has no dimensions
    reason: It refuses a scalar.

  - match: bundled/layout/squeeze/empty-axes-*
    kind: shape
    reason: It takes an empty `axes` input for an omitted one, and removes every dimension of 1.

  - match:
      - bundled/layout/pad/reflected-again-*
      - bundled/layout/pad/removing-what-is-repeated-mode_reflect-p_pads-2_3_x5
    kind: value
    when: *old
    reason: Reflecting past the far edge copies from outside what it has written.

  - match: bundled/layout/split/nothing-left-*
    kind: exception
    raises: [Invalid num_outputs value, Cannot split using values]
    when: *old
    reason: It refuses a `num_outputs` that leaves the last part empty.

  - match: bundled/layout/scatter_nd/empty-tuple-*
    kind: crash
    when: {version: "1.19", machine: x86_64}
    reason: It divides by the length of a tuple.

  - match: bundled/layout/split_to_sequence/invalid-*-split0
    kind: crash
    when: {version: "1.19", machine: x86_64}
    reason: It divides by the length of a part before it checks that length.

  - match: bundled/layout/pad/emptied-batch-*
    kind: exception
    raises: with zero effective input extent
    reason: If negative pads remove a whole axis, it takes only the constant mode, though the result is empty.
    when: {version: ">=1.20"}
