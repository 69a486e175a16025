"""Pow."""

import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import finite, is_float, relative, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.conversion import conversions, saturated
from opconform_reference.core.dtypes import ALL_FLOATS, BF16, FLOATS, INDICES, NUMBERS, Array, widen
from opconform_reference.core.flushing import with_flushing
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be, may_lie_between
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import broadcast
from opconform_reference.ops.binary.broadcasting import broadcasting_op


def bases(fill_ctx: FillContext) -> ValueRange:
    """Return the bases whose powers fit. They may be negative only if the exponents are whole."""
    written = fill_ctx.inputs[1]
    degree = 2.0 if written is None else np.abs(finite(written)).max(initial=1.0)
    high = fill_ctx.dtype.limits[1] ** (1 / degree)
    if not fill_ctx.dtype.is_float:
        high *= 1 - 1e-15  # the root may have been rounded up
        return ValueRange(-high, high)
    whole = fill_ctx.dtypes[1] not in ALL_FLOATS if written is None else _is_whole(written).all()
    low = -high if whole else 0.0
    return ValueRange(low, high, least=1 / high, usual=(max(low, -4), min(high, 4)))


def exponents(fill_ctx: FillContext) -> ValueRange:
    if fill_ctx.dtypes[0] in ALL_FLOATS and fill_ctx.dtype.limits[0] < 0:
        return ValueRange(-256, 256, least=2**-10, usual=(-4, 4))
    return ValueRange(0, 256, least=1, usual=(0, 6))


def fitting(y: Array, fill_ctx: FillContext) -> Array:
    """Return the exponents, reduced where the power of their base would not fit the dtype."""
    x, dtype = fill_ctx.inputs[0], fill_ctx.dtypes[0]
    if x is None or dtype is None:
        return y
    log_base = np.abs(finite(np.log(np.abs(x.astype(np.float64)))))
    if x.shape != y.shape:
        log_base = log_base.max(initial=0.0)
    limit = math.log(dtype.limits[1]) * (1 - 1e-12) / log_base
    clipped = np.where(np.isfinite(y), np.clip(y, -limit, limit), y)
    stays_whole = not is_float(x) or not is_float(y)
    return np.where(stays_whole | ((x < 0).any() & _is_whole(y)), np.trunc(clipped), clipped)


def _fractional_integer(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    x, y = inputs
    if x.dtype.kind == "i" and (widen(y) < 0).any():
        return "ONNX does not say that an integer may have a negative exponent"
    return None


@broadcasting_op(
    "Pow",
    {7: FLOATS},
    operands={"x": Operand(value_range=bases), "y": Operand(value_range=exponents, adjust=fitting)},
)
@broadcasting_op(
    "Pow",
    {12: FLOATS | INDICES, 13: FLOATS | INDICES | BF16, 15: FLOATS | INDICES | BF16},
    operands={
        "x": Operand(value_range=bases),
        "y": Operand({12: NUMBERS, 15: NUMBERS | BF16}, value_range=exponents, adjust=fitting),
    },
    ambiguity=_fractional_integer,
)
def power(x: Array, y: Array, *, ctx: Context) -> Bounded | Expected:
    x, y = broadcast(x, y)
    if is_float(x):
        return with_flushing(lambda x, y: _float_power(x, y, ctx), x, y, ctx=ctx)
    return _integer_power(x, y, ctx)


def _real_power(x: Array, y: Array) -> Array:
    # The sign comes from the exponent's own parity, which a long integer loses in float64.
    sign = np.where(np.signbit(x) & (y % 2 == 1), -1.0, 1.0)
    magnitude = np.abs(x.astype(np.float64)) ** y.astype(np.float64)
    is_complex = (x < 0) & np.isfinite(x) & np.isfinite(y) & ~_is_whole(y)
    return np.where(is_complex, np.nan, sign * magnitude)


def _float_power(x: Array, y: Array, ctx: Context) -> Bounded:
    """Return z = x^y with the bound E = (8 + |y| (2 + 4 |log |x||)) u |z|.

    A kernel may compute exp(y log x). The 4 covers the logarithm and the product, with a margin,
    and exp turns their error into a relative one. Or it may multiply repeatedly, which rounds once
    for each unit of y, or twice if it starts from a reciprocal. The 8 is Exp's margin, and is all
    that remains for |x| = 1.
    """
    z = _real_power(x, y)
    steps = np.abs(y.astype(np.float64)) * (2 + 4 * np.abs(np.log(np.abs(x))))
    steps = 8 + np.where(np.abs(x) == 1, 0.0, finite(steps))
    # Here C's pow gives a number, while a square root or IEEE 754's powr gives NaN.
    by_convention = (
        ((np.abs(x) == 1) & ~np.isfinite(y))
        | (np.isnan(x) & (y == 0))
        | (np.signbit(x) & ~_is_whole(y) & ~np.isnan(z))
    )
    openness = may_be(by_convention, np.nan)
    # The square root of -0 is -0, and so its reciprocal is -inf.
    openness |= may_be(by_convention & (x == 0) & (y == -0.5), -np.inf)
    # A kernel may hold the exponent in its working precision, where long integers are all even.
    if (parity_is_lost := (z < 0) & (np.abs(y.astype(np.float64)) * ctx.u > 1)).any():
        openness |= may_give(parity_is_lost, relative(-z, steps, ctx), ctx)
    return relative(z, steps, ctx, openness)


def _integer_power(x: Array, y: Array, ctx: Context) -> Expected:
    """Return x^y for an integer x, which is exact if y is whole and not negative.

    ONNX does not say how any other power becomes an integer, so both neighbours are left open.
    """
    natural = _is_whole(y) & (y >= 0)
    exact = x.astype(np.uint64) ** np.where(natural, y, 0).astype(np.uint64)
    estimate = _real_power(x, y)
    truncated = saturated(estimate, ctx.dtype)
    z = wrapping(np.where(natural, np.asarray(exact).astype(x.dtype), truncated), estimate)
    # With a float exponent, a kernel is likely to call a float pow, whose last digits are inexact.
    by_floats = ~natural | (is_float(y) & (np.abs(estimate) > 2**24))
    if not by_floats.any():
        return z
    error = finite(_float_power(x.astype(np.float64), y, ctx).error)
    low, high = estimate - error, estimate + error
    # Such a result is truncated, or rounded to either side.
    ends = np.minimum(np.floor(estimate), np.trunc(low)), np.maximum(np.ceil(estimate), high)
    openness = may_lie_between(by_floats, *(saturated(end, ctx.dtype) for end in ends))
    for end in (low, high):
        fits = np.abs(end) <= ctx.dtype.limits[1]
        openness |= may_be(by_floats & ~fits, *conversions(end, ctx.dtype))
    return Expected(z.value, advisory=openness | z.advisory)


def _is_whole(y: Array) -> Array:
    return np.asarray(np.isfinite(y) & (y == np.trunc(y)))
