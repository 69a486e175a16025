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
    require(x.ndim >= 2, "the input needs a batch axis and a channel axis")
    require(size >= 1, f"size is {size}, and must be positive")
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
    sliding = ctx.u_sum * (terms * np.maximum.accumulate(sums, 1) + 2 * sums.cumsum(1))
    carried = 2 * ctx.u_sum * abs(bias) * np.arange(channels).reshape(-1, *[1] * (x.ndim - 2))
    base_error = abs(alpha / size) * (sliding + 4 * ctx.u * sums + terms * ctx.floor) + carried
    base_rate = (base_error + ctx.u * abs(bias) + ctx.floor) / np.abs(base)
    # Where that rivals the base, only a kernel that sums each window by itself gets it right.
    swamped = base_rate > 0.5
    afresh = abs(alpha / size) * (terms * ctx.u_sum + 4 * ctx.u) * sums + ctx.u * abs(bias)
    rate = np.expm1(-abs(beta) * np.log1p(-np.where(swamped, afresh / np.abs(base), base_rate)))
    rate += ctx.u * (8 + 4 * np.abs(beta * np.log(np.abs(base))))
    error = finite(np.abs(y) * rate + ctx.floor / np.abs(divisor))

    # pow(inf, 0) is 1, but exp(0 log inf) is NaN, and a sliding sum hands that to later channels.
    advisory = may_be((beta == 0) & np.logical_or.accumulate(~np.isfinite(base), 1), np.nan)
    if (overflows := np.maximum(sums, np.abs(finite(divisor))) > 2 / ctx.floor).any():
        advisory |= may_lie_between(overflows, 0.0, 2 * y) | may_be(overflows, x / np.inf**beta)
    if swamped.any():
        reach = base_error + ctx.u * abs(bias) + ctx.floor
        least, greatest = np.maximum(np.abs(base) - reach, 0.0), np.abs(base) + reach
        ends = x / least**beta, x / greatest**beta
        advisory |= may_lie_between(swamped, *ends)
        # A base that has turned negative has real powers only if they are whole.
        advisory |= may_lie_between(swamped & (beta % 2 == 1), -ends[0], -ends[1])
    return Bounded(y, error, advisory=advisory | may_be(overflows | swamped, np.nan))
