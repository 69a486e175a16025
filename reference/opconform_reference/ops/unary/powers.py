"""Powers, the exponential and the logarithm."""

import math
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import relative, subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.ops.unary import op
from opconform_reference.ops.unary.approximation import (
    absolute_below_one,
    fast_ulps,
    flushing_its_input,
    rounding_its_input,
)

VERSIONS = {6: FLOATS, 13: FLOATS | BF16}

# Reciprocal and Sqrt have the bound E = 6 u |y|. Kernels refine a hardware estimate by Newton's
# method, which is good to a few ULPs but not correctly rounded. The 6 is a margin for that.
REFINED = 6


@op("Reciprocal", VERSIONS, value_range=ValueRange(nonzero=True))
@rounding_its_input
@flushing_its_input
def reciprocal(x: Array, *, ctx: Context) -> Bounded:
    return relative(1 / x, REFINED, ctx)


@op("Sqrt", VERSIONS, value_range=ValueRange(low=0))
@rounding_its_input
@flushing_its_input
def sqrt(x: Array, *, ctx: Context) -> Bounded:
    return relative(np.sqrt(x), REFINED, ctx)


def exponents(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which exp(x) is a normal number, by a margin wider than the bound."""
    form = fill_ctx.dtype
    return ValueRange(math.log(form.min_normal) + 0.001, math.log(form.max) - 0.001)


@op("Exp", VERSIONS, value_range=exponents)
@rounding_its_input
def exp(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = (8 + 2 |x|) u y.

    A kernel may compute 2^(x log2(e)). Rounding that constant and that product moves x by 2 u |x|,
    which becomes the relative error of y. The 8 is a margin for the polynomial.

    NVIDIA documents 2 + 1.173 |x| ULPs for `__expf`, which is more than that once |x| is above 11.
    """
    steps = np.maximum(8 + 2 * np.abs(x), fast_ulps(2 + 1.173 * np.abs(x), ctx))
    return relative(np.exp(x), steps, ctx)


@op("Log", VERSIONS, value_range=ValueRange(low=0, nonzero=True))
@rounding_its_input
@flushing_its_input
def log(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 8 u max(1, |y|). It is absolute near x = 1, and 8 is a margin."""
    y = absolute_below_one(np.log(x), 8, ctx)
    # Cephes, and the libraries derived from it, read a subnormal x as the smallest normal number.
    clamped = absolute_below_one(np.log(ctx.floor / 2), 8, ctx)
    return replace(y, advisory=may_give(subnormal(x, ctx) & (x > 0), clamped, ctx))


# Expm1 and Log1p must keep the digits of small results, so their bounds are relative. From an |x|
# of 1/2, a kernel may use Exp or Log. Their 8 roundings, and one for the 1, are then 23 of y.
NEAR_ZERO = 24


def up_to_overflow(fill_ctx: FillContext) -> ValueRange:
    return ValueRange(high=exponents(fill_ctx).high)


@op("Expm1", {29: FLOATS | BF16}, value_range=up_to_overflow)
@rounding_its_input
def expm1(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = (24 + 2 max(x, 0)) u |y|. The second term is Exp's."""
    growth = np.maximum(x, 0)
    steps = np.maximum(NEAR_ZERO + 2 * growth, fast_ulps(2 + 1.173 * growth, ctx))
    return relative(np.expm1(x), steps, ctx)


@op("Log1p", {29: FLOATS | BF16}, value_range=lambda fill_ctx: ValueRange(fill_ctx.dtype.unit - 1))
@rounding_its_input
def log1p(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 24 u |y|."""
    return relative(np.log1p(x), NEAR_ZERO, ctx)
