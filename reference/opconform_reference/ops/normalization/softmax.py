"""Softmax, LogSoftmax and Hardmax."""

import math
from collections.abc import Callable

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.exponentials import is_huge, weight_errors
from opconform_reference.core.openness import SETTLED, as_openness, may_be, may_lie_between
from opconform_reference.core.operand import ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import negative_axis, wrap_axis
from opconform_reference.ops.normalization import op

LOGITS = ValueRange(-(2.0**17), 2.0**17)  # the bound grows with |x|, and is still useful here
_FADED = 750.0  # this far below the maximum, a weight is zero in every float type


@op("Softmax", {13: FLOATS | BF16}, value_range=LOGITS)
def softmax(x: Array, *, axis: int = -1, ctx: Context) -> Bounded:
    """The bound is E = y (exp_error + sum_error), and at most 1.

    y is an exponential divided by the row's sum of them, and the relative errors of a quotient add
    up. `weight_errors` derives the two.
    """
    axis = wrap_axis(axis, x.ndim)
    row_max = x.max(axis, keepdims=True, initial=-np.inf)
    weights = np.exp(x - row_max)
    y = weights / weights.sum(axis, keepdims=True)
    exp_error, sum_error = weight_errors(x, row_max, y, axis, ctx)
    advisory = SETTLED
    if (huge := is_huge(row_max, ctx)).any():
        # Any logit within a few roundings of the maximum may take the weight, or all may be lost.
        near = huge & (row_max - x < 8 * ctx.u * np.abs(row_max) + _FADED)
        advisory = may_lie_between(near, 0.0, 1.0) | may_be(near, np.inf) | may_be(huge, np.nan)
    if (infinite := np.isinf(row_max)).any():
        advisory |= may_be(infinite, _limit(x, row_max, axis), error=4 * ctx.u * (x == row_max))
        advisory |= may_be(row_max == -np.inf, 0.0)
    return Bounded(y, np.minimum(y * (exp_error + sum_error), 1.0), advisory=advisory)


@op("LogSoftmax", {13: FLOATS | BF16}, value_range=LOGITS)
def log_softmax(x: Array, *, axis: int = -1, ctx: Context) -> Bounded:
    """The bound is E = exp_error + sum_error + 8 u log(total).

    The logarithm turns Softmax's relative errors into absolute ones. The 8 is Log's.
    """
    axis = wrap_axis(axis, x.ndim)
    row_max = x.max(axis, keepdims=True, initial=-np.inf)
    weights = np.exp(x - row_max)
    total = weights.sum(axis, keepdims=True)
    exp_error, sum_error = weight_errors(x, row_max, weights / total, axis, ctx)
    y, error = x - row_max - np.log(total), exp_error + sum_error + 8 * ctx.u * np.log(total)
    advisory = SETTLED
    if (huge := is_huge(row_max, ctx)).any():
        # A kernel that scales before it subtracts rounds x and the maximum. The 4 is a margin.
        shift_error = 4 * ctx.u * np.abs(finite(x)) + 4 * ctx.u * np.abs(row_max)
        advisory = may_lie_between(huge, y - shift_error, np.minimum(y + shift_error, 0.0))
        advisory |= may_not_be_finite(huge)
    if (infinite := np.isinf(row_max)).any():
        limit = np.log(_limit(x, row_max, axis))
        advisory |= may_be(infinite, limit, error=8 * ctx.u * np.abs(limit))
        advisory |= may_be(row_max == -np.inf, -np.inf)
    return Bounded(y, error, advisory=advisory)


def _limit(x: Array, row_max: Array, axis: int) -> Array:
    """Return the limit of Softmax at an infinite maximum, where the greatest logits share 1."""
    return np.asarray((x == row_max) / (x == row_max).sum(axis, keepdims=True))


@op("Hardmax", {13: FLOATS | BF16})
def hardmax(x: Array, *, axis: int = -1, ctx: Context) -> Bounded:
    axis = wrap_axis(axis, x.ndim)
    y = np.zeros(x.shape)
    if x.size:
        np.put_along_axis(y, x.argmax(axis, keepdims=True), 1.0, axis)
    # Every comparison with NaN is false, so the order of a kernel's comparisons picks the winner.
    return Bounded(y, 0.0, advisory=may_be(np.isnan(x).any(axis, keepdims=True), 0.0, 1.0))


def _declare_flattening(
    name: str, along: Callable[..., Bounded], value_range: ValueRange | None
) -> None:
    """Declare the versions before 13, which see a matrix whose rows start at `axis`."""

    @op(name, {1: FLOATS}, value_range=value_range, ambiguity=negative_axis)
    @op(name, {11: FLOATS}, value_range=value_range)
    def of_rows(x: Array, *, axis: int = 1, ctx: Context) -> Bounded:
        axis = wrap_axis(axis, x.ndim)
        matrix = x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))
        rows = along(matrix, axis=1, ctx=ctx)
        error = np.broadcast_to(rows.error, matrix.shape).reshape(x.shape)
        advisory = as_openness(rows.advisory).moved(matrix.shape, lambda y: y.reshape(x.shape))
        return Bounded(rows.value.reshape(x.shape), error, advisory=advisory)


_declare_flattening("Softmax", softmax, LOGITS)
_declare_flattening("LogSoftmax", log_softmax, LOGITS)
_declare_flattening("Hardmax", hardmax, None)
