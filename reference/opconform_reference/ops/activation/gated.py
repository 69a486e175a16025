"""Activations that multiply x by a gate between 0 and 1."""

import math
from typing import Any, Literal

import numpy as np

from opconform_reference.core import error_function
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, DType
from opconform_reference.core.openness import may_be
from opconform_reference.core.outputs import Bounded
from opconform_reference.ops.activation import op
from opconform_reference.ops.activation.function_bodies import carried, cast_error, stored
from opconform_reference.ops.activation.sigmoids import fast_logistic, logistic, ramp, softplus
from opconform_reference.ops.unary.approximation import fast_tanh, rounding_its_input

# Where the functions are least.
SWISH_MINIMUM = -1.278464542761074
GELU_MINIMA = (-0.751791524693564, -0.752461422071016)  # of the exact form, and of the tanh form


def _gated(x: Array, gate: Array, gate_error: Any) -> Bounded:
    """Return x times a gate whose absolute error is `gate_error`, so E = |x| gate_error.

    An infinity times a gate of 0 is left open: the formula gives NaN, and its limit is 0. If the
    gate may be slightly off 0, the infinity is allowed too.
    """
    y = x * gate
    infinity_times_zero = np.isinf(x) & np.isnan(y)
    may_stay_infinite = infinity_times_zero & (gate_error > 0)
    return Bounded(
        y,
        gate_error * np.abs(x),
        advisory=may_be(infinity_times_zero, 0.0) | may_be(may_stay_infinite, x),
    )


@op("Gelu", {20: FLOATS | BF16})
@rounding_its_input
def gelu(x: Array, *, approximate: Literal["none", "tanh"] = "none", ctx: Context) -> Bounded:
    """The bound is E = 16 u |x|, because the gate has the absolute bound of Erf or Tanh."""
    # 1 + erf(z) is erfc(-z), and 1 + tanh(z) is 2 logistic(2 z): these forms do not cancel.
    if approximate == "none":
        return _gated(x, error_function.erfc(-x / math.sqrt(2)) / 2, 16 * ctx.u)
    z = 2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)
    # ONNX's function body holds the two constants as float32, for float64 data too.
    constants_error = 2 * DType.FLOAT32.unit if ctx.dtype == "float64" else 0
    gate = logistic(z)
    constants_effect = carried(logistic, z, constants_error * np.abs(z), gate)
    return _gated(x, gate, 16 * ctx.u + constants_effect + fast_logistic(gate, ctx))


@op("Swish", {24: FLOATS | BF16})
@rounding_its_input
def swish(x: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
    """The bound is E = 18 u |x|, which is Sigmoid's 16 with a margin of two roundings.

    Alpha may be cast, and alpha x and the gate may be stored in the data's dtype.
    """
    z = alpha * x
    gate = logistic(z)
    argument_effect = carried(logistic, z, stored(z, cast_error(alpha, ctx) * np.abs(z), ctx), gate)
    own = 18 * ctx.u + fast_logistic(gate, ctx)
    return _gated(x, gate, stored(gate, own + argument_effect, ctx))


@op("Mish", {18: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def mish(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = |x| (18 u + the change in tanh that Softplus's error can cause).

    The 18 is Tanh's 16 with a margin of two roundings. The softplus and the gate may be stored in
    the data's dtype.
    """
    argument = softplus(x, ctx=ctx)
    gate = np.tanh(argument.value)
    argument_effect = carried(
        np.tanh, argument.value, stored(argument.value, argument.error, ctx), gate
    )
    own = 18 * ctx.u + fast_tanh(ctx) * finite(gate)
    return _gated(x, gate, stored(gate, own + argument_effect, ctx))


@op("HardSwish", {14: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def hard_swish(x: Array, *, ctx: Context) -> Bounded:
    """The bound is |x| times HardSigmoid's, plus 4 u |y| as a margin for the product."""
    gate, error = ramp(x, 1 / 6, 0.5, ctx)
    return _gated(x, gate, stored(gate, error, ctx) + 4 * ctx.u * gate)
