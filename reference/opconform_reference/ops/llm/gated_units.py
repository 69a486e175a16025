"""SwiGLU and GeGLU: an activation of one input, times the other."""

from typing import Literal

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite, through
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.flushing import with_flushing
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.function_bodies import stored
from opconform_reference.ops.activation.gated import gelu, swish
from opconform_reference.ops.llm import op
from opconform_reference.ops.product.sums import fitting


def _factors(fill_ctx: FillContext) -> ValueRange:
    return fitting(fill_ctx.dtype, 1)


def _times(gate: Bounded, b: Array, ctx: Context) -> Bounded:
    """The bound is E = |b| gate_error + 3 u |y|. The gate may be stored in the data's dtype.

    The 3 is a margin for multiplying in another order, and for rounding b to a lower precision.
    """
    require(gate.value.shape == b.shape, "A and B must have one shape")
    gate_error = stored(gate.value, gate.error + ctx.floor, ctx)

    def product(b: Array) -> Bounded:
        y = gate.value * b
        # An infinity takes the sign of a gate that may be either side of zero, or zero itself.
        has_no_sign = np.isinf(b) & (np.abs(gate.value) <= gate_error)
        advisory = through(gate.advisory, lambda other: other * b) | may_not_be_finite(has_no_sign)
        error = gate_error * np.abs(finite(b)) + 3 * ctx.u * np.abs(y)
        return Bounded(y, error, advisory=advisory)

    return with_flushing(product, b, ctx=ctx)


@op("SwiGLU", {28: FLOATS | BF16}, value_range=_factors)
def swiglu(a: Array, b: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
    return _times(swish(a, alpha=alpha, ctx=ctx), b, ctx)


@op("GeGLU", {29: FLOATS | BF16}, value_range=_factors)
def geglu(
    a: Array, b: Array, *, approximate: Literal["none", "tanh"] = "none", ctx: Context
) -> Bounded:
    return _times(gelu(a, approximate=approximate, ctx=ctx), b, ctx)
