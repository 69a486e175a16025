"""ReduceSum, ReduceMean and CumSum."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.core.alternatives import through
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import is_float, quantum, sum_of, summed, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, WIDE_INTEGERS, Array, DType
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.summation import in_random_order, may_cancel, partial_overflow
from opconform_reference.core.validity import wrap_axis
from opconform_reference.ops.reduction import op
from opconform_reference.ops.reduction.axes import (
    REDUCIBLE,
    Result,
    count_along,
    reduce_op,
    reduced_count,
    reduces_nothing,
)
from opconform_reference.ops.reduction.rounding import as_integers, overflowed_sum, overflows
from opconform_reference.ops.reduction.scanning import Scan


def summable(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which the sum of all reduced elements fits the dtype."""
    high = fill_ctx.dtype.limits[1] // (reduced_count(fill_ctx) + 1)
    return ValueRange(-high, high)


def averageable(fill_ctx: FillContext) -> ValueRange:
    """Return the range for a mean. Sums of float16 are kept in float32, so they cannot overflow."""
    return ValueRange() if fill_ctx.dtype == "float16" else summable(fill_ctx)


@reduce_op("ReduceSum", {11: REDUCIBLE, 13: REDUCIBLE | BF16}, value_range=summable, noop_since=13)
def reduce_sum(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    return summed(x, axes, keepdims, ctx, alike=True)


def _mean_of_nothing(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    return "ONNX calls the mean of nothing undefined" if reduces_nothing(inputs, attrs) else None


@reduce_op("ReduceMean", value_range=averageable, ambiguity=_mean_of_nothing)
def reduce_mean(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    """The bound is E = (n + 4) u mean(|x|): a sum's n + 1 roundings, and 3 for the division.

    For generated data, `in_random_order` may replace the n. An integer mean may round either way.
    """
    count = count_along(x, axes)
    magnitude = np.abs(x, dtype=np.float64).sum(axes, keepdims=keepdims)
    # The mean of nothing is 0 / 0, or the zero from which the sum starts.
    advisory = may_be(count == 0, np.nan, 0.0)
    if not is_float(x):
        low, high = _integers_around_mean(x, axes, keepdims, max(count, 1))
        at_risk = overflows(magnitude, x, axes, keepdims, ctx)
        totals = overflowed_sum(at_risk, x, axes, keepdims)
        advisory |= through(totals, lambda total: total / count, 2.0**-52 * ctx.dtype.limits[1])
        # To avoid that, a kernel may sum in a float type.
        advisory |= may_be(
            at_risk, low.astype(np.float64), error=(count + 4) * ctx.u * magnitude / max(count, 1)
        )
        advisory = as_integers(advisory, ctx.dtype)
        return Expected(np.where(low < 0, high, low), between=(low, high), advisory=advisory)
    y, mean_magnitude = x.sum(axes, keepdims=keepdims) / count, magnitude / count
    if np.isinf(magnitude).any():
        # The sums may have left the range of float64, where the means do not.
        y, mean_magnitude = ((each / count).sum(axes, keepdims=keepdims) for each in (x, np.abs(x)))
    error = count * ctx.u_sum * mean_magnitude
    if may_cancel(count, ctx):
        squares = np.square(x / count).sum(axes, keepdims=keepdims)
        error = np.fmin(error, in_random_order(y, mean_magnitude, squares, count, ctx))
    error = error + 4 * ctx.u * mean_magnitude + count * ctx.floor
    advisory |= partial_overflow(y, mean_magnitude, ctx.largest / max(count, 1), error)
    return Bounded(y, error, advisory=advisory)


def _integers_around_mean(x: Array, axes: Ints, keepdims: bool, count: int) -> tuple[Array, Array]:
    """Return the floor and the ceiling of an integer mean, computed without overflow."""
    wide = x.astype(np.int64 if x.dtype.kind == "i" else np.uint64)
    quotient, remainder = (part.sum(axes, keepdims=keepdims) for part in np.divmod(wide, count))
    low = quotient + remainder // count
    return np.asarray(low, x.dtype), np.asarray(low + (remainder % count > 0), x.dtype)


@op(
    "CumSum",
    {11: WIDE_INTEGERS | {DType.FLOAT32, DType.FLOAT64}, 14: REDUCIBLE | BF16},
    value_range=summable,
)
def cum_sum(
    x: Array, *, axis: int, exclusive: bool = False, reverse: bool = False, ctx: Context
) -> Result:
    """Each element has the bound of a sum, E = (n + 1) u S, over the terms that it includes."""
    running = Scan(wrap_axis(axis, x.ndim), exclusive, reverse).running
    y = running(np.add, x)
    if not is_float(x):
        return wrapping(y, running(np.add, x.astype(np.float64)))
    counts = running(np.add, np.ones(x.shape))
    divisor = running(np.minimum, quantum(x, ()), np.inf)
    magnitude, at_most = running(np.add, np.abs(x)), None
    if may_cancel(counts, ctx):
        at_most = in_random_order(y, magnitude, running(np.add, x * x), counts, ctx)
    return sum_of(y, magnitude, counts, ctx, divisor, at_most)
