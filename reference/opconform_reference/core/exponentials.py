"""The errors of a sum of exponentials, which Softmax, ReduceLogSumExp and Attention share."""

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array

# A kernel may scale logits by log2(e) before it subtracts their maximum. Past this size in float32,
# that one rounding outweighs the result.
LARGEST_LOGIT = 2.0**24


def is_huge(row_max: Array, ctx: Context) -> Array:
    """Return which rows have a finite maximum so large that a kernel must subtract it first."""
    return np.asarray(np.isfinite(row_max) & (np.abs(row_max) > max(LARGEST_LOGIT, 1 / ctx.u)))


def weight_errors(
    x: Array, row_max: Array, shares: Array, axes: int | Ints, ctx: Context
) -> tuple[Array, Array]:
    """Return the relative error of each exp(x - row_max), and that of their sum along the axes.

        exp_error = (8 + 2 |x| + 2 |row_max|) u
        sum_error = sum(shares * exp_error) + 2 n u

    The first is the bound of Exp. A kernel may scale x and the maximum by log2(e) before it
    subtracts, so both magnitudes count. The sum inherits each error in proportion to that term's
    share of it. Its n additions count twice, which leaves room for an online softmax to rescale its
    running sum.
    """
    huge = is_huge(row_max, ctx)
    if huge.any():
        # Such a row passes only if the maximum is subtracted first. What else it gives is open.
        x, row_max = np.where(huge, x - row_max, x), np.where(huge, 0.0, row_max)
    exp_error = 2 * ctx.u * np.abs(finite(x)) + (8 * ctx.u + 2 * ctx.u * np.abs(row_max))
    count = x.size // max(row_max.size, 1)
    sum_error = (shares * exp_error).sum(axes, keepdims=True) + 2 * count * ctx.u_sum
    return exp_error, sum_error
