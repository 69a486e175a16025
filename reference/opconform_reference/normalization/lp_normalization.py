"""LpNormalization."""

from typing import Literal

import numpy as np

from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, Array
from opconform_reference.op import op
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Bounded
from opconform_reference.reduction.norms import squares_summable
from opconform_reference.reduction.sums import summable
from opconform_reference.validity import wrap_axis


def has_finite_norm(drawing: Drawing) -> Domain:
    """The norm of float16 values is kept in float32, where it cannot overflow."""
    if drawing.dtype == "float16":
        return Domain()
    return summable(drawing) if drawing.attrs["p"] == 1 else squares_summable(drawing)


@op("LpNormalization", {1: FLOATS, 22: FLOATS | BF16}, domain=has_finite_norm)
def lp_normalization(x: Array, *, axis: int = -1, p: Literal[1, 2] = 2, ctx: Context) -> Bounded:
    axis = wrap_axis(axis, x.ndim)
    count = x.shape[axis]
    total = (np.abs(x) ** p).sum(axis, keepdims=True)
    norm = total ** (1 / p)
    y = np.where(norm == 0, 0.0, x / norm)
    rate = count / p * ctx.u_sum + 8 * ctx.u + count * ctx.floor / total
    error = np.where(norm == 0, 0.0, np.abs(y) * rate + ctx.floor / norm)
    # The sum may leave the working range, and so may the reciprocal of the norm.
    out_of_range = (total < count * ctx.floor) | (total > ctx.largest) | (norm > 2 / ctx.floor)
    ordinary = np.isfinite(x).all(axis, keepdims=True) & x.any(axis, keepdims=True)
    return Bounded(y, error, advisory=out_of_range & ordinary)
