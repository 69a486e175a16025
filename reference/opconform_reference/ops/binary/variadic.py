"""Min, Max, Sum and Mean of any number of tensors."""

from collections.abc import Callable

import numpy as np

from opconform_reference.core.bounds import summed
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, NUMBERS, Array
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.picking import other_picks
from opconform_reference.core.summation import partial_overflow
from opconform_reference.core.validity import broadcast, require
from opconform_reference.ops.binary.broadcasting import broadcasting_op
from opconform_reference.ops.binary.near_ties import COMPARED

SELECTING = {6: FLOATS, 8: FLOATS, 12: NUMBERS, 13: NUMBERS | BF16}
SUMMING = {6: FLOATS, 8: FLOATS, 13: FLOATS | BF16}


def terms(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which the sum of all the operands fits the dtype."""
    high = fill_ctx.dtype.limits[1] / len(fill_ctx.shapes)
    return ValueRange(-high, high)


@broadcasting_op("Min", SELECTING, operands={"data": COMPARED})
def minimum(*data: Array, ctx: Context) -> Expected:
    return _picked(np.min, data, np.inf, ctx)


@broadcasting_op("Max", SELECTING, operands={"data": COMPARED})
def maximum(*data: Array, ctx: Context) -> Expected:
    return _picked(np.max, data, -np.inf, ctx)


@broadcasting_op("Sum", SUMMING, value_range=terms)
def total(*data: Array, ctx: Context) -> Bounded | Expected:
    return summed(_stacked(data, ctx), 0, False, ctx)


@broadcasting_op("Mean", SUMMING, value_range=terms)
def mean(*data: Array, ctx: Context) -> Bounded:
    """The bound is E = (n + 4) u mean(|x|): a sum's n + 1 roundings, and 3 for the division."""
    stack, count = _stacked(data, ctx), len(data)
    shares = stack / count
    y, magnitude = shares.sum(axis=0), np.abs(shares).sum(axis=0)
    error = (count * ctx.u_sum + 4 * ctx.u) * magnitude + count * ctx.floor
    return Bounded(y, error, advisory=partial_overflow(y, magnitude, ctx.largest / count, error))


def _stacked(data: tuple[Array, ...], ctx: Context) -> Array:
    require(data, "at least one input is needed")
    alike = ctx.since >= 8 or len({each.shape for each in data}) == 1
    require(alike, "before opset 8, the inputs must have one shape")
    return np.stack(broadcast(*data))


def _picked(
    pick: Callable[..., Array], data: tuple[Array, ...], start: float, ctx: Context
) -> Expected:
    """Return the minimum or the maximum of the operands, as `pick` chooses.

    `start` is the value that a kernel's loop begins with. It remains if every operand is a NaN that
    the loop drops.
    """
    stack = _stacked(data, ctx)
    y = pick(stack, axis=0)
    openness = other_picks(y, list(stack), ctx)
    if openness:
        openness |= may_be(np.isnan(stack).all(axis=0), start)
    return Expected(y, advisory=openness)
