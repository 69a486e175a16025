"""Relu and its piecewise linear relatives."""

import numpy as np

from opconform_reference.activation.function_bodies import cast_error
from opconform_reference.attr import Scalar
from opconform_reference.bounds import is_float, rounded_once, selected, subnormal, wrapping
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, NUMBERS, SIGNED, WIDE_INTEGERS, Array, limits
from opconform_reference.op import op
from opconform_reference.operand import Domain, Operand
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.unary.approximation import rounding_its_input
from opconform_reference.validity import broadcast_to

STEEPEST = 8  # of PRelu's generated slopes


@op("Relu", {6: FLOATS, 13: FLOATS | BF16, 14: FLOATS | BF16 | SIGNED})
def relu(x: Array, *, ctx: Context) -> Expected:
    return selected(np.maximum(x, 0), np.isnan(x) | subnormal(x, ctx))


@op("Clip", {11: FLOATS, 12: NUMBERS, 13: NUMBERS | BF16})
def clip(
    x: Array, *, min: Scalar | None = None, max: Scalar | None = None, ctx: Context
) -> Expected:
    lowest, greatest = limits(ctx.dtype)
    y = np.minimum(np.maximum(x, lowest if min is None else min), greatest if max is None else max)
    # An omitted limit is the dtype's finite end in ONNX's text, and none in its function body.
    unlimited = np.isinf(x) & np.where(x < 0, min is None, max is None)
    # Before opset 13, ONNX does not say which of two crossed limits wins.
    crossed = ctx.since < 13 and min is not None and max is not None and min > max
    return selected(y, np.isnan(y) | unlimited | crossed | subnormal(y, ctx))


def scalable(steepness: float, dtype: str) -> Domain:
    """The numbers that still fit when the negative ones are multiplied by a slope."""
    _, high = limits(dtype)
    return Domain(-high / max(abs(steepness), 1), high)


@op(
    "LeakyRelu",
    {6: FLOATS, 16: FLOATS | BF16},
    domain=lambda drawing: scalable(drawing.attrs["alpha"], drawing.dtype),
)
@rounding_its_input
def leaky_relu(x: Array, *, alpha: float = 0.01, ctx: Context) -> Bounded:
    y = np.where(x < 0, alpha * x, x)
    error = np.where(x < 0, (2 * ctx.u + cast_error(alpha, ctx)) * np.abs(y), 0.0)
    return Bounded(y, error, advisory=_open_product(x, alpha, ctx))


@op(
    "PRelu",
    {9: FLOATS | WIDE_INTEGERS, 16: FLOATS | WIDE_INTEGERS | BF16},
    operands={"slope": Operand(domain=Domain(-STEEPEST, STEEPEST))},
    domain=lambda drawing: scalable(STEEPEST + 1, drawing.dtype),
)
def prelu(x: Array, slope: Array, *, ctx: Context) -> Bounded | Expected:
    slope = broadcast_to(slope, x.shape)
    y = np.where(x < 0, slope * x, x)
    if not is_float(x):
        return wrapping(y, np.where(x < 0, slope * x.astype(np.float64), x))
    return Bounded(y, rounded_once(y, ctx).error, advisory=_open_product(x, slope, ctx))


def _open_product(x: Array, slope: Array | float, ctx: Context) -> Array:
    """Where a factor may be flushed, or 0 meets a number that is not finite.

    There a kernel may well skip the product, or count 0 among the negative numbers.
    """
    flushed = subnormal(x, ctx) | subnormal(np.asarray(slope), ctx)
    return np.asarray((x <= 0) & (flushed | (np.isnan(slope * x) & ((x == 0) | (slope == 0)))))
