"""CausalConvWithState."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, DType, Shape
from opconform_reference.core.op import Attrs, Function
from opconform_reference.core.openness import as_openness, may_be_anything
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.function_bodies import stored
from opconform_reference.ops.activation.gated import swish
from opconform_reference.ops.llm import op
from opconform_reference.ops.product.sums import fitting, sum_of_products

Activation = Literal["none", "silu", "swish"]

_TYPES = (FLOATS | BF16) - {DType.FLOAT64}
_STEEPEST_SILU = 1.1  # its slope is at most 1.0998


def _state_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return *(shapes[0] or ())[:2], ((shapes[1] or ())[2] - 1) * attrs.get("dilation", 1)


def _size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    return math.prod(_state_shape(shapes, attrs)) + math.prod(shapes[0] or ())


def _factors(fill_ctx: FillContext) -> ValueRange:
    return fitting(fill_ctx.dtype, fill_ctx.shape_of(1)[2] + 1)


_OPERANDS = {
    "weight": Operand(shape=lambda shapes, attrs: ((shapes[0] or ())[1], 1, 4)),
    "bias": Operand(shape=lambda shapes, attrs: (shapes[0] or ())[1:2]),
    "past_state": Operand(shape=_state_shape),
}


def _version(since: int) -> Callable[[Function], Function]:
    return op(
        "CausalConvWithState",
        {since: _TYPES},
        operands=_OPERANDS,
        value_range=_factors,
        outputs=2,
        max_output_size=_size,
    )


@_version(29)
def causal_conv(
    x: Array,
    weight: Array,
    bias: Array | None = None,
    past_state: Array | None = None,
    *,
    activation: Activation = "none",
    dilation: int = 1,
    ctx: Context,
) -> tuple[Bounded, Array]:
    """The convolution has the bound of a sum of products, and the state is exact."""
    require(x.ndim == weight.ndim == 3, "the input and the weight must have rank 3")
    (batch, channels, length), taps = x.shape, weight.shape[2]
    require(weight.shape[:2] == (channels, 1), f"the weight must have shape [{channels}, 1, K]")
    require(taps >= 1 and dilation >= 1, "the kernel's size and `dilation` must be positive")
    require(bias is None or bias.shape == (channels,), f"the bias must have shape [{channels}]")
    history = (taps - 1) * dilation
    past = np.zeros((batch, channels, history)) if past_state is None else past_state
    require(
        past.shape == (batch, channels, history), f"the state must have shape [B, C, {history}]"
    )

    def convolve(samples: Array, weight: Array) -> Array:
        z = np.zeros(x.shape)
        for tap in range(taps):
            z += weight[:, :, tap] * samples[:, :, tap * dilation :][:, :, :length]
        return z

    samples = np.concatenate([past, x], 2)
    addend = None if bias is None else bias[:, None]
    # Zeros are not drawn like the samples are, so long sums get no sharper bound.
    z = sum_of_products(convolve, (samples, weight), taps, replace(ctx, independent=False), addend)
    if past_state is None:
        # A kernel may skip the zeros before the start, and so make no NaN of an infinite weight.
        meets_zeros = ~np.isfinite(weight[:, :, :-1]).all(2) & (np.arange(length) < history)
        z = replace(z, advisory=may_be_anything(meets_zeros) | z.advisory)
    return z if activation == "none" else _silu(z, ctx), samples[:, :, length:]


def _silu(z: Bounded, ctx: Context) -> Bounded:
    """The bound is Swish's, plus 1.1 times the error of z. A kernel may store z in its dtype."""
    y = swish(z.value, ctx=ctx)
    inherited = stored(z.value, z.error, ctx)
    # Swish's own bound counts the rounding of its gate at z alone, and not at z's neighbours.
    other_gate = np.where(inherited > 0, 2 * ctx.u_dtype * np.abs(y.value), 0.0)
    is_open = as_openness(z.advisory).mask(y.value.shape)
    overflows = np.abs(z.value) > ctx.dtype.max
    advisory = may_be_anything(is_open) | may_not_be_finite(overflows & np.isfinite(z.value))
    error = y.error + _STEEPEST_SILU * inherited + other_gate
    return Bounded(y.value, error, advisory=advisory | y.advisory)


@_version(27)
def causal_conv_without_dilation(
    x: Array,
    weight: Array,
    bias: Array | None = None,
    past_state: Array | None = None,
    *,
    activation: Activation = "none",
    ctx: Context,
) -> tuple[Bounded, Array]:
    return causal_conv(x, weight, bias, past_state, activation=activation, ctx=ctx)
