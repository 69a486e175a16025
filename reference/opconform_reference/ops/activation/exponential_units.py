"""Activations that are linear above zero and exponential below."""

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, DType
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation import op
from opconform_reference.ops.activation.function_bodies import cast_error
from opconform_reference.ops.unary.approximation import rounding_its_input

VERSIONS = {6: FLOATS, 22: FLOATS | BF16}

# The absolute error of exp(x) - 1 below zero, in roundings. ONNX subtracts the 1, which keeps the
# error of exp(x) while the result goes to 0. The 12 is Exp's 8 with a margin.
EXP_MINUS_ONE = 12


@op("Elu", VERSIONS)
@rounding_its_input
def elu(x: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
    """The bound is E = 12 u |alpha| for x <= 0, plus the effect of casting alpha. Else it is 0."""
    y = np.where(x < 0, alpha * np.expm1(x), x)
    error = ctx.u * EXP_MINUS_ONE * abs(alpha) + cast_error(alpha, ctx) * np.abs(y)
    return Bounded(y, np.where(x <= 0, error, 0.0))


def scalable_by_gamma(fill_ctx: FillContext) -> ValueRange:
    _, high = fill_ctx.dtype.limits
    return ValueRange(high=0.99 * high / max(abs(fill_ctx.attrs["gamma"]), 1))


@op("Selu", VERSIONS, value_range=scalable_by_gamma)
@rounding_its_input
def selu(
    x: Array,
    *,
    alpha: float = 1.67326319217681884765625,
    gamma: float = 1.05070102214813232421875,
    ctx: Context,
) -> Bounded:
    """The bound is Elu's times |gamma|, plus 2 u |y| for that product. Gamma may be cast too."""
    y = gamma * np.where(x <= 0, alpha * np.expm1(x), x)
    elu_error = ctx.u * EXP_MINUS_ONE * abs(gamma * alpha) + cast_error(alpha, ctx) * np.abs(y)
    scaling_error = (2 * ctx.u + cast_error(gamma, ctx)) * np.abs(y)
    return Bounded(y, np.where(x <= 0, elu_error, 0.0) + scaling_error)


@op("Celu", {12: frozenset({DType.FLOAT32}), 28: FLOATS | BF16})
@rounding_its_input
def celu(x: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
    """The bound is E = 12 u |alpha| for x <= 0, as for Elu, and E = 4 u y above.

    Above zero, ONNX's function body divides x by alpha and multiplies by it again. The 4 covers
    those two steps with a margin. In a half type, `_stored_steps` comes on top.
    """
    require(alpha != 0, "`alpha` is a divisor, so it must not be 0")
    y = np.maximum(0, x) + np.minimum(0, alpha * np.expm1(x / alpha))
    error = np.where(x <= 0, ctx.u * EXP_MINUS_ONE * abs(alpha), 4 * ctx.u * y)
    # A maximum and a minimum that drop NaN each give 0.
    openness = may_be(np.isnan(x), 0.0)
    if is_half := ctx.u_dtype > DType.FLOAT32.unit:
        error = error + _stored_steps(x, y, alpha, ctx)
        quotient = np.abs(x / alpha) * (1 + 2 * ctx.u_dtype)
        openness |= may_be((quotient > ctx.dtype.max) & (x > 0), np.inf)
    if alpha < 0:
        # The exponential now grows below zero, and its error with it. ONNX's function body also
        # takes the opposite branches to those of the formula.
        error = error + ctx.u * EXP_MINUS_ONE * np.where(x < 0, (1 + x / alpha) * np.abs(y), 0.0)
        body = np.where(x > 0, alpha * np.expm1(x / alpha), x)
        body_error = ctx.u * np.where(x > 0, EXP_MINUS_ONE * -alpha, 4 * -x) + ctx.floor
        if is_half:
            body_error = body_error + _stored_steps(x, body, alpha, ctx)
        openness |= may_be(~np.isnan(x), body, error=body_error)
        openness |= may_be(np.exp(x / alpha) > ctx.largest, -np.inf)
    return Bounded(y, error, advisory=openness)


def _stored_steps(x: Array, y: Array, alpha: float, ctx: Context) -> Array:
    """Return what Celu's function body loses by storing alpha, x / alpha and their Elu.

    A relative error in x / alpha moves y by at most as much, or 1 + x / alpha times that where the
    exponential grows. Alpha is used twice.
    """
    stored = ctx.working_in(ctx.dtype)
    growth = np.where(y == x, 1.0, 1 + np.maximum(x / alpha, 0))
    relative_error = (1 + growth) * (stored.u + cast_error(alpha, ctx))
    return np.asarray(relative_error * np.abs(y) + 2 * abs(alpha) * stored.floor)
