"""LpNormalization."""

from typing import Literal

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.openness import may_be, may_lie_between
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import wrap_axis
from opconform_reference.ops.normalization import op
from opconform_reference.ops.reduction.norms import squares_summable
from opconform_reference.ops.reduction.sums import summable


def has_finite_norm(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which the norm is finite. For float16 it is kept in float32."""
    if fill_ctx.dtype == "float16":
        return ValueRange()
    return summable(fill_ctx) if fill_ctx.attrs["p"] == 1 else squares_summable(fill_ctx)


@op("LpNormalization", {1: FLOATS, 22: FLOATS | BF16}, value_range=has_finite_norm)
def lp_normalization(x: Array, *, axis: int = -1, p: Literal[1, 2] = 2, ctx: Context) -> Bounded:
    """The bound is E = (n / p + 8) u |y|.

    The sum of n powers has a relative error of n u, and the p-th root divides that by p. The 8 is a
    margin for the powers, the root and the division.
    """
    axis = wrap_axis(axis, x.ndim)
    count = x.shape[axis]
    total = (np.abs(x) ** p).sum(axis, keepdims=True)
    norm = total ** (1 / p)
    y = np.where(norm == 0, 0.0, x / norm)
    # The sum may leave the working range, and so may the reciprocal of the norm.
    finite_and_nonzero = np.isfinite(x).all(axis, keepdims=True) & x.any(axis, keepdims=True)
    underflows = finite_and_nonzero & (total < count * ctx.floor)
    overflows = finite_and_nonzero & ((total > ctx.largest) | (norm > 2 / ctx.floor))
    out_of_range = underflows | overflows
    relative_error = count / p * ctx.u_sum + 8 * ctx.u
    error = np.where(norm == 0, 0.0, np.abs(y) * (relative_error + count * ctx.floor / total))
    error += np.where(norm == 0, 0.0, ctx.floor / norm)
    if not out_of_range.any():
        return Bounded(y, error)
    # Scaled, the sum stays within the range of float64 too.
    scaled = x / np.abs(x).max(axis, keepdims=True)
    norm = (np.abs(scaled) ** p).sum(axis, keepdims=True) ** (1 / p)
    y = np.where(out_of_range, scaled / norm, y)
    # A square that is rounded to a subnormal number keeps at least two thirds of itself, or
    # nothing. So |y| is at most sqrt(3 / 2), which is below 1.25.
    advisory = may_lie_between(underflows, 0.0, 1.25 * np.sign(x))
    advisory |= may_be(underflows, np.copysign(np.inf, x)) | may_be(out_of_range, np.nan)
    # A kernel may avoid a division by zero by raising the norm to the type's smallest number.
    form = ctx.dtype
    advisory |= may_be(underflows, x / form.min_subnormal, x / form.min_normal)
    advisory |= may_lie_between(overflows, 0.0, 2 * y)
    return Bounded(y, np.where(out_of_range, np.abs(y) * relative_error, error), advisory=advisory)
