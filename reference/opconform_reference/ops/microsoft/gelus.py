"""The variants of Gelu, with or without a bias."""

from typing import Literal

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.op import MICROSOFT
from opconform_reference.core.operand import Operand
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.gated import gelu, swish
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
GELU_MINIMA = (-0.751791524693564, -0.752461422071016)  # of the exact form and of the tanh form


@op("com.microsoft.Gelu", VERSIONS, domain=MICROSOFT)
def exact_gelu(x: Array, *, ctx: Context) -> Bounded:
    return gelu(x, ctx=ctx)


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
    return _gelu_of_sum(a, b, "none", ctx)


@op(
    "FastGelu",
    VERSIONS,
    domain=MICROSOFT,
    operands={"bias": Operand(shape=last_size)},
    value_range=addends,
)
def fast_gelu(x: Array, bias: Array | None = None, *, ctx: Context) -> Bounded:
    """The schema's six-digit constants move the gate by under 2 u, which Gelu's margin covers."""
    if bias is None:
        return gelu(x, approximate="tanh", ctx=ctx)
    return _gelu_of_sum(x, bias, "tanh", ctx)


def _gelu_of_sum(x: Array, bias: Array, form: Literal["none", "tanh"], ctx: Context) -> Bounded:
    require(x.ndim, "a scalar has no last axis for the bias to run along")
    require_shape(bias, "bias", x.shape[-1])
    total = stored(added((x, bias), ctx), ctx)
    return activated(lambda each: gelu(each, approximate=form, ctx=ctx), total, GELU_MINIMA)
