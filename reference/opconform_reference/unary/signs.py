"""Ops on a number's sign."""

import numpy as np

from opconform_reference.bounds import is_float, selected, subnormal, wrapping
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, NUMBERS, SIGNED, Array, limits
from opconform_reference.op import op
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Expected
from opconform_reference.unary.approximation import flushable


def negatable(drawing: Drawing) -> Domain:
    _, high = limits(drawing.dtype)
    return Domain(-high, high)


@op("Neg", {6: FLOATS | SIGNED, 13: FLOATS | SIGNED | BF16}, domain=negatable)
def neg(x: Array, *, ctx: Context) -> Expected:
    return flushable(-x, x, ctx) if is_float(x) else wrapping(-x, -x.astype(np.float64))


@op("Abs", {6: NUMBERS, 13: NUMBERS | BF16}, domain=negatable)
def absolute_value(x: Array, *, ctx: Context) -> Expected:
    y = np.abs(x)
    return flushable(y, x, ctx) if is_float(x) else wrapping(y, np.abs(x.astype(np.float64)))


@op("Sign", {9: NUMBERS, 13: NUMBERS | BF16})
def sign(x: Array, *, ctx: Context) -> Expected:
    # ONNX names the sign of positive numbers, negative numbers and zero, and not of NaN.
    return selected(np.sign(x), np.isnan(x) | subnormal(x, ctx))
