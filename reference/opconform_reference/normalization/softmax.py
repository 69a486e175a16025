"""Softmax, LogSoftmax and Hardmax."""

import math
from collections.abc import Callable

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.bounds import finite
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, Array
from opconform_reference.op import op
from opconform_reference.operand import Domain
from opconform_reference.outputs import Bounded
from opconform_reference.validity import wrap_axis

# A kernel may scale logits by log2(e) before it subtracts their maximum. Past this size, that one
# rounding outweighs the result. At infinity, the formula gives NaN and the limit does not.
LARGEST_LOGIT = 2.0**24
LOGITS = Domain(-(2.0**17), 2.0**17)  # in which the bound still says something


def weight_errors(
    x: Array, top: Array, shares: Array, axes: int | Ints, ctx: Context
) -> tuple[Array, Array]:
    """The relative errors of each exp(x - top), and of their sum, in which they have `shares`."""
    own = 2 * ctx.u * np.abs(finite(x)) + (8 * ctx.u + 2 * ctx.u * np.abs(top))
    count = x.size // max(top.size, 1)
    return own, (shares * own).sum(axes, keepdims=True) + 2 * count * ctx.u_sum


@op("Softmax", {13: FLOATS | BF16}, domain=LOGITS)
def softmax(x: Array, *, axis: int = -1, ctx: Context) -> Bounded:
    axis = wrap_axis(axis, x.ndim)
    top = x.max(axis, keepdims=True, initial=-np.inf)
    weights = np.exp(x - top)
    y = weights / weights.sum(axis, keepdims=True)
    own, shared = weight_errors(x, top, y, axis, ctx)
    return Bounded(y, y * (own + shared), advisory=np.abs(top) > LARGEST_LOGIT)


@op("LogSoftmax", {13: FLOATS | BF16}, domain=LOGITS)
def log_softmax(x: Array, *, axis: int = -1, ctx: Context) -> Bounded:
    axis = wrap_axis(axis, x.ndim)
    top = x.max(axis, keepdims=True, initial=-np.inf)
    weights = np.exp(x - top)
    total = weights.sum(axis, keepdims=True)
    own, shared = weight_errors(x, top, weights / total, axis, ctx)
    error = own + shared + 8 * ctx.u * np.log(total)
    return Bounded(x - top - np.log(total), error, advisory=np.abs(top) > LARGEST_LOGIT)


@op("Hardmax", {13: FLOATS | BF16})
def hardmax(x: Array, *, axis: int = -1, ctx: Context) -> Bounded:
    axis = wrap_axis(axis, x.ndim)
    y = np.zeros(x.shape)
    if x.size:
        np.put_along_axis(y, x.argmax(axis, keepdims=True), 1.0, axis)
    return Bounded(y, 0.0, advisory=np.isnan(x).any(axis, keepdims=True))


def _declare_flattening(name: str, along: Callable[..., Bounded], domain: Domain | None) -> None:
    """Before opset 13, the input is taken as a matrix whose rows start at `axis`."""

    @op(name, {11: FLOATS}, domain=domain)
    def of_rows(x: Array, *, axis: int = 1, ctx: Context) -> Bounded:
        axis = wrap_axis(axis, x.ndim)
        matrix = x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))
        rows = along(matrix, axis=1, ctx=ctx)
        y, error, advisory = (
            np.broadcast_to(each, matrix.shape).reshape(x.shape)
            for each in (rows.value, rows.error, rows.advisory)
        )
        return Bounded(y.copy(), error, advisory=advisory)


_declare_flattening("Softmax", softmax, LOGITS)
_declare_flattening("LogSoftmax", log_softmax, LOGITS)
_declare_flattening("Hardmax", hardmax, None)
