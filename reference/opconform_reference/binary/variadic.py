"""Min, Max, Sum and Mean of any number of tensors."""

from collections.abc import Callable

import numpy as np

from opconform_reference.binary.broadcasting import broadcasting_op
from opconform_reference.binary.near_ties import COMPARED
from opconform_reference.bounds import summed
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, NUMBERS, Array
from opconform_reference.openness import may_be
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.picking import other_picks
from opconform_reference.summation import partial_overflow
from opconform_reference.validity import broadcast, require

SELECTING = {8: FLOATS, 12: NUMBERS, 13: NUMBERS | BF16}
SUMMING = {8: FLOATS, 13: FLOATS | BF16}


def terms(drawing: Drawing) -> Domain:
    high = drawing.dtype.limits[1] / len(drawing.shapes)
    return Domain(-high, high)


@broadcasting_op("Min", SELECTING, operands={"data": COMPARED})
def minimum(*data: Array, ctx: Context) -> Expected:
    return _picked(np.min, data, np.inf, ctx)


@broadcasting_op("Max", SELECTING, operands={"data": COMPARED})
def maximum(*data: Array, ctx: Context) -> Expected:
    return _picked(np.max, data, -np.inf, ctx)


@broadcasting_op("Sum", SUMMING, domain=terms)
def total(*data: Array, ctx: Context) -> Bounded | Expected:
    return summed(_stacked(data), 0, False, ctx)


@broadcasting_op("Mean", SUMMING, domain=terms)
def mean(*data: Array, ctx: Context) -> Bounded:
    stack, count = _stacked(data), len(data)
    shares = stack / count
    y, magnitude = shares.sum(axis=0), np.abs(shares).sum(axis=0)
    error = (count * ctx.u_sum + 4 * ctx.u) * magnitude + count * ctx.floor
    return Bounded(y, error, advisory=partial_overflow(y, magnitude, ctx.largest / count, error))


def _stacked(data: tuple[Array, ...]) -> Array:
    require(data, "at least one input is needed")
    return np.stack(broadcast(*data))


def _picked(
    pick: Callable[..., Array], data: tuple[Array, ...], start: float, ctx: Context
) -> Expected:
    """`start` is where a loop over the operands begins, and stays if it drops every one as NaN."""
    stack = _stacked(data)
    y = pick(stack, axis=0)
    openness = other_picks(y, list(stack), ctx)
    if openness:
        openness |= may_be(np.isnan(stack).all(axis=0), start)
    return Expected(y, advisory=openness)
