"""The S-shaped activations, and Softplus, whose derivative is Sigmoid."""

import numpy as np

from opconform_reference.core.bounds import finite, relative
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.openness import may_be
from opconform_reference.core.outputs import Bounded
from opconform_reference.ops.activation import op
from opconform_reference.ops.activation.function_bodies import carried, cast_error, stored
from opconform_reference.ops.unary.approximation import (
    absolute_below_one,
    fast_tanh,
    rounding_its_input,
)


def logistic(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def fast_logistic(gate: Array, ctx: Context) -> Array:
    """Return the error that `fast_math` adds to a gate that is computed as (1 + tanh) / 2."""
    return np.asarray(fast_tanh(ctx) * np.abs(finite(gate) - 0.5))


def ramp(x: Array, alpha: float, beta: float, ctx: Context) -> tuple[Array, Array]:
    """Return alpha x + beta clamped to [0, 1], and its error.

    Before the clamp, the error is 4 u (|alpha x| + |beta|): the two terms can cancel, and 4 is a
    margin for the product and the sum. The constants may be cast and the product stored, too. Well
    beyond the corners, the clamp removes all of that error.
    """
    product = alpha * x
    error = stored(product, (4 * ctx.u + cast_error(alpha, ctx)) * np.abs(product), ctx)
    error = error + (4 * ctx.u + cast_error(beta, ctx)) * abs(beta)
    y = _within_unit(product + beta)
    return y, carried(_within_unit, product + beta, error, y)


def _within_unit(x: Array) -> Array:
    return np.asarray(np.clip(x, 0, 1))


@op("Sigmoid", {6: FLOATS, 13: FLOATS | BF16})
@rounding_its_input
def sigmoid(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u. It is absolute, like that of Tanh, from which it may be computed."""
    y = logistic(x)
    return Bounded(y, 16 * ctx.u + fast_logistic(y, ctx))


@op("HardSigmoid", {6: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def hard_sigmoid(x: Array, *, alpha: float = 0.2, beta: float = 0.5, ctx: Context) -> Bounded:
    y, error = ramp(x, alpha, beta, ctx)
    # A maximum or a minimum may drop NaN, and a kernel may skip a product with an alpha of 0.
    skipped = may_be(np.isnan(y) & (alpha == 0), np.clip(beta, 0, 1), error=cast_error(beta, ctx))
    return Bounded(y, error, advisory=may_be(np.isnan(y), 0.0, 1.0) | skipped)


@op("Softsign", {1: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def softsign(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 8 u |y|, where 8 is a margin, plus the storing of the divisor."""
    divisor = 1 + np.abs(x)
    steps = 8 + stored(divisor, 0.0, ctx) / divisor / ctx.u
    # At the infinities the formula gives NaN, and its limit is 1 or -1.
    return relative(x / divisor, steps, ctx, may_be(np.isinf(x), np.sign(x), error=8 * ctx.u))


@op("Softplus", {1: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def softplus(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u max(1, y), for log(1 + exp(x)). The 16 is a margin."""
    return absolute_below_one(np.logaddexp(x, 0), 16, ctx)
