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

# ONNX subtracts 1 from exp(x), so the error of exp near 1 is kept: it is absolute.
EXP_MINUS_ONE = 12


@op("Elu", VERSIONS)
@rounding_its_input
def elu(x: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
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
    y = gamma * np.where(x <= 0, alpha * np.expm1(x), x)
    below = ctx.u * EXP_MINUS_ONE * abs(gamma * alpha) + cast_error(alpha, ctx) * np.abs(y)
    scaling = (2 * ctx.u + cast_error(gamma, ctx)) * np.abs(y)
    return Bounded(y, np.where(x <= 0, below, 0.0) + scaling)


@op("Celu", {12: frozenset({DType.FLOAT32})})
@rounding_its_input
def celu(x: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
    require(alpha != 0, "alpha is a divisor, and must not be 0")
    y = np.maximum(0, x) + np.minimum(0, alpha * np.expm1(x / alpha))
    # ONNX's function body multiplies x / alpha by alpha again above zero.
    error = np.where(x <= 0, ctx.u * EXP_MINUS_ONE * abs(alpha), 4 * ctx.u * y)
    # A maximum and a minimum that drop NaN each give 0.
    openness = may_be(np.isnan(x), 0.0)
    if alpha < 0:
        # The exponential now grows, and that body takes the opposite branches to the formula's.
        error = error + ctx.u * EXP_MINUS_ONE * np.where(x < 0, (1 + x / alpha) * np.abs(y), 0.0)
        body = np.where(x > 0, alpha * np.expm1(x / alpha), x)
        of_body = ctx.u * np.where(x > 0, EXP_MINUS_ONE * -alpha, 4 * -x) + ctx.floor
        openness |= may_be(~np.isnan(x), body, error=of_body)
        openness |= may_be(np.exp(x / alpha) > ctx.largest, -np.inf)
    return Bounded(y, error, advisory=openness)
