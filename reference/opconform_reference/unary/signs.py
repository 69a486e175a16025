"""Ops on a number's sign."""

import numpy as np

from opconform_reference.bounds import is_float, subnormal, wrapping
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, NUMBERS, SIGNED, Array
from opconform_reference.op import op
from opconform_reference.openness import may_be
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Expected
from opconform_reference.unary.approximation import flushable


def negatable(drawing: Drawing) -> Domain:
    _, high = drawing.dtype.limits
    return Domain(-high, high)


@op("Neg", {6: FLOATS | SIGNED, 13: FLOATS | SIGNED | BF16}, domain=negatable)
def neg(x: Array, *, ctx: Context) -> Expected:
    return flushable(np.negative, x, ctx) if is_float(x) else wrapping(-x, -x.astype(np.float64))


@op("Abs", {6: NUMBERS, 13: NUMBERS | BF16}, domain=negatable)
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
