"""Add, Sub and Mul. Each is one correctly rounded operation, so its bound is 0."""

import math

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import is_float, rounded_once, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, NUMBERS, WIDE_INTEGERS, Array
from opconform_reference.core.flushing import with_flushing
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import broadcast, broadcast_to, require
from opconform_reference.ops.binary import op
from opconform_reference.ops.binary.broadcasting import broadcasting_op

VERSIONS = {7: FLOATS | WIDE_INTEGERS, 13: FLOATS | WIDE_INTEGERS | BF16, 14: NUMBERS | BF16}


def addends(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which a sum of two values fits the dtype."""
    low, high = fill_ctx.dtype.limits
    return ValueRange(low // 2, high // 2)


def minuend_and_subtrahend(fill_ctx: FillContext) -> ValueRange:
    """Return a range for each operand, so that their difference fits the dtype."""
    low, high = fill_ctx.dtype.limits
    if low < 0:
        return addends(fill_ctx)
    # An unsigned difference fits only if the first operand is the greater.
    middle = high // 2 if fill_ctx.fill == "extremes" else 16
    return ValueRange(middle, high) if fill_ctx.index == 0 else ValueRange(0, middle)


def factors(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which a product of two values neither overflows nor underflows."""
    _, high = fill_ctx.dtype.limits
    if fill_ctx.dtype.is_float:
        return ValueRange(-(high**0.5), high**0.5, least=fill_ctx.dtype.min_normal**0.5)
    return ValueRange(-math.isqrt(high), math.isqrt(high))


@broadcasting_op("Add", VERSIONS, value_range=addends)
def add(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    a, b = broadcast(a, b)
    if is_float(a):
        return rounded_once(a + b, ctx, lambda: np.abs(a) + np.abs(b))
    return wrapping(a + b, a.astype(np.float64) + b)


@op(
    "Add",
    {1: FLOATS, 6: FLOATS | WIDE_INTEGERS},
    value_range=addends,
    removed={"consumed_inputs": 6},
)
def add_by_attribute(
    a: Array,
    b: Array,
    *,
    broadcast: bool = False,
    axis: int | None = None,
    consumed_inputs: Ints | None = None,
    ctx: Context,
) -> Bounded | Expected:
    """Before opset 7, only B broadcasts, and only if `broadcast` is set.

    B must then have one element, or the shape of consecutive axes of A.
    """
    if not broadcast:
        require(a.shape == b.shape, "without `broadcast`, the shapes must be equal")
    elif b.size != 1:
        start = a.ndim - b.ndim if axis is None else axis
        matches = start >= 0 and a.shape[start : start + b.ndim] == b.shape
        require(matches, f"B's shape {list(b.shape)} does not match A's axes from axis {start} on")
        b = b.reshape(b.shape + (1,) * (a.ndim - start - b.ndim))
    return add(a, broadcast_to(b, a.shape), ctx=ctx)


@broadcasting_op("Sub", VERSIONS, value_range=minuend_and_subtrahend)
def sub(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    a, b = broadcast(a, b)
    if is_float(a):
        return rounded_once(a - b, ctx, lambda: np.abs(a) + np.abs(b))
    return wrapping(a - b, a.astype(np.float64) - b)


@broadcasting_op("Mul", VERSIONS, value_range=factors)
def mul(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    a, b = broadcast(a, b)
    if is_float(a):
        return with_flushing(lambda a, b: rounded_once(a * b, ctx), a, b, ctx=ctx)
    return wrapping(a * b, a.astype(np.float64) * b)
