"""The variants of Gelu, with or without a bias."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.op import MICROSOFT
from opconform_reference.core.operand import Operand
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.function_bodies import carried, cast_error
from opconform_reference.ops.activation.gated import GELU_MINIMA, gelu, swish
from opconform_reference.ops.activation.sigmoids import logistic
from opconform_reference.ops.binary.arithmetic import addends
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.stages import (
    activated,
    added,
    last_size,
    require_shape,
    stored,
)

VERSIONS = {1: FLOATS | BF16}


@op("com.microsoft.Gelu", VERSIONS, domain=MICROSOFT)
def exact_gelu(x: Array, *, ctx: Context) -> Bounded:
    """The bound is Gelu's, and the effect of casting the function body's root of 1/2."""
    y = gelu(x, ctx=ctx)
    density = np.exp(-x * x / 2) / math.sqrt(2 * math.pi)
    slip = 1.1 * cast_error(math.sqrt(0.5), ctx)  # with a margin for the second order
    return replace(y, error=y.error + finite(slip * density * x * x))


@op("QuickGelu", VERSIONS, domain=MICROSOFT)
def quick_gelu(x: Array, *, alpha: float = 1.702, ctx: Context) -> Bounded:
    return swish(x, alpha=alpha, ctx=ctx)


@op(
    "BiasGelu",
    VERSIONS,
    domain=MICROSOFT,
    operands={"b": Operand(shape=last_size)},
    value_range=addends,
)
def bias_gelu(a: Array, b: Array, *, ctx: Context) -> Bounded:
    return _of_sum(exact_gelu, a, b, ctx)


@op(
    "FastGelu",
    VERSIONS,
    domain=MICROSOFT,
    operands={"bias": Operand(shape=last_size)},
    value_range=addends,
)
def fast_gelu(x: Array, bias: Array | None = None, *, ctx: Context) -> Bounded:
    return _tanh_gelu(x, ctx=ctx) if bias is None else _of_sum(_tanh_gelu, x, bias, ctx)


def _tanh_gelu(x: Array, *, ctx: Context) -> Bounded:
    """The bound is Gelu's, and the effect of the schema's short constants, which may be cast."""
    y, root = gelu(x, approximate="tanh", ctx=ctx), math.sqrt(2 / math.pi)
    linear, cubic = (
        abs(written - exact) + written * cast_error(written, ctx)
        for written, exact in ((0.797885, root), (0.035677, 0.044715 * root))
    )
    z = 2 * root * (x + 0.044715 * x * x * x)
    slip = carried(logistic, z, 2 * np.abs(x) * (linear + cubic * x * x), logistic(z))
    return replace(y, error=y.error + finite(slip * np.abs(x)))


def _of_sum(function: Callable[..., Bounded], x: Array, bias: Array, ctx: Context) -> Bounded:
    require(x.ndim, "a scalar has no last axis for the bias to run along")
    require_shape(bias, "bias", x.shape[-1])
    total = stored(added((x, bias), ctx), ctx)
    return activated(lambda each: function(each, ctx=ctx), total, GELU_MINIMA)
