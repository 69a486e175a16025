"""Ops on a number's sign."""

import numpy as np

from opconform_reference.core.bounds import is_float, subnormal, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, NUMBERS, SIGNED, Array
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.ops.unary import op
from opconform_reference.ops.unary.approximation import flushable


def negatable(fill_ctx: FillContext) -> ValueRange:
    """Return the range without the least integer, whose negation overflows."""
    _, high = fill_ctx.dtype.limits
    return ValueRange(-high, high)


@op("Neg", {6: FLOATS | SIGNED, 13: FLOATS | SIGNED | BF16}, value_range=negatable)
def neg(x: Array, *, ctx: Context) -> Expected:
    return flushable(np.negative, x, ctx) if is_float(x) else wrapping(-x, -x.astype(np.float64))


@op("Abs", {6: NUMBERS, 13: NUMBERS | BF16}, value_range=negatable)
def absolute_value(x: Array, *, ctx: Context) -> Expected:
    if is_float(x):
        return flushable(np.abs, x, ctx)
    return wrapping(np.abs(x), np.abs(x.astype(np.float64)))


@op("Sign", {9: NUMBERS, 13: NUMBERS | BF16})
def sign(x: Array, *, ctx: Context) -> Expected:
    if not is_float(x):
        return Expected(np.sign(x))
    # ONNX names the sign of positive numbers, negative numbers and zero, and not of NaN.
    of_nan = may_be(np.isnan(x), -1.0, 0.0, 1.0)
    # A kernel may return x itself where it compares equal to zero.
    return Expected(np.sign(x), advisory=of_nan | may_be(subnormal(x, ctx), 0.0, x))
