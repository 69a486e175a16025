"""MultiHeadAttention, and Attention, which first projects its input to Q, K and V."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform_reference.core.alternatives import or_else
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.openness import may_be_anything, may_lie_between
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import broadcast_to, require
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.inexact_attention import (
    attend_inexact,
    score_bias,
    scoring_of,
)
from opconform_reference.ops.microsoft.stages import (
    TYPES,
    Shapes,
    added,
    also_open,
    exactly,
    moved,
    open_mask,
    require_shape,
    stored,
)
from opconform_reference.ops.product.attending import Masks
from opconform_reference.ops.product.attention import addends
from opconform_reference.ops.product.heads import join_heads, split_heads
from opconform_reference.ops.product.sums import fitting, sum_of_products
from opconform_reference.ops.quantize.parameters import INT32, shape_of_operand


def _factors(fill_ctx: FillContext) -> ValueRange:
    scale = max(abs(fill_ctx.attrs["scale"] or 1), 1)
    return fitting(fill_ctx.dtype, 16 * fill_ctx.shape_of(0)[-1] * scale)


def _projected_factors(fill_ctx: FillContext) -> ValueRange:
    """A score is a sum of products of two projections, each of which is such a sum too."""
    rows, columns = fill_ctx.shape_of(1)
    high = max(fitting(fill_ctx.dtype, 4 * columns * (rows + 1) ** 2, factors=4).high, 1)
    return ValueRange(-high, high)


def _bias_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    query, value = shapes[0] or (), shapes[2] or ()
    hidden = attrs["num_heads"] * query[-1] if len(query) == 5 else query[-1]
    return (2 * hidden + (value[-1] if len(value) == 3 else hidden),)


def _score_count(shapes: Shapes, attrs: Attrs) -> int:
    """Return the number of scores, if no operand has a longer axis than that of the keys."""
    longest = max(max(shape, default=1) for shape in shapes if shape and len(shape) > 2)
    return int(math.prod((shapes[0] or ())[:2]) * attrs["num_heads"] * longest)


def _projected_size(shapes: Shapes, attrs: Attrs) -> int:
    projected = math.prod((shapes[0] or ())[:2]) * (shapes[1] or ())[1]
    return max(projected, _score_count(shapes, attrs))


def _ambiguity(inputs: Sequence[Any], attrs: Attrs) -> str | None:
    query, (key, _, _, mask, _, past) = inputs[0], (*inputs, *[None] * 6)[1:7]
    keys = query.shape[1] if key is None else key.shape[2 if key.ndim == 4 else 1]
    if attrs["unidirectional"] and keys != query.shape[1]:
        return "the schema does not say which keys of another sequence come before a query"
    return _broadcast_mask(mask, query, keys, past)


def _projected_ambiguity(inputs: Sequence[Any], attrs: Attrs) -> str | None:
    x, (mask, past) = inputs[0], (*inputs, *[None] * 3)[3:5]
    return _broadcast_mask(mask, x, x.shape[1], past)


def _broadcast_mask(mask: Array | None, query: Array, keys: int, past: Array | None) -> str | None:
    if mask is None or mask.ndim < 2:
        return None
    whole = *query.shape[: mask.ndim - 1], keys + (0 if past is None else past.shape[-2])
    return None if mask.shape == whole else "the schema does not say that a mask may broadcast"


_MASK = Operand(INT32, value_range=ValueRange(0, 1, usual=(0, 2)))


@op(
    "MultiHeadAttention",
    {1: TYPES},
    domain=MICROSOFT,
    operands={
        "key": Operand(shape=shape_of_operand(0)),
        "value": Operand(shape=shape_of_operand(1)),
        "bias": Operand(shape=_bias_shape),
        "key_padding_mask": _MASK,
        "attention_bias": Operand(value_range=addends),
        "past_value": Operand(shape=shape_of_operand(6)),
    },
    value_range=_factors,
    max_outputs=3,
    ambiguity=_ambiguity,
    max_output_size=_score_count,
)
def multi_head_attention(
    query: Array,
    key: Array | None = None,
    value: Array | None = None,
    bias: Array | None = None,
    key_padding_mask: Array | None = None,
    attention_bias: Array | None = None,
    past_key: Array | None = None,
    past_value: Array | None = None,
    *,
    mask_filter_value: float = -10000.0,
    num_heads: int,
    scale: float | None = None,
    unidirectional: bool = False,
    ctx: Context,
) -> tuple[Bounded, Bounded, Bounded]:
    """Keys and values of rank 4 come from a cache, and so have their bias already."""
    heads = _unpacked(query, key, value, num_heads)
    parts = list(map(exactly, heads))
    if bias is not None:
        widths = [num_heads * each.shape[3] for each in heads]
        require_shape(bias, "bias", sum(widths))
        shares = np.split(bias, np.cumsum(widths[:2]))
        for index in range(1 if key is not None and key.ndim == 4 else 3):
            share = shares[index].reshape(num_heads, 1, -1)
            parts[index] = added((heads[index], share), ctx)
    require((past_key is None) == (past_value is None), "give both past caches or neither")
    layer = _Layer(key_padding_mask, attention_bias, mask_filter_value, scale, unidirectional, ctx)
    return layer.attend(parts, past_key, past_value, is_computed=bias is not None)


def _unpacked(query: Array, key: Array | None, value: Array | None, heads: int) -> list[Array]:
    """Return Q, K and V as [batch, head, token, size], from any of the forms that they may have."""

    def apart(packed: Array, count: int) -> list[Array]:
        fits = packed.ndim == 5 and packed.shape[2:4] == (heads, count) and value is None
        require(fits, f"a packed input needs the shape [batch, token, {heads}, {count}, size]")
        return list(packed.transpose(3, 0, 2, 1, 4))

    if key is None:
        return apart(query, 3)
    require(query.ndim == 3, "with a key, the query needs rank 3")
    q = split_heads(query, heads, "num_heads")
    if value is None:
        return [q, *apart(key, 2)]
    require(key.ndim == value.ndim, "the key and the value need the same rank")
    return [q, *(split_heads(each, heads, "num_heads") for each in (key, value))]


@op(
    "com.microsoft.Attention",
    {1: TYPES},
    domain=MICROSOFT,
    operands={
        "weights": Operand(
            shape=lambda shapes, attrs: (
                (shapes[0] or ())[-1],
                sum(attrs["qkv_hidden_sizes"] or 3 * (shapes[0] or ())[-1:]),
            )
        ),
        "bias": Operand(shape=lambda shapes, attrs: (shapes[1] or ())[-1:]),
        "mask_index": _MASK,
        "attention_bias": Operand(value_range=addends),
    },
    value_range=_projected_factors,
    max_outputs=2,
    ambiguity=_projected_ambiguity,
    max_output_size=_projected_size,
)
def projected_attention(
    x: Array,
    weights: Array,
    bias: Array | None = None,
    mask_index: Array | None = None,
    past: Array | None = None,
    attention_bias: Array | None = None,
    *,
    mask_filter_value: float = -10000.0,
    num_heads: int,
    qkv_hidden_sizes: Ints | None = None,
    scale: float | None = None,
    unidirectional: bool = False,
    ctx: Context,
) -> tuple[Bounded, ...]:
    require(x.ndim == 3 and weights.ndim == 2, "the input needs rank 3, and the weights rank 2")
    require(len(weights) == x.shape[2], "the weights need a row for each column of the input")
    require_shape(bias, "bias", weights.shape[1])
    widths = qkv_hidden_sizes or (weights.shape[1] // 3,) * 3
    require(
        len(widths) == 3 and min(widths) > 0 and sum(widths) == weights.shape[1],
        "the weights' columns must be those of Q, K and V",
    )
    require(past is None or past.shape[:1] == (2,), "`past` must hold keys and values")
    require(
        widths[1] == widths[2] or (past is None and ctx.outputs == 1),
        "a cache needs keys and values of one size",
    )
    projected = sum_of_products(np.matmul, (x, weights), len(weights), ctx, bias)

    def heads_of(start: int, width: int) -> Bounded:
        columns = slice(start, start + width)
        return moved(projected, lambda y: split_heads(y[..., columns], num_heads, "num_heads"))

    parts = list(map(heads_of, (0, widths[0], widths[0] + widths[1]), widths))
    layer = _Layer(mask_index, attention_bias, mask_filter_value, scale, unidirectional, ctx)
    past_key, past_value = (None, None) if past is None else past
    y, k, v = layer.attend(parts, past_key, past_value, is_computed=True)
    return (y,) if ctx.outputs == 1 else (y, _joined((k, v), np.stack))


def _joined(parts: Sequence[Bounded], join: Any) -> Bounded:
    value, error = join([x.value for x in parts]), join([x.error for x in parts])
    return Bounded(value, error, advisory=may_be_anything(join(list(map(open_mask, parts)))))


@dataclass(frozen=True)
class _Layer:
    """What both ops do once they have Q, K and V."""

    mask: Array | None
    attention_bias: Array | None
    mask_filter_value: float
    scale: float | None
    unidirectional: bool
    ctx: Context

    def attend(
        self,
        parts: Sequence[Bounded],
        past_key: Array | None,
        past_value: Array | None,
        is_computed: bool,
    ) -> tuple[Bounded, Bounded, Bounded]:
        """Return Y and the present keys and values. Computed parts may be stored on the way."""
        q, k, v = parts
        batch, heads, queries, size = q.value.shape
        require(k.value.shape[:3] == v.value.shape[:3], "K and V differ in batch size or length")
        require((len(k.value), k.value.shape[3]) == (batch, size), "Q and K differ in a size")
        earlier = past_key.shape[2] if past_key is not None and past_key.ndim == 4 else 0
        k, v = _after(past_key, earlier, k), _after(past_value, earlier, v)
        keys = k.value.shape[2]
        require(keys, "there must be a key")
        inputs = [stored(each, self.ctx) if is_computed else each for each in (q, k, v)]
        is_kept = self._kept(batch, queries, keys)
        addend = None if is_kept is None else np.where(is_kept, 0.0, self.mask_filter_value)
        if self.attention_bias is not None:
            bias = score_bias(self.attention_bias, batch, heads, queries, keys)
            addend = bias if addend is None else bias + addend
        if addend is not None:
            addend = np.broadcast_to(addend, (batch, heads, queries, keys))

        def seeing(first: int) -> Bounded:
            seen = np.clip(first + np.arange(queries), 0, keys)
            masks = Masks(np.broadcast_to(seen, (batch, queries)), addend)
            scoring = scoring_of(self.scale, size, 0.0, self.ctx)
            y = attend_inexact(inputs[0], inputs[1], inputs[2], masks, scoring)
            if is_kept is None:
                return y
            # A query whose keys are all padding may weigh them in any way, or give zeros.
            is_blind = ~(is_kept & (np.arange(keys) < seen[:, None])).any(3, keepdims=True)
            greatest = np.abs(finite(v.value)).max(2, keepdims=True) + y.error
            return also_open(y, may_lie_between(is_blind, -greatest, greatest))

        y = seeing(earlier + 1 if self.unidirectional else keys)
        if self.unidirectional and earlier + queries != keys:
            y = or_else(y, seeing(keys - queries + 1))  # the diagonal may end at the last key
        return moved(y, lambda each: join_heads(each, 3)), k, v

    def _kept(self, batch: int, queries: int, keys: int) -> Array | None:
        """Return which keys are not padding, as [batch, 1, query, key]."""
        mask, places = self.mask, np.arange(keys)
        if mask is None:
            return None
        if mask.ndim == 1:
            require(len(mask) in (batch, 2 * batch), "a mask of rank 1 holds ends, and then starts")
            ends, starts = mask[:batch, None], mask[batch:, None] if len(mask) > batch else 0
            is_kept = ((places < ends) & (places >= starts))[:, None]
        else:
            require(mask.ndim in (2, 3), f"the mask cannot have rank {mask.ndim}")
            is_kept = (mask[:, None] if mask.ndim == 2 else mask) > 0
        return broadcast_to(is_kept, (batch, queries, keys))[:, None]


def _after(past: Array | None, earlier: int, new: Bounded) -> Bounded:
    if past is None:
        return new
    batch, heads, _, size = new.value.shape
    require_shape(past, "past", batch, heads, earlier, size)
    return _joined((exactly(past), new), lambda arrays: np.concatenate(arrays, 2))
