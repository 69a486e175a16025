"""LinearAttention: its operands and heads. recurrence.py has its arithmetic."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, DType, Shape
from opconform_reference.core.op import Attrs, Function
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.llm import op, recurrence
from opconform_reference.ops.product.heads import split_heads
from opconform_reference.ops.product.sums import fitting

Rule = Literal["linear", "gated", "delta", "gated_delta"]
Shapes = Sequence[Shape | None]

_TYPES = (FLOATS | BF16) - {DType.FLOAT64}


def _state_heads(attrs: Attrs) -> int:
    return int(attrs.get("v_num_heads") or attrs["kv_num_heads"])


def _state_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    (batch, _, keys), (_, _, values), heads = shapes[1] or (), shapes[2] or (), _state_heads(attrs)
    return batch, heads, keys // attrs["kv_num_heads"], values // heads


def _for_each_head(shapes: Shapes, attrs: Attrs) -> Shape:
    return *(shapes[0] or ())[:2], _state_heads(attrs)


def _factors(fill_ctx: FillContext) -> ValueRange:
    return fitting(fill_ctx.dtype, math.prod(fill_ctx.shape_of(0)[1:]), factors=3)


def _of_length_one(keys: Array, fill_ctx: FillContext) -> Array:
    """Shorten the keys of a delta rule, as models do. Longer ones make the state blow up."""
    if "delta" not in fill_ctx.attrs["update_rule"]:
        return keys
    heads = keys.reshape(*keys.shape[:2], fill_ctx.attrs["kv_num_heads"], -1)
    lengths = np.fmax(np.linalg.norm(heads, axis=-1, keepdims=True), 1)
    return np.asarray(heads / np.where(np.isinf(lengths), 1, lengths)).reshape(keys.shape)


_OPERANDS = {
    "key": Operand(adjust=_of_length_one),
    "past_state": Operand(_TYPES, shape=_state_shape, value_range=_factors),
    "decay": Operand(shape=_for_each_head, value_range=ValueRange(-30, 0, usual=(-0.25, 0))),
    "beta": Operand(shape=_for_each_head, value_range=ValueRange(0, 1)),
}


def _version(since: int, max_outputs: int) -> Callable[[Function], Function]:
    return op(
        "LinearAttention",
        {since: _TYPES},
        operands=_OPERANDS,
        value_range=_factors,
        outputs=2,
        max_outputs=max_outputs,
        max_output_size=lambda shapes, attrs: math.prod(_state_shape(shapes, attrs)),
    )


@_version(29, max_outputs=3)
def linear_attention(
    query: Array,
    key: Array,
    value: Array,
    past_state: Array | None = None,
    decay: Array | None = None,
    beta: Array | None = None,
    *,
    q_num_heads: int,
    kv_num_heads: int,
    v_num_heads: int = 0,
    update_rule: Rule = "gated_delta",
    scale: float = 0.0,
    chunk_size: int = 64,
    ctx: Context,
) -> tuple[Bounded, ...]:
    for name, given, word in (("decay", decay, "gated"), ("beta", beta, "delta")):
        needs = word in update_rule
        require(
            needs == (given is not None), f"{update_rule} takes {'a' if needs else 'no'} {name}"
        )
    tokens = _by_head(query, key, value, decay, beta, q_num_heads, kv_num_heads, v_num_heads)
    length, batch, heads, readers, key_size = tokens.queries.shape
    tokens = tokens._replace(queries=tokens.queries * (scale or 1 / math.sqrt(key_size)))
    shape = batch, heads, key_size, tokens.values.shape[-1]
    state = np.zeros(shape) if past_state is None else past_state
    require(state.shape == shape, f"the past state must have shape {list(shape)}")
    is_wild = _has_specials(tokens, state)
    y, y_error = np.empty((2, batch, length, heads, readers, shape[-1]))
    states, states_error = np.empty((2, batch, length if ctx.outputs > 2 else 0, *shape[1:]))
    state_error = np.zeros(shape)
    for time, step in enumerate(recurrence.run(tokens, state, ctx)):
        y[:, time], y_error[:, time], state = step.output, step.output_error, step.state
        is_wild |= np.abs(state).max((-2, -1), keepdims=True) > ctx.largest
        if ctx.outputs > 2:
            states[:, time], states_error[:, time] = state, step.state_error.of_state()
        if time == length - 1:
            state_error = step.state_error.of_state()
    packed = batch, length, heads * readers * shape[-1]
    wild_outputs = np.broadcast_to(is_wild[:, None], y.shape).reshape(packed)
    state_dtype = ctx.dtype if past_state is None else ctx.dtype_at(3)
    outputs = (
        _bounded(y.reshape(packed), y_error.reshape(packed), ctx.dtype, wild_outputs),
        _bounded(state, state_error, state_dtype, is_wild),
        _bounded(states, states_error, state_dtype, is_wild[:, None]),
    )
    return outputs[: max(ctx.outputs, 2)]


def _by_head(
    query: Array,
    key: Array,
    value: Array,
    decay: Array | None,
    beta: Array | None,
    q_heads: int,
    kv_heads: int,
    v_heads: int,
) -> recurrence.Tokens:
    """Check the operands, and return them for each token, sequence and head of the state."""
    given = [each for each in (query, key, value, decay, beta) if each is not None]
    alike = all(each.ndim == 3 and each.shape[:2] == query.shape[:2] for each in given)
    require(alike, "the sequences must all have shape [B, T, ...], with one B and one T")
    require(v_heads >= 0, "`v_num_heads` can't be negative")
    require(
        not v_heads or q_heads == kv_heads,
        "with `v_num_heads`, `q_num_heads` must equal `kv_num_heads`",
    )
    heads = v_heads or kv_heads
    q, k, v = (
        np.moveaxis(split_heads(*each), 2, 0)
        for each in (
            (query, q_heads, "q_num_heads"),
            (key, kv_heads, "kv_num_heads"),
            (value, heads, "v_num_heads"),
        )
    )
    require(
        q_heads % kv_heads == heads % kv_heads == 0,
        "`kv_num_heads` must divide `q_num_heads` and `v_num_heads`",
    )
    key_size, lead = k.shape[-1], v.shape[:3]
    require(q.shape[-1] == key_size, "a query and a key must have one size")
    require(key_size and v.shape[-1], "the heads can't be empty")
    q = q.reshape(*k.shape[:3], q_heads // kv_heads, key_size)
    q, k = (each.repeat(heads // kv_heads, 2) for each in (q, k))
    if decay is not None:
        require(
            decay.shape[2] in (heads, heads * key_size),
            f"the decay's last size must be {heads} or {heads * key_size}",
        )
        decay = decay.swapaxes(0, 1).reshape(*lead, decay.shape[2] // heads)
    if beta is not None:
        require(beta.shape[2] in (heads, 1), f"beta's last size must be 1 or {heads}")
        beta = beta.swapaxes(0, 1)[..., None]
    return recurrence.Tokens(q, k, v, decay, beta)


def _has_specials(tokens: recurrence.Tokens, state: Array) -> Array:
    """Return which heads get a NaN or an infinity.

    A decay of -inf only clears the state, but a chunked kernel subtracts running sums of decays.
    """
    found = ~np.isfinite(state).all((-2, -1))
    factors = None if tokens.decay is None else np.exp(tokens.decay)
    for each in (tokens.keys, tokens.values, tokens.decay, factors, tokens.beta):
        if each is not None:
            found |= ~np.isfinite(each).all((0, -1))
    return np.asarray(found)[..., None, None]


def _bounded(y: Array, error: Array, dtype: DType, is_wild: Array) -> Bounded:
    """A chunked kernel's mask spreads a NaN through its head, even to earlier tokens."""
    advisory = may_not_be_finite(is_wild | ~np.isfinite(y))
    return Bounded(y, np.where(np.isnan(error), np.inf, error), dtype, advisory=advisory)


@_version(27, max_outputs=2)
def linear_attention_without_value_heads(
    query: Array,
    key: Array,
    value: Array,
    past_state: Array | None = None,
    decay: Array | None = None,
    beta: Array | None = None,
    *,
    q_num_heads: int,
    kv_num_heads: int,
    update_rule: Rule = "gated_delta",
    scale: float = 0.0,
    chunk_size: int = 64,
    ctx: Context,
) -> tuple[Bounded, ...]:
    return linear_attention(
        *(query, key, value, past_state, decay, beta),
        q_num_heads=q_num_heads,
        kv_num_heads=kv_num_heads,
        update_rule=update_rule,
        scale=scale,
        ctx=ctx,
    )[:2]
