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
    """The norm of float16 values is kept in float32, where it cannot overflow."""
    if fill_ctx.dtype == "float16":
        return ValueRange()
    return summable(fill_ctx) if fill_ctx.attrs["p"] == 1 else squares_summable(fill_ctx)


@op("LpNormalization", {1: FLOATS, 22: FLOATS | BF16}, value_range=has_finite_norm)
def lp_normalization(x: Array, *, axis: int = -1, p: Literal[1, 2] = 2, ctx: Context) -> Bounded:
    axis = wrap_axis(axis, x.ndim)
    count = x.shape[axis]
    total = (np.abs(x) ** p).sum(axis, keepdims=True)
    norm = total ** (1 / p)
    y = np.where(norm == 0, 0.0, x / norm)
    # The sum may leave the working range, and so may the reciprocal of the norm.
    ordinary = np.isfinite(x).all(axis, keepdims=True) & x.any(axis, keepdims=True)
    underflows = ordinary & (total < count * ctx.floor)
    overflows = ordinary & ((total > ctx.largest) | (norm > 2 / ctx.floor))
    out_of_range = underflows | overflows
    rate = count / p * ctx.u_sum + 8 * ctx.u
    error = np.where(norm == 0, 0.0, np.abs(y) * (rate + count * ctx.floor / total))
    error += np.where(norm == 0, 0.0, ctx.floor / norm)
    if not out_of_range.any():
        return Bounded(y, error)
    # Scaled, the sum stays within the range of float64 too.
    scaled = x / np.abs(x).max(axis, keepdims=True)
    norm = (np.abs(scaled) ** p).sum(axis, keepdims=True) ** (1 / p)
    y = np.where(out_of_range, scaled / norm, y)
    # A square that is rounded to a subnormal number keeps two thirds of itself, or nothing.
    advisory = may_lie_between(underflows, 0.0, 1.25 * np.sign(x))
    advisory |= may_be(underflows, np.copysign(np.inf, x)) | may_be(out_of_range, np.nan)
    # A kernel may keep the norm from zero with the least number of the type.
    form = ctx.dtype
    advisory |= may_be(underflows, x / form.min_subnormal, x / form.min_normal)
    advisory |= may_lie_between(overflows, 0.0, 2 * y)
    return Bounded(y, np.where(out_of_range, np.abs(y) * rate, error), advisory=advisory)
