"""S-shaped activations, and Softplus, whose slope is one."""

import numpy as np

from opconform_reference.activation.constants import cast_error
from opconform_reference.bounds import absolute, finite, relative
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, Array
from opconform_reference.op import op
from opconform_reference.outputs import Bounded
from opconform_reference.unary.approximation import absolute_below_one, rounding_its_input


def logistic(x: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-x)))


def ramp(x: Array, alpha: float, beta: float, ctx: Context) -> tuple[Array, Array]:
    """alpha x + beta, held within [0, 1], and its error, which is 0 well beyond the corners."""
    line = alpha * x + beta
    slack = finite(
        (4 * ctx.u + cast_error(alpha, ctx)) * np.abs(alpha * x)
        + (4 * ctx.u + cast_error(beta, ctx)) * abs(beta)
    )
    low, y, high = (np.clip(line + shift, 0, 1) for shift in (-slack, 0, slack))
    return y, np.maximum(high - y, y - low)


@op("Sigmoid", {6: FLOATS, 13: FLOATS | BF16})
@rounding_its_input
def sigmoid(x: Array, *, ctx: Context) -> Bounded:
    return absolute(logistic(x), 16, ctx)


@op("HardSigmoid", {6: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def hard_sigmoid(x: Array, *, alpha: float = 0.2, beta: float = 0.5, ctx: Context) -> Bounded:
    y, error = ramp(x, alpha, beta, ctx)
    return Bounded(y, error, advisory=np.isnan(y))


@op("Softsign", {1: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def softsign(x: Array, *, ctx: Context) -> Bounded:
    # At the infinities the formula gives NaN, and its limit is 1 or -1.
    return relative(x / (1 + np.abs(x)), 8, ctx, np.isinf(x))


@op("Softplus", {1: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def softplus(x: Array, *, ctx: Context) -> Bounded:
    return absolute_below_one(np.logaddexp(x, 0), 16, ctx)
