"""The hyperbolic functions and their inverses."""

import math

import numpy as np

from opconform_reference.core.bounds import finite, relative
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.ops.unary import op
from opconform_reference.ops.unary.approximation import (
    absolute_below_one,
    fast_tanh,
    rounding_its_input,
)
from opconform_reference.ops.unary.powers import exponents

VERSIONS = {9: FLOATS, 22: FLOATS | BF16}
BELOW_ONE = math.nextafter(1, 0)


def halved_exponents(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which exp(|x|) / 2 is finite, which is a little wider than Exp's."""
    edge = exponents(fill_ctx).high + math.log(2)
    return ValueRange(-edge, edge)


@op("Sinh", VERSIONS, value_range=halved_exponents)
@rounding_its_input
def sinh(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = (12 + 2 |x|) u cosh(x), which is Exp's with a margin of 4 more roundings.

    The errors of exp(x) and exp(-x) add up, even near 0 where the two values cancel.
    """
    return Bounded(np.sinh(x), ctx.u * (12 + 2 * np.abs(x)) * np.cosh(x))


@op("Cosh", VERSIONS, value_range=halved_exponents)
@rounding_its_input
def cosh(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = (12 + 2 |x|) u y, which is Exp's with a margin of 4 more roundings."""
    return relative(np.cosh(x), 12 + 2 * np.abs(x), ctx)


@op("Tanh", {6: FLOATS, 13: FLOATS | BF16})
@rounding_its_input
def tanh(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u, where 16 is a margin.

    It is absolute because a formula such as 1 - 2 / (exp(2 x) + 1) cancels near 0.
    """
    y = np.tanh(x)
    return Bounded(y, 16 * ctx.u + fast_tanh(ctx) * np.abs(finite(y)))


@op("Asinh", VERSIONS)
@rounding_its_input
def asinh(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u max(1, |y|), for log(x + sqrt(x^2 + 1)). The 16 is a margin."""
    return absolute_below_one(np.arcsinh(x), 16, ctx)


@op("Acosh", VERSIONS, value_range=ValueRange(low=1))
@rounding_its_input
def acosh(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u max(1, |y|), for log(x + sqrt(x^2 - 1)). The 16 is a margin."""
    return absolute_below_one(np.arccosh(x), 16, ctx)


@op("Atanh", VERSIONS, value_range=ValueRange(-BELOW_ONE, BELOW_ONE))
@rounding_its_input
def atanh(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u max(1, |y|), for log((1 + x) / (1 - x)) / 2. The 16 is a margin."""
    return absolute_below_one(np.arctanh(x), 16, ctx)
