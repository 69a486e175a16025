"""The trigonometric functions and their inverses."""

import numpy as np

from opconform_reference.core.bounds import absolute, relative
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.openness import may_be_anything
from opconform_reference.core.operand import ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.ops.unary import op
from opconform_reference.ops.unary.approximation import (
    absolute_below_one,
    fast_sine,
    rounding_its_input,
)

VERSIONS = {7: FLOATS, 22: FLOATS | BF16}


@op("Sin", VERSIONS)
@rounding_its_input
def sin(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 8 u for x of any magnitude. It is absolute, and 8 is a margin."""
    return Bounded(np.sin(x), 8 * ctx.u + fast_sine(x, ctx))


@op("Cos", VERSIONS)
@rounding_its_input
def cos(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 8 u for x of any magnitude. It is absolute, and 8 is a margin."""
    return Bounded(np.cos(x), 8 * ctx.u + fast_sine(x, ctx))


@op("Tan", VERSIONS)
@rounding_its_input
def tan(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 12 u (1 + y^2), for the quotient of a sine and a cosine.

    If each is off by 8 u, the quotient is off by 8 u (|sin| + |cos|) / cos^2. That is at most 8
    sqrt(2) u (1 + y^2), and 8 sqrt(2) is rounded up to 12.

    The error e that `fast_math` adds to each may not be small beside the cosine. So it adds
    e (1 + |y|) / (|cos| - e), and leaves the result open where the cosine may be 0.
    """
    y = np.tan(x)
    if not np.any(fast := fast_sine(x, ctx)):
        return absolute(y, 12 * (1 + y * y), ctx)
    least_cosine = np.abs(np.cos(x)) - fast
    at_pole = least_cosine <= 0
    more = np.where(at_pole, 0.0, fast * (1 + np.abs(y)) / least_cosine)
    return Bounded(y, ctx.u * 12 * (1 + y * y) + more, advisory=may_be_anything(at_pole))


@op("Asin", VERSIONS, value_range=ValueRange(-1, 1))
@rounding_its_input
def asin(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u max(1, |y|), for a formula with 1 - x or pi/2. The 16 is a margin."""
    return absolute_below_one(np.arcsin(x), 16, ctx)


@op("Acos", VERSIONS, value_range=ValueRange(-1, 1))
@rounding_its_input
def acos(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u max(1, |y|), for pi/2 - asin(x). The 16 is a margin."""
    return absolute_below_one(np.arccos(x), 16, ctx)


@op("Atan", VERSIONS)
@rounding_its_input
def atan(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u |y|, where 16 is a margin."""
    return relative(np.arctan(x), 16, ctx)
