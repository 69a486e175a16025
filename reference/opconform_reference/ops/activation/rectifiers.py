"""Relu and its piecewise linear relatives."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.attr import Scalar
from opconform_reference.core.bounds import is_float, rounded_once, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import (
    BF16,
    FLOATS,
    NUMBERS,
    SIGNED,
    WIDE_INTEGERS,
    Array,
    DType,
    round_to,
)
from opconform_reference.core.flushing import with_flushing
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import Openness, may_be
from opconform_reference.core.operand import Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.picking import other_picks
from opconform_reference.core.validity import broadcast_to
from opconform_reference.ops.activation import op
from opconform_reference.ops.activation.function_bodies import cast_error
from opconform_reference.ops.unary.approximation import flushing_its_input, rounding_its_input

WIDEST = DType.FLOAT32.max
STEEPEST = 8  # the greatest magnitude of the slopes that are generated for PRelu


@op("Relu", {6: FLOATS, 13: FLOATS | BF16, 14: FLOATS | BF16 | SIGNED})
def relu(x: Array, *, ctx: Context) -> Expected:
    y = np.maximum(x, 0)
    return Expected(y, advisory=other_picks(y, (x, 0.0), ctx))


def _nan_limit(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if any(attrs[name] is not None and math.isnan(attrs[name]) for name in ("min", "max")):
        return "ONNX does not say that a limit may be NaN"
    return None


def _nan_or_crossed_limits(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if None not in (attrs["min"], attrs["max"]) and attrs["min"] > attrs["max"]:
        return "before opset 13, ONNX does not say that `min` may be greater than `max`"
    return _nan_limit(inputs, attrs)


@op("Clip", {13: NUMBERS | BF16}, ambiguity=_nan_limit)
@op("Clip", {11: FLOATS, 12: NUMBERS}, ambiguity=_nan_or_crossed_limits)
def clip(
    x: Array, *, min: Scalar | None = None, max: Scalar | None = None, ctx: Context
) -> Expected:
    lowest, greatest = ctx.dtype.limits
    low, high = lowest if min is None else min, greatest if max is None else max
    y = np.minimum(np.maximum(x, low), high)
    # An omitted limit is the dtype's finite end in ONNX's text, and none in its function body.
    openness = may_be(np.isinf(x) & np.where(x < 0, min is None, max is None), x)
    # Before opset 13, ONNX does not say which of two crossed limits wins.
    openness |= may_be(ctx.since < 13 and low > high, low)
    if is_float(x):
        # A NaN may give way to either limit, and a limit of NaN may be ignored.
        ignoring_nan = np.fmin(np.fmax(x, low), high)
        ends = [end for end, limit in ((-np.inf, min), (np.inf, max)) if limit is None]
        picks = (np.where(np.isnan(y), ignoring_nan, x), low, high, *ends)
        openness |= other_picks(y, picks, ctx)
    return Expected(y, advisory=openness)


@op("Clip", {6: FLOATS}, ambiguity=_nan_or_crossed_limits)
def clip_by_floats(
    x: Array, *, min: float = -WIDEST, max: float = WIDEST, ctx: Context
) -> Expected:
    """The limits are float32 whatever the data is, and default to that type's ends."""
    low, high = (float(round_to(np.array(limit), ctx.dtype)) for limit in (min, max))
    y = clip(x, min=low, max=high, ctx=ctx)
    if min != -WIDEST and max != WIDEST:
        return y
    # The text gives the defaults as `numeric_limits`, which may be those of the data's type.
    own = clip(x, min=None if min == -WIDEST else low, max=None if max == WIDEST else high, ctx=ctx)
    return replace(y, advisory=may_be(np.abs(x) > WIDEST, own.value) | y.advisory | own.advisory)


def scalable(steepness: float, dtype: DType) -> ValueRange:
    """Return the range that still fits once its negative numbers are multiplied by a slope."""
    _, high = dtype.limits
    return ValueRange(-high / max(abs(steepness), 1), high)


@op(
    "LeakyRelu",
    {6: FLOATS, 16: FLOATS | BF16},
    value_range=lambda fill_ctx: scalable(fill_ctx.attrs["alpha"], fill_ctx.dtype),
)
@rounding_its_input
@flushing_its_input
def leaky_relu(x: Array, *, alpha: float = 0.01, ctx: Context) -> Bounded:
    """The bound is E = 2 u |y| for the product below zero, plus the effect of casting alpha."""
    y = np.where(x < 0, alpha * x, x)
    error = np.where(x < 0, (2 * ctx.u + cast_error(alpha, ctx)) * np.abs(y), 0.0)
    return Bounded(y, error, advisory=_open_product(x, alpha))


@op(
    "PRelu",
    {7: FLOATS, 9: FLOATS | WIDE_INTEGERS, 16: FLOATS | WIDE_INTEGERS | BF16},
    operands={"slope": Operand(value_range=ValueRange(-STEEPEST, STEEPEST))},
    value_range=lambda fill_ctx: scalable(STEEPEST + 1, fill_ctx.dtype),
)
def prelu(x: Array, slope: Array, *, ctx: Context) -> Bounded | Expected:
    """The result is x or one correctly rounded product, so the bound is 0."""
    slope = broadcast_to(slope, x.shape)
    if not is_float(x):
        y = np.where(x < 0, slope * x, x)
        return wrapping(y, np.where(x < 0, slope * x.astype(np.float64), x))

    def sloped(x: Array, slope: Array) -> Bounded:
        y = np.where(x < 0, slope * x, x)
        return Bounded(y, rounded_once(y, ctx).error, advisory=_open_product(x, slope))

    return with_flushing(sloped, x, slope, ctx=ctx)


def _open_product(x: Array, slope: Array | float) -> Openness:
    """Return what else a kernel gives where 0 meets a number that is not finite.

    It may count 0 among the negative numbers, or skip the product with a slope of 0.
    """
    is_nan = np.isnan(slope * x)
    return may_be(is_nan & (x == 0), np.nan) | may_be(is_nan & (x < 0) & (slope == 0), 0.0)
