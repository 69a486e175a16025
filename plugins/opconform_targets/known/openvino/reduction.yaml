known:
  - match:
      - bundled/reduction/*/*-int64-fill_extremes*
      - bundled/reduction/*/*-uint32-fill_extremes*
      - bundled/reduction/*/*-uint64-fill_extremes*
      - bundled/reduction/*/past-2-to-the-*-int64
      - bundled/reduction/*/whole-range-in-rows-*int64
      - bundled/reduction/*/whole-range-in-rows-uint32
      - bundled/reduction/arg_m*/close-long-integers-*
      - bundled/reduction/top_k/close-long-integers-*_int64_*
      - bundled/reduction/reduce_m[ai][xn]/wide-integers-in-vectors-*
      - bundled/reduction/reduce_max/only-the-least-*_int64_*
      - bundled/reduction/reduce_min/only-the-greatest-*_int64_*
      - bundled/reduction/reduce_m[ai][xn]/of-nothing-in-every-dtype-2x0-int64
      - bundled/reduction/reduce_m[ai][xn]/of-nothing-in-every-dtype-2x0-uint[36][24]
      - bundled/reduction/reduce_log_sum/of-nothing-in-every-dtype-2x0-uint64
      - bundled/reduction/reduce_prod/dtypes-*int64
      - bundled/reduction/reduce_prod/every-dtype-and-corner-*int64-fill_special
    kind: value
    reason: The CPU plugin computes int64, uint32 and uint64 in int32.

  - match:
      - bundled/reduction/reduce_*/*-int32-fill_extremes
      - bundled/reduction/reduce_*/whole-range-in-rows-int32
      - bundled/reduction/reduce_sum/past-2-to-the-24-*
      - bundled/reduction/reduce_min/only-the-greatest-*_int32_*
      - bundled/reduction/reduce_mean/whole-integer-means-*
    kind: value
    reason: Reduces int32 in float32, which loses the low bits past 2^24 and wraps the greatest value.

  - match: bundled/reduction/reduce_log_sum_exp/*int[36][24]*
    kind: value
    reason: Composes the op of steps in the integer type, which truncate the exponentials.
    max_error: 3

  - match:
      - bundled/reduction/reduce_m[ai][xn]/only-infinities
      - bundled/reduction/reduce_m[ai][xn]/of-nothing-corner_*
      - bundled/reduction/reduce_m[ai][xn]/of-nothing-in-every-dtype-2x0-bfloat16
      - bundled/reduction/reduce_m[ai][xn]/of-nothing-in-every-dtype-2x0-float32
      - bundled/reduction/reduce_max/special-values-float32-*
      - bundled/reduction/reduce_max/special-values-elsewhere-*-bfloat16-*
      - bundled/reduction/reduce_max/special-values-elsewhere-*-float32-*
      - bundled/reduction/reduce_max/every-dtype-and-corner-*-bfloat16-fill_special
      - bundled/reduction/reduce_max/every-dtype-and-corner-*-float32-fill_special
    kind: value
    reason: Starts from the last finite float32 instead of from infinity.

  - match:
      - bundled/reduction/reduce_l[12]/no-axes-*_axes_[en]*_noop_true
      - bundled/reduction/reduce_log_sum/no-axes-*_axes_[en]*_noop_true
    kind: value
    reason: With noop_with_empty_axes it copies the input, and skips the magnitude or logarithm.

  - match: bundled/reduction/cum_sum/*-bfloat16*
    kind: value
    reason: Keeps the running total in bfloat16, where it stops growing at 256 times a term.

  - match: bundled/reduction/reduce_log_sum_exp/*-bfloat16*
    kind: value
    accumulate: dtype
    compute: dtype
    reason: Composes the op of steps that each round to bfloat16.

  - match:
      - bundled/reduction/top_k/tie-across-vectors
      - bundled/reduction/top_k/ties-in-a-long-sort-*
      - bundled/reduction/top_k/few-ties-*
      - bundled/reduction/top_k/long-rows-of-dtypes-*
      - bundled/reduction/top_k/*-fill_ties-*
      - bundled/reduction/top_k/special-values-*
      - bundled/reduction/top_k/more-sizes-*
    kind: value
    reason: Its sort is not stable, so equal values do not come in the order of their indices.

  - match: bundled/reduction/cum_sum/folded-nothing
    kind: crash
    reason: Reads a constant with no elements as a scalar, which has no axis to sum.

  - match:
      - bundled/reduction/reduce_log_sum_exp/one-special-value-value_nan
      - bundled/reduction/reduce_log_sum_exp/special-values-*
      - bundled/reduction/reduce_log_sum_exp/every-dtype-and-corner-*float*-fill_special
    kind: value
    reason: Its exponential turns NaN into infinity, which is then the result.
