"""Softmax."""

import math

import numpy as np

from opconform_reference.bounds import finite
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, Array
from opconform_reference.op import op
from opconform_reference.outputs import Bounded
from opconform_reference.validity import wrap_axis


@op("Softmax", {13: FLOATS | BF16})
def softmax(x: Array, *, axis: int = -1, ctx: Context) -> Bounded:
    axis = wrap_axis(axis, x.ndim)
    top = x.max(axis, keepdims=True, initial=-np.inf)
    weights = np.exp(x - top)
    y = weights / weights.sum(axis, keepdims=True)
    # Each weight's own error, then that of their sum.
    own = 8 * ctx.u + 2 * ctx.u * np.abs(finite(x)) + 2 * ctx.u * np.abs(top)
    shared = (y * own).sum(axis, keepdims=True) + 2 * x.shape[axis] * ctx.u_sum
    # With +inf, or nothing but -inf, the formula gives NaN and the limit does not.
    return Bounded(y, y * (own + shared), advisory=np.isinf(top))


@op("Softmax", {11: FLOATS})
def softmax_of_rows(x: Array, *, axis: int = 1, ctx: Context) -> Bounded:
    """Before opset 13, the input is taken as a matrix whose rows start at `axis`."""
    axis = wrap_axis(axis, x.ndim)
    matrix = x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))
    rows = softmax(matrix, axis=1, ctx=ctx)
    advisory = np.broadcast_to(rows.advisory, matrix.shape).reshape(x.shape)
    return Bounded(rows.value.reshape(x.shape), rows.error.reshape(x.shape), advisory=advisory)
