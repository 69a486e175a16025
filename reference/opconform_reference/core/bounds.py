"""Building blocks for error bounds. docs/bounds.md derives them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.conversion import conversions
from opconform_reference.core.dtypes import Array, dtype_of, round_to
from opconform_reference.core.openness import SETTLED, Openness, may_be, may_be_anything
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.summation import in_random_order, may_cancel, partial_overflow

Axes = int | tuple[int, ...] | None


def is_float(values: Array) -> bool:
    return values.dtype.kind == "f"


def selected(y: Array, advisory: Openness | None = None) -> Expected:
    """A value picked from among the inputs, which is exact.

    `advisory` names what else may be picked, such as the greatest number beside a NaN. Without it,
    any value may stand for a NaN.
    """
    return Expected(y, advisory=may_be_anything(np.isnan(y)) if advisory is None else advisory)


def wrapping(y: Array, estimate: Array) -> Expected:
    """An integer result that wraps. ONNX does not say what overflow gives.

    `estimate` is the same computation in float64: a result that wrapped is far from it. There a
    kernel may also saturate, or compute in a float type and convert the result.
    """
    dtype = dtype_of(y)
    low, high = dtype.limits
    overflows = ~(np.abs(estimate - y) < (high - low) / 4)
    if not overflows.any():
        return Expected(y, advisory=SETTLED)
    floats = (round_to(np.asarray(estimate), name) for name in ("float32", "float64"))
    others = (other for each in floats for other in conversions(each, dtype))
    distinct = {other.tobytes(): other for other in others}
    return Expected(y, advisory=may_be(overflows, *distinct.values()))


def rounded_once(y: Array, ctx: Context, sensitivity: Callable[[], Array] | None = None) -> Bounded:
    """One correctly rounded operation: the output's own rounding is all the error.

    At a lowered precision the operands are rounded too. `sensitivity` gives the sum of
    |operand * dy/d(operand)|, which is 2|y| for a product or a quotient.
    """
    if not ctx.lowered:
        return Bounded(y, 0.0)
    operands = sensitivity() if sensitivity else 2 * np.abs(y)
    return Bounded(y, ctx.u * (np.abs(y) + finite(operands)) * (1 + 4 * ctx.u))


def relative(y: Array, steps: Any, ctx: Context, advisory: Any = None) -> Bounded:
    """An error of `steps` roundings of the result."""
    return Bounded(y, np.where(y == 0, 0.0, ctx.u * steps * np.abs(y)), advisory=advisory)


def absolute(y: Array, steps: Any, ctx: Context, advisory: Any = None) -> Bounded:
    """An error of `steps` roundings of the number 1."""
    return Bounded(y, ctx.u * steps, advisory=advisory)


def finite(values: Array) -> Array:
    """With zeros for NaN and infinity, which carry no rounding error."""
    return np.where(np.isfinite(values), values, 0.0)


def subnormal(x: Array, ctx: Context) -> Array:
    """Where an input may be read as zero. `flushing.if_flushed` names the results of that."""
    tiny: Array = (x != 0) & (np.abs(x) < ctx.floor / 2)
    return tiny


def quantum(x: Array, axes: Axes = None, keepdims: bool = False) -> Array:
    """The largest power of two that divides every finite element; infinite if all are zero."""
    fraction, exponent = np.frexp(finite(x))
    digits = np.ldexp(fraction, 53).astype(np.int64)
    lowest_bit = np.ldexp((digits & -digits).astype(np.float64), exponent - 53)
    each = np.where(digits == 0, np.inf, lowest_bit)
    return np.asarray(each.min(axes, keepdims=keepdims, initial=np.inf))


def sum_of(
    y: Array, magnitude: Array, terms: Any, ctx: Context, divisor: Any = 0.0, at_most: Any = None
) -> Bounded:
    """A sum of `terms` numbers or products in any order, whose magnitudes add up to `magnitude`.

    `divisor` is a power of two that divides every term. If all partial sums are small multiples
    of it, none is rounded, and the sum is exact. `at_most` is another bound on the error of the
    additions, such as `summation.in_random_order`.
    """
    of_additions = terms * ctx.u_sum * magnitude
    if at_most is not None:
        of_additions = np.fmin(of_additions, at_most)
    of_terms = ctx.u * (3 if ctx.lowered else 1) * magnitude
    exact = magnitude * max(ctx.u, ctx.u_sum) <= divisor
    error = np.where(exact, 0.0, of_additions + of_terms) + terms * ctx.floor
    return Bounded(y, error, advisory=partial_overflow(y, magnitude, ctx.largest, error))


def summed(
    terms: Array, axes: Axes, keepdims: bool, ctx: Context, alike: bool = False
) -> Bounded | Expected:
    """The sum of exactly known terms, floats or integers, along axes.

    They are `alike` if they are the elements of one operand, and so were all drawn in one way.
    """
    y = np.asarray(terms.sum(axes, terms.dtype, keepdims=keepdims))
    if not is_float(terms):
        return wrapping(y, terms.sum(axes, np.float64, keepdims=keepdims))
    magnitude = np.abs(terms).sum(axes, keepdims=keepdims)
    count = terms.size // max(y.size, 1)
    at_most = None
    if alike and may_cancel(count, ctx):
        squares = np.square(terms).sum(axes, keepdims=keepdims)
        at_most = in_random_order(y, magnitude, squares, count, ctx)
    return sum_of(y, magnitude, count, ctx, quantum(terms, axes, keepdims), at_most)
