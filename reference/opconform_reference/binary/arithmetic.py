"""Add, Sub and Mul."""

import math

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.binary.broadcasting import broadcasting_op
from opconform_reference.bounds import is_float, rounded_once, wrapping
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, NUMBERS, WIDE_INTEGERS, Array
from opconform_reference.flushing import with_flushing
from opconform_reference.op import op
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.validity import broadcast, broadcast_to, require

VERSIONS = {7: FLOATS | WIDE_INTEGERS, 13: FLOATS | WIDE_INTEGERS | BF16, 14: NUMBERS | BF16}


def addends(drawing: Drawing) -> Domain:
    low, high = drawing.dtype.limits
    return Domain(low // 2, high // 2)


def minuend_and_subtrahend(drawing: Drawing) -> Domain:
    low, high = drawing.dtype.limits
    if low < 0:
        return addends(drawing)
    # An unsigned difference fits only if the first operand is the greater.
    middle = high // 2 if drawing.fill == "extremes" else 16
    return Domain(middle, high) if drawing.index == 0 else Domain(0, middle)


def factors(drawing: Drawing) -> Domain:
    _, high = drawing.dtype.limits
    if drawing.dtype.is_float:
        return Domain(-(high**0.5), high**0.5, least=drawing.dtype.min_normal**0.5)
    return Domain(-math.isqrt(high), math.isqrt(high))


@broadcasting_op("Add", VERSIONS, domain=addends)
def add(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    a, b = broadcast(a, b)
    if is_float(a):
        return rounded_once(a + b, ctx, lambda: np.abs(a) + np.abs(b))
    return wrapping(a + b, a.astype(np.float64) + b)


@op("Add", {1: FLOATS, 6: FLOATS | WIDE_INTEGERS}, domain=addends, removed={"consumed_inputs": 6})
def add_by_attribute(
    a: Array,
    b: Array,
    *,
    broadcast: bool = False,
    axis: int | None = None,
    consumed_inputs: Ints | None = None,
    ctx: Context,
) -> Bounded | Expected:
    """Before opset 7, only B broadcasts, if asked: as one element, or as a run of A's axes."""
    if not broadcast:
        require(a.shape == b.shape, "without `broadcast`, the shapes must be equal")
    elif b.size != 1:
        start = a.ndim - b.ndim if axis is None else axis
        matches = start >= 0 and a.shape[start : start + b.ndim] == b.shape
        require(matches, f"B's shape {list(b.shape)} is not A's from axis {start}")
        b = b.reshape(b.shape + (1,) * (a.ndim - start - b.ndim))
    return add(a, broadcast_to(b, a.shape), ctx=ctx)


@broadcasting_op("Sub", VERSIONS, domain=minuend_and_subtrahend)
def sub(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    a, b = broadcast(a, b)
    if is_float(a):
        return rounded_once(a - b, ctx, lambda: np.abs(a) + np.abs(b))
    return wrapping(a - b, a.astype(np.float64) - b)


@broadcasting_op("Mul", VERSIONS, domain=factors)
def mul(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    a, b = broadcast(a, b)
    if is_float(a):
        return with_flushing(lambda a, b: rounded_once(a * b, ctx), a, b, ctx=ctx)
    return wrapping(a * b, a.astype(np.float64) * b)
