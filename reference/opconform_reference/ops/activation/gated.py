"""Activations that multiply x by a gate between 0 and 1."""

import math
from typing import Any, Literal

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, DType
from opconform_reference.core.openness import may_be
from opconform_reference.core.outputs import Bounded
from opconform_reference.ops.activation import op
from opconform_reference.ops.activation.function_bodies import carried, cast_error, stored
from opconform_reference.ops.activation.sigmoids import logistic, ramp, softplus
from opconform_reference.ops.unary.approximation import rounding_its_input

_erfc = np.vectorize(math.erfc, otypes=[np.float64])


def _gated(x: Array, gate: Array, error: Any) -> Bounded:
    """x times a gate with an absolute error.

    An infinity at a shut gate is left open: the formula gives NaN, and its limit is 0. A gate that
    is within its error of shut lets the infinity through.
    """
    y = x * gate
    shut = np.isinf(x) & np.isnan(y)
    leaks = shut & (error > 0)
    return Bounded(y, error * np.abs(x), advisory=may_be(shut, 0.0) | may_be(leaks, x))


@op("Gelu", {20: FLOATS | BF16})
@rounding_its_input
def gelu(x: Array, *, approximate: Literal["none", "tanh"] = "none", ctx: Context) -> Bounded:
    # 1 + erf(z) is erfc(-z), and 1 + tanh(z) is 2 logistic(2 z): these forms do not cancel.
    if approximate == "none":
        return _gated(x, _erfc(-x / math.sqrt(2)) / 2, 16 * ctx.u)
    z = 2 * math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)
    # ONNX's function body holds the two constants as float32, for float64 data too.
    constants = 2 * DType.FLOAT32.unit if ctx.dtype == "float64" else 0
    gate = logistic(z)
    return _gated(x, gate, 16 * ctx.u + carried(logistic, z, constants * np.abs(z), gate))


@op("Swish", {24: FLOATS | BF16})
@rounding_its_input
def swish(x: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
    z = alpha * x
    gate = logistic(z)
    moved = carried(logistic, z, stored(z, cast_error(alpha, ctx) * np.abs(z), ctx), gate)
    return _gated(x, gate, stored(gate, 18 * ctx.u + moved, ctx))


@op("Mish", {18: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def mish(x: Array, *, ctx: Context) -> Bounded:
    soft = softplus(x, ctx=ctx)
    gate = np.tanh(soft.value)
    moved = carried(np.tanh, soft.value, stored(soft.value, soft.error, ctx), gate)
    return _gated(x, gate, stored(gate, 18 * ctx.u + moved, ctx))


@op("HardSwish", {14: FLOATS, 22: FLOATS | BF16})
@rounding_its_input
def hard_swish(x: Array, *, ctx: Context) -> Bounded:
    gate, error = ramp(x, 1 / 6, 0.5, ctx)
    return _gated(x, gate, stored(gate, error, ctx) + 4 * ctx.u * gate)
