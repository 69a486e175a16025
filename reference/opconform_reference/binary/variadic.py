"""Min, Max, Sum and Mean of any number of tensors."""

import numpy as np

from opconform_reference.binary.broadcasting import broadcasting_op
from opconform_reference.binary.near_ties import COMPARED
from opconform_reference.bounds import is_float, selected, subnormal, summed
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, NUMBERS, Array, limits
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.validity import broadcast, require

SELECTING = {8: FLOATS, 12: NUMBERS, 13: NUMBERS | BF16}
SUMMING = {8: FLOATS, 13: FLOATS | BF16}


def terms(drawing: Drawing) -> Domain:
    high = limits(drawing.dtype)[1] / len(drawing.shapes)
    return Domain(-high, high)


@broadcasting_op("Min", SELECTING, operands={"data": COMPARED})
def minimum(*data: Array, ctx: Context) -> Expected:
    return _picked(_stacked(data).min(axis=0), ctx)


@broadcasting_op("Max", SELECTING, operands={"data": COMPARED})
def maximum(*data: Array, ctx: Context) -> Expected:
    return _picked(_stacked(data).max(axis=0), ctx)


@broadcasting_op("Sum", SUMMING, domain=terms)
def total(*data: Array, ctx: Context) -> Bounded | Expected:
    return summed(_stacked(data), 0, False, ctx)


@broadcasting_op("Mean", SUMMING, domain=terms)
def mean(*data: Array, ctx: Context) -> Bounded:
    stack, count = _stacked(data), len(data)
    shares = stack / count
    y, magnitude = shares.sum(axis=0), np.abs(shares).sum(axis=0)
    error = (count * ctx.u_sum + 4 * ctx.u) * magnitude + count * ctx.floor
    sum_may_overflow = (magnitude > ctx.largest / count) & np.isfinite(y)
    return Bounded(y, error, advisory=sum_may_overflow)


def _stacked(data: tuple[Array, ...]) -> Array:
    require(data, "at least one input is needed")
    return np.stack(broadcast(*data))


def _picked(y: Array, ctx: Context) -> Expected:
    return selected(y, np.isnan(y) | subnormal(y, ctx)) if is_float(y) else Expected(y)
