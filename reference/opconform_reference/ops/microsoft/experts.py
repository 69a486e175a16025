"""What MoE and QMoE share: routing each token to its experts, and the bound of their mixture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.gated import gelu, swish
from opconform_reference.ops.activation.rectifiers import relu
from opconform_reference.ops.microsoft.gelus import GELU_MINIMA
from opconform_reference.ops.microsoft.stages import activated, exactly, moved, open_mask, stored

ActivationType = Literal["relu", "gelu", "silu", "swiglu", "identity"]
Layer = Callable[[int, Bounded], Bounded]  # takes an expert and its tokens
SWISH_MINIMUM = -1.278464542761074


@dataclass(frozen=True)
class Activation:
    kind: ActivationType
    fusion: int
    alpha: float
    beta: float
    limit: float | None

    @property
    def is_fused(self) -> bool:
        """Whether the first layer gives both the gate and what that multiplies."""
        return self.kind == "swiglu" and self.fusion > 0

    def check(self, has_third_layer: bool) -> None:
        require(
            has_third_layer == (self.kind == "swiglu" and not self.fusion),
            "the third layer is for swiglu that is not fused, which needs it",
        )
        require(self.limit is None or self.limit > 0, "`swiglu_limit` must be positive")

    def __call__(self, first: Bounded, third: Bounded | None, ctx: Context) -> Bounded:
        match self.kind:
            case "relu":
                return activated(lambda x: relu(x, ctx=ctx), first)
            case "gelu":
                return activated(lambda x: _either_gelu(x, ctx), first, GELU_MINIMA)
            case "silu":
                return activated(lambda x: swish(x, ctx=ctx), first, [SWISH_MINIMUM])
            case "identity":
                return first
        if third:
            return self._swiglu(first, third, ctx)
        half = first.value.shape[1] // 2
        gates = slice(0, None, 2) if self.fusion == 1 else slice(half)
        others = slice(1, None, 2) if self.fusion == 1 else slice(half, None)
        gate, linear = moved(first, lambda x: x[:, gates]), moved(first, lambda x: x[:, others])
        return self._swiglu(gate, linear, ctx)

    def _swiglu(self, gate: Bounded, linear: Bounded, ctx: Context) -> Bounded:
        limit = np.inf if self.limit is None else self.limit
        gate = activated(
            lambda x: swish(np.minimum(x, limit), alpha=self.alpha, ctx=ctx),
            gate,
            [SWISH_MINIMUM / (self.alpha or 1)],
        )
        linear = activated(lambda x: exactly(np.clip(x, -limit, limit) + self.beta), linear)
        gate, linear = stored(gate, ctx), stored(linear, ctx)
        error = gate.error * (np.abs(linear.value) + linear.error)
        error += linear.error * np.abs(gate.value)
        advisory = may_be_anything(open_mask(gate) | open_mask(linear))
        return Bounded(gate.value * linear.value, error, advisory=advisory)


def _either_gelu(x: Array, ctx: Context) -> Bounded:
    """The schema names no form of Gelu. ONNX Runtime uses tanh, and the bound covers erf too."""
    y = gelu(x, approximate="tanh", ctx=ctx)
    return replace(y, error=y.error + np.abs(gelu(x, ctx=ctx).value - y.value))


def mixture(
    x: Array,
    logits: Array,
    layers: Sequence[Layer],
    activation: Activation,
    k: int,
    normalize: bool,
    ctx: Context,
) -> Bounded:
    """Return the weighted sum of each token's k experts. Each layer's result may be stored.

    A weight is a softmax of the logits, and its relative error is Softmax's. That is doubled, since
    it may be divided by a sum of such weights. The weight, its product and each of the k partial
    sums may be stored too.
    """
    tokens, narrow = x.reshape(-1, x.shape[-1]), ctx.working_in(ctx.dtype)
    experts = logits.shape[1]
    require(len(logits) == len(tokens), "`router_probs` needs a row for each token")
    require(0 < k <= experts, f"`k` must be from 1 to {experts}")
    ranked = np.argsort(-logits, 1, stable=True)
    ordered = np.take_along_axis(logits, ranked, 1)
    weights = np.exp(ordered - ordered[:, :1])
    weights = weights[:, :k] / weights[:, : k if normalize else None].sum(1, keepdims=True)
    greatest = np.abs(finite(logits)).max(1, keepdims=True)
    softmax_error = 2 * ((8 + 4 * greatest) * ctx.u + 2 * experts * ctx.u_sum)
    relative = softmax_error + (k + 3) * narrow.u
    # If two experts' weights may be equal, either may be the last that is chosen.
    gap = ordered[:, k - 1 : k] - ordered[:, k : k + 1]
    is_open = np.zeros(tokens.shape, bool) | ~np.isfinite(weights).all(1, keepdims=True)
    is_open |= (gap <= softmax_error + 2 * narrow.u).any(1, keepdims=True)

    y, error = np.zeros((2, *tokens.shape))
    for expert in np.unique(ranked[:, :k]).tolist():
        rows, ranks = np.nonzero(ranked[:, :k] == expert)
        first, *third = (stored(each(expert, exactly(tokens[rows])), ctx) for each in layers[::2])
        hidden = stored(activation(first, third[0] if third else None, ctx), ctx)
        result, weight = stored(layers[1](expert, hidden), ctx), weights[rows, ranks, None]
        size = np.abs(finite(result.value)) + result.error
        y[rows] += weight * result.value
        error[rows] += weight * (result.error + relative[rows] * size) + narrow.floor * (1 + size)
        is_open[rows] |= open_mask(result) | open_mask(hidden).any(1, keepdims=True)
    # A kernel may run every expert, and multiply the results of those not chosen by 0. Among
    # weights that underflow it may choose any expert, even one whose result is not finite.
    may_be_nan = np.isinf(y) | (weights[:, -1:] < narrow.floor)
    advisory = may_be_anything(is_open) | may_be(may_be_nan, np.nan)
    mixed = Bounded(y, finite(error), advisory=advisory)
    return moved(mixed, lambda each: each.reshape(x.shape))
