"""The errors of a sum of exponentials, which Softmax, ReduceLogSumExp and Attention share."""

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array

# A kernel may scale logits by log2(e) before it subtracts their maximum. Past this size in float32,
# that one rounding outweighs the result.
LARGEST_LOGIT = 2.0**24


def is_huge(top: Array, ctx: Context) -> Array:
    """Return which rows have a finite maximum that a kernel can't scale before it subtracts it."""
    return np.asarray(np.isfinite(top) & (np.abs(top) > max(LARGEST_LOGIT, 1 / ctx.u)))


def weight_errors(
    x: Array, top: Array, shares: Array, axes: int | Ints, ctx: Context
) -> tuple[Array, Array]:
    """The relative errors of each exp(x - top), and of their sum, in which they have `shares`."""
    huge = is_huge(top, ctx)
    if huge.any():
        # Such a row passes only if the maximum is subtracted first. What else it gives is open.
        x, top = np.where(huge, x - top, x), np.where(huge, 0.0, top)
    own = 2 * ctx.u * np.abs(finite(x)) + (8 * ctx.u + 2 * ctx.u * np.abs(top))
    count = x.size // max(top.size, 1)
    return own, (shares * own).sum(axes, keepdims=True) + 2 * count * ctx.u_sum
