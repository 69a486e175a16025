known:
  - match:
      - bundled/reduction/reduce_sum/*-int64-fill_extremes
      - bundled/reduction/reduce_sum/past-2-to-the-53-*
      - bundled/reduction/reduce_mean/*-int64-fill_extremes
      - bundled/reduction/reduce_mean/past-2-to-the-53-*
      - bundled/reduction/reduce_prod/*-int64-fill_extremes
      - bundled/reduction/reduce_prod/past-2-to-the-53-*
      - bundled/reduction/reduce_l1/*-int64-fill_extremes
      - bundled/reduction/reduce_l1/past-2-to-the-53-*
      - bundled/reduction/reduce_sum_square/*-int64-fill_extremes
      - bundled/reduction/reduce_sum_square/past-2-to-the-*
    kind: value
    reason: Accumulates int64 in float64, and loses the low bits of results past 2^53.
    max_error: 8192
    when: {version: ">=1.32"}

  - match: bundled/reduction/reduce_log_sum_exp/*-int[36][24]*
    kind: value
    reason: Truncates each exponential to an integer before it adds them, so only the maxima count.
    max_error: 3

  - match: bundled/reduction/reduce_log_sum/*-uint[36][24]*
    kind: exception
    raises: of operator (Log)
    reason: With no kernel for unsigned integers it expands ONNX's function body, whose Log takes only floats.

  - match:
      - bundled/reduction/reduce_m[ai][xn]/no-integers-2x0-bool
      - bundled/reduction/reduce_m[ai][xn]/of-nothing-in-every-dtype-2x0-bool
    kind: exception
    raises: not defined for empty set with bool type
    reason: Refuses to reduce no booleans, for which ONNX gives the far end of the type.
    when: {version: ">=1.32"}

  - match:
      - bundled/reduction/arg_m*/empty-result-*-axes-2
      - bundled/reduction/reduce_*/empty-result-size_axes-1_*
      - bundled/reduction/reduce_*/of-nothing-corner_axes-2_*
      - bundled/reduction/reduce_*/of-nothing-in-every-dtype-*
      - bundled/reduction/reduce_m[ai][xn]/no-integers-*
    kind: shape
    reason: Ignores a negative axis when the input is empty, and returns the input's shape.
    when: {version: "1.19"}

  - match:
      - bundled/reduction/reduce_max/all-of-nothing-*
      - bundled/reduction/reduce_max/of-nothing-corner_axes1_*
      - bundled/reduction/reduce_max/of-nothing-corner_axes_null_*
    kind: exception
    reason: ReduceMax throws where it should fill the result with -inf.
    when: {version: "1.19"}

  - match: bundled/reduction/reduce_*/no-axes-*_axes_null_noop_true
    kind: exception
    raises: Reduction on all axes
    reason: Honours noop_with_empty_axes only for an empty list of axes, and not for an omitted one.
    when: {version: "1.19"}

  - match:
      - bundled/reduction/reduce_l[12]/no-axes-*_axes_empty_noop_true
      - bundled/reduction/reduce_log_sum/no-axes-*_axes_empty_noop_true
      - bundled/reduction/reduce_sum_square/no-axes-*_axes_empty_noop_true
    kind: value
    reason: With noop_with_empty_axes it copies the input, and skips the magnitude, square or logarithm.
    when: {version: "1.19"}

  - match: bundled/reduction/reduce_log_sum_exp/one-special-value-value_inf
    kind: value
    reason: Over a whole tensor it subtracts an infinite maximum from itself, and gives NaN.
    when: {version: "1.19"}

  - match: bundled/reduction/top_k/empty-batch-0x3x2
    kind: crash
    reason: An empty batch ends the process with a division by zero.
    when: {version: "1.19", machine: x86_64}

  - match: bundled/reduction/reduce_min/all-of-nothing-*
    kind: value
    reason: The least of no integers is 0.
    when: {version: "1.19"}
