"""Building blocks for error bounds. docs/bounds.md derives them.

In the formulas here and in the ops, y is the true result, and E is the bound on a kernel's error
before it rounds its output. u is the unit roundoff, `ctx.u`, so "k roundings of y" means an error
of k u |y|. A sum has n terms, whose magnitudes add up to S.

A constant that is called a margin is not derived. It is checked against the correct kernels in
tests/honest/.
"""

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
    """Return the expected output of an op that picks one of its inputs, and so is exact.

    `advisory` names what else a kernel may pick, such as the greatest number in a row that has a
    NaN. Without it, a kernel may give any value where y is NaN.
    """
    return Expected(y, advisory=may_be_anything(np.isnan(y)) if advisory is None else advisory)


def wrapping(y: Array, estimate: Array) -> Expected:
    """Return the expected output for an integer result y, which wraps where it overflows.

    `estimate` is the same computation in float64, so an element that is far from it has wrapped.
    ONNX does not say what overflow gives. There a kernel may also saturate, or compute in a float
    type and convert the result.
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
    """Return y with the bound of one correctly rounded operation, which is 0.

    The rounding of the output is then the only error. A kernel that declares a lower precision also
    rounds its operands and its result to that precision:

        E = u (|y| + sensitivity) (1 + 4 u)

    `sensitivity` returns the sum of |operand * dy/d(operand)| over the operands. The default, 2
    |y|, is right for a product or a quotient. The last factor is a margin for second-order terms.
    """
    if not ctx.lowered:
        return Bounded(y, 0.0)
    operands = sensitivity() if sensitivity else 2 * np.abs(y)
    return Bounded(y, ctx.u * (np.abs(y) + finite(operands)) * (1 + 4 * ctx.u))


def relative(y: Array, steps: Any, ctx: Context, advisory: Any = None) -> Bounded:
    """Return y with the relative bound E = steps u |y|."""
    return Bounded(y, np.where(y == 0, 0.0, ctx.u * steps * np.abs(y)), advisory=advisory)


def absolute(y: Array, steps: Any, ctx: Context, advisory: Any = None) -> Bounded:
    """Return y with the absolute bound E = steps u, which does not shrink with y."""
    return Bounded(y, ctx.u * steps, advisory=advisory)


def finite(values: Array) -> Array:
    """Return the values with 0 in place of NaN and infinity, which have no rounding error."""
    return np.where(np.isfinite(values), values, 0.0)


def subnormal(x: Array, ctx: Context) -> Array:
    """Return a mask of the subnormal elements of x, which a device may read as zero."""
    tiny: Array = (x != 0) & (np.abs(x) < ctx.floor / 2)
    return tiny


def quantum(x: Array, axes: Axes = None, keepdims: bool = False) -> Array:
    """Return the largest power of two that divides every finite element along the axes.

    It is infinite where all those elements are zero.
    """
    fraction, exponent = np.frexp(finite(x))
    digits = np.ldexp(fraction, 53).astype(np.int64)
    lowest_bit = np.ldexp((digits & -digits).astype(np.float64), exponent - 53)
    each = np.where(digits == 0, np.inf, lowest_bit)
    return np.asarray(each.min(axes, keepdims=keepdims, initial=np.inf))


def sum_of(
    y: Array, magnitude: Array, terms: Any, ctx: Context, divisor: Any = 0.0, at_most: Any = None
) -> Bounded:
    """Return y, a sum of numbers or products, with a bound that holds in any order of adding.

        E = (n + 1) u S

    Each addition errs by at most u times a partial sum, which is at most S. That gives the n. The 1
    is the rounding of each term, and becomes 3 at a lower precision, which also rounds the two
    factors of a product. Each term may underflow too.

    Args:
        y: The true sum.
        magnitude: S, the sum of the terms' magnitudes.
        terms: n, the number of terms.
        ctx: The precision that the kernel is held to.
        divisor: A power of two that divides every term. If S is at most divisor / u, every
            partial sum fits the significand, and the sum is exact.
        at_most: Another bound on the error of the additions, such as `in_random_order`. It
            replaces n u S where it is smaller.
    """
    addition_error = terms * ctx.u_sum * magnitude
    if at_most is not None:
        addition_error = np.fmin(addition_error, at_most)
    term_error = ctx.u * (3 if ctx.lowered else 1) * magnitude
    exact = magnitude * max(ctx.u, ctx.u_sum) <= divisor
    error = np.where(exact, 0.0, addition_error + term_error) + terms * ctx.floor
    return Bounded(y, error, advisory=partial_overflow(y, magnitude, ctx.largest, error))


def summed(
    terms: Array, axes: Axes, keepdims: bool, ctx: Context, alike: bool = False
) -> Bounded | Expected:
    """Return the sum of exactly known floats or integers along the axes, with its bound.

    Set `alike` if the terms are the elements of one operand. They were then all drawn from one
    distribution, so the sharper bound of `in_random_order` may apply.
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
