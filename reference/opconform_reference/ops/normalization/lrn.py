"""LRN: local response normalization, across channels."""

import math

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.openness import may_be, may_lie_between
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.normalization import op
from opconform_reference.ops.normalization.standardize import squarable


@op(
    "LRN",
    {1: FLOATS, 13: FLOATS | BF16},
    value_range=squarable(lambda each: math.prod(each.shape[1:2])),
)
def lrn(
    x: Array, *, size: int, alpha: float = 1e-4, beta: float = 0.75, bias: float = 1.0, ctx: Context
) -> Bounded:
    """The bound is about E = |y| (|beta| e / base + (8 + 4 |beta log base|) u).

    Here y = x / base^beta, and e is the error of the base. The power multiplies the base's relative
    error by |beta|, and the rest is Pow's bound for exp(beta log base). In e, a window's sum gets
    one rounding for each of its terms, 2 for each slide before it, and a margin of 4 for the
    squares and their scale.
    """
    require(x.ndim >= 2, "the input needs a batch axis and a channel axis")
    require(size >= 1, f"`size` must be positive, not {size}")
    channels = x.shape[1]
    squares, square_sum = x * x, np.zeros(x.shape)
    for offset in range(-min((size - 1) // 2, channels), min(size // 2, channels) + 1):
        first, end = max(-offset, 0), min(channels - offset, channels)
        square_sum[:, first:end] += squares[:, first + offset : end + offset]
    base = bias + alpha / size * square_sum
    divisor = base**beta
    y = x / divisor

    # Kernels slide the window, adding one square and subtracting another, so each sum carries
    # the roundings of those before it.
    sums = finite(square_sum)
    terms = min(size, channels)
    sliding_error = ctx.u_sum * (terms * np.maximum.accumulate(sums, 1) + 2 * sums.cumsum(1))
    bias_error = 2 * ctx.u_sum * abs(bias) * np.arange(channels).reshape(-1, *[1] * (x.ndim - 2))
    base_error = (
        abs(alpha / size) * (sliding_error + 4 * ctx.u * sums + terms * ctx.floor) + bias_error
    )
    relative_base_error = (base_error + ctx.u * abs(bias) + ctx.floor) / np.abs(base)
    # Where that error is over half the base, only a kernel that sums each window separately can be
    # right. The bound is then that kernel's, and what a sliding sum gives is left open.
    swamped = relative_base_error > 0.5
    unslid_error = abs(alpha / size) * (terms * ctx.u_sum + 4 * ctx.u) * sums + ctx.u * abs(bias)
    relative_error = np.expm1(
        -abs(beta) * np.log1p(-np.where(swamped, unslid_error / np.abs(base), relative_base_error))
    )
    relative_error += ctx.u * (8 + 4 * np.abs(beta * np.log(np.abs(base))))
    error = finite(np.abs(y) * relative_error + ctx.floor / np.abs(divisor))

    # pow(inf, 0) is 1, but exp(0 log inf) is NaN, and a sliding sum hands that to later channels.
    advisory = may_be((beta == 0) & np.logical_or.accumulate(~np.isfinite(base), 1), np.nan)
    if (overflows := np.maximum(sums, np.abs(finite(divisor))) > 2 / ctx.floor).any():
        advisory |= may_lie_between(overflows, 0.0, 2 * y) | may_be(overflows, x / np.inf**beta)
    if swamped.any():
        whole_base_error = base_error + ctx.u * abs(bias) + ctx.floor
        least, greatest = (
            np.maximum(np.abs(base) - whole_base_error, 0.0),
            np.abs(base) + whole_base_error,
        )
        ends = x / least**beta, x / greatest**beta
        advisory |= may_lie_between(swamped, *ends)
        # A base that has turned negative has real powers only if they are whole.
        advisory |= may_lie_between(swamped & (beta % 2 == 1), -ends[0], -ends[1])
    return Bounded(y, error, advisory=advisory | may_be(overflows | swamped, np.nan))
