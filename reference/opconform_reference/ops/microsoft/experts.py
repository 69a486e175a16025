"""What MoE and QMoE share: routing each token to its experts, and the bound of their mixture."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.gated import GELU_MINIMA, SWISH_MINIMUM, gelu, swish
from opconform_reference.ops.activation.rectifiers import relu
from opconform_reference.ops.microsoft.stages import activated, exactly, moved, open_mask, stored

ActivationType = Literal["relu", "gelu", "silu", "swiglu", "identity"]
Layer = Callable[[int, Bounded], Bounded]  # takes an expert and its tokens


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
            "give `fc3_experts_weights` if, and only if, the activation is swiglu and is not fused",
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


class _Routing(NamedTuple):
    """Each token's experts, from the greatest logit to the least. Arrays are [token, rank]."""

    experts: Array
    weights: Array  # which are 0 after the first k
    is_faint: Array  # whether the weight underflows
    error: Array  # the relative error of a token's weights
    is_open: Array  # whether a token's weights, or its choice of experts, are unsettled


def _routed(logits: Array, k: int, normalize: bool, ctx: Context) -> _Routing:
    """A weight has Softmax's error. That is doubled, since it may be divided by a sum of them."""
    narrow, experts = ctx.working_in(ctx.dtype), np.argsort(-logits, 1, stable=True)
    ordered = np.take_along_axis(logits, experts, 1)
    weights = np.exp(ordered - ordered[:, :1])
    weights /= weights.sum(1, keepdims=True)
    is_faint = weights < narrow.floor
    weights[:, k:] = 0
    if normalize:
        weights /= weights.sum(1, keepdims=True)
    # A logit that masks an expert, such as -1e9, adds no error to the weights of the others.
    greatest = np.where(is_faint, 0, np.abs(finite(ordered))).max(1, keepdims=True)
    error = 2 * ((8 + 4 * greatest) * ctx.u + 2 * logits.shape[1] * ctx.u_sum)
    # If two experts' weights may be equal, either may be the last that is chosen.
    gap = ordered[:, k - 1 : k] - ordered[:, k : k + 1]
    is_tie = (gap <= error + 2 * narrow.u) & ~is_faint[:, k - 1 : k]
    is_open = is_tie.any(1, keepdims=True) | np.isnan(weights[:, :1])
    return _Routing(experts, weights, is_faint, error, is_open)


def mixture(
    x: Array,
    logits: Array,
    layers: Sequence[Layer],
    activation: Activation,
    k: int,
    normalize: bool,
    ctx: Context,
) -> Bounded:
    """Return the weighted sum of each token's k experts.

    Each layer's result may be stored. So may a weight, its product and each of the k partial sums.
    """
    tokens, narrow = x.reshape(-1, x.shape[-1]), ctx.working_in(ctx.dtype)
    require(len(logits) == len(tokens), "`router_probs` needs a row for each token")
    require(0 < k <= logits.shape[1], f"`k` must be from 1 to {logits.shape[1]}")
    routing = _routed(logits, k, normalize, ctx)
    relative = routing.error + (k + 3) * narrow.u
    # Weights that underflow are equal, so a kernel that needs one of them may choose any.
    may_run = (np.arange(logits.shape[1]) < k) | routing.is_faint[:, k - 1 : k]

    y, without_faint, error = np.zeros((3, *tokens.shape))
    is_open, is_spoiled = np.zeros((2, *tokens.shape), bool)
    for expert in np.unique(routing.experts[may_run]).tolist():
        rows, ranks = np.nonzero((routing.experts == expert) & may_run)
        first, *third = (stored(each(expert, exactly(tokens[rows])), ctx) for each in layers[::2])
        hidden = stored(activation(first, third[0] if third else None, ctx), ctx)
        result = stored(layers[1](expert, hidden), ctx)
        weight, is_faint = routing.weights[rows, ranks, None], routing.is_faint[rows, ranks, None]
        size = np.abs(finite(result.value)) + result.error
        y[rows] += np.where(ranks[:, None] < k, weight * result.value, 0)
        without_faint[rows] += np.where(is_faint, 0, weight * result.value)
        error[rows] += weight * (result.error + relative[rows] * size) + narrow.floor * (1 + size)
        is_open[rows] |= open_mask(result) | open_mask(hidden).any(1, keepdims=True)
        is_spoiled[rows] |= is_faint & ~np.isfinite(result.value)
    advisory = (
        may_be_anything(is_open | routing.is_open)
        # A compensated sum turns an infinity into NaN. ONNX Runtime adds its threads' shares so.
        | may_be(np.isinf(y), np.nan)
        # A kernel may skip an expert whose weight underflows, or multiply its result by that.
        | may_be(is_spoiled, without_faint, error=error)
        | may_not_be_finite(is_spoiled)
    )
    return moved(Bounded(y, finite(error), advisory=advisory), lambda each: each.reshape(x.shape))
