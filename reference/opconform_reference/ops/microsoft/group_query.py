"""GroupQueryAttention, with its cache."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.openness import SETTLED, may_be_anything
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.inexact_attention import (
    attend_inexact,
    score_bias,
    scoring_of,
)
from opconform_reference.ops.microsoft.rotary import COSINES, INT64
from opconform_reference.ops.microsoft.stages import (
    TYPES,
    Shapes,
    also_open,
    exactly,
    moved,
    require_shape,
    stored,
)
from opconform_reference.ops.product.attending import Masks
from opconform_reference.ops.product.attention import addends
from opconform_reference.ops.product.heads import join_heads, split_heads
from opconform_reference.ops.product.rotary_embedding import rotary_embedding
from opconform_reference.ops.product.sums import fitting
from opconform_reference.ops.quantize.parameters import INT32, scalar, shape_of_operand

_PAST_KEY, _TOTAL, _COS = 3, 6, 7


def _sizes(shapes: Shapes, attrs: Attrs) -> tuple[int, int, int, int]:
    """Return the batch size, the new tokens, the head size and the rows of the past cache."""
    batch, tokens, hidden = shapes[0] or ()
    is_packed = len(shapes) > 1 and shapes[1] is None
    size = hidden // (attrs["num_heads"] + 2 * attrs["kv_num_heads"] * is_packed)
    past = shapes[_PAST_KEY] if len(shapes) > _PAST_KEY else None
    return batch, tokens, size, past[2] if past else 0


def _key_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    batch, tokens, size, _ = _sizes(shapes, attrs)
    return batch, tokens, attrs["kv_num_heads"] * size


def _cos_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    _, tokens, size, past = _sizes(shapes, attrs)
    return past + tokens, size // 2


def _bias_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    batch, tokens, _, past = _sizes(shapes, attrs)
    return batch, attrs["num_heads"], tokens, past + tokens


def _result_size(shapes: Shapes, attrs: Attrs) -> int:
    return math.prod(_bias_shape(shapes, attrs))


def _factors(fill_ctx: FillContext) -> ValueRange:
    _, tokens, size, past = _sizes(fill_ctx.shapes, fill_ctx.attrs)
    scale = max(abs(fill_ctx.attrs["scale"] or 1), 1)
    return fitting(fill_ctx.dtype, max(16 * size * scale, past + tokens))


def _total(fill_ctx: FillContext) -> ValueRange:
    """Generated lengths say that the past cache is full."""
    _, tokens, _, past = _sizes(fill_ctx.shapes, fill_ctx.attrs)
    return ValueRange(past + tokens, past + tokens, strict=True)


def _last_places(fill_ctx: FillContext) -> ValueRange:
    written = fill_ctx.inputs[_TOTAL]
    last = (_total(fill_ctx).high if written is None else written.item()) - 1
    return ValueRange(last, last, strict=True)


def _positions(fill_ctx: FillContext) -> ValueRange:
    count = max(fill_ctx.shape_of(_COS)[0] - fill_ctx.shape_of(0)[1] + 1, 1)
    return ValueRange(0, count - 1, strict=True, usual=(0, count))


def _ambiguity(inputs: Sequence[Any], attrs: Attrs) -> str | None:
    (batch, tokens, _), total = inputs[0].shape, inputs[_TOTAL].item()
    if batch > 1 and 1 < tokens < total:
        return "the schema lets only a batch of 1 add several tokens to a cache"
    past = inputs[_PAST_KEY]
    if past is not None and past.shape[2] < total < past.shape[2] + tokens:
        return "the schema has a past cache either be full, or have room for the new tokens"
    if total != inputs[_TOTAL - 1].max() + 1:
        return "the schema says that `total_sequence_length` is the longest sequence's"
    return None


@op(
    "GroupQueryAttention",
    {1: TYPES},
    domain=MICROSOFT,
    operands={
        "key": Operand(shape=_key_shape, optional=True),
        "value": Operand(shape=shape_of_operand(1), optional=True),
        "past_key": Operand(optional=True),
        "past_value": Operand(shape=shape_of_operand(_PAST_KEY), optional=True),
        "seqlens_k": Operand(
            INT32, shape=lambda shapes, attrs: (shapes[0] or ())[:1], value_range=_last_places
        ),
        "total_sequence_length": Operand(INT32, shape=scalar, value_range=_total),
        "cos_cache": Operand(shape=_cos_shape, value_range=COSINES),
        "sin_cache": Operand(shape=shape_of_operand(_COS), value_range=COSINES),
        "position_ids": Operand(
            INT64, shape=lambda shapes, attrs: (shapes[0] or ())[:2], value_range=_positions
        ),
        "attention_bias": Operand(shape=_bias_shape, value_range=addends),
        "head_sink": Operand(
            shape=lambda shapes, attrs: (attrs["num_heads"],), value_range=addends
        ),
    },
    value_range=_factors,
    max_outputs=3,
    ambiguity=_ambiguity,
    max_output_size=_result_size,
)
def group_query_attention(
    query: Array,
    key: Array | None,
    value: Array | None,
    past_key: Array | None,
    past_value: Array | None,
    seqlens_k: Array,
    total_sequence_length: Array,
    cos_cache: Array | None = None,
    sin_cache: Array | None = None,
    position_ids: Array | None = None,
    attention_bias: Array | None = None,
    head_sink: Array | None = None,
    *,
    causal: bool = True,
    do_rotary: bool = False,
    kv_num_heads: int,
    local_window_size: int = -1,
    num_heads: int,
    rotary_interleaved: bool = False,
    scale: float | None = None,
    smooth_softmax: Literal[-1, 0, 1] = -1,
    softcap: float = 0.0,
    ctx: Context,
) -> tuple[Bounded, Bounded, Bounded]:
    """Each sequence attends to its own valid keys alone, whatever the rest of its cache holds."""
    require(
        local_window_size == -1 or (local_window_size > 0 and causal),
        "`local_window_size` must be -1, or positive if attention is causal",
    )
    require(softcap >= 0, "`softcap` cannot be negative")
    q, k, v = map(exactly, _heads(query, key, value, num_heads, kv_num_heads))
    batch, _, tokens, size = q.value.shape
    require((past_key is None) == (past_value is None), "give both past caches or neither")
    capacity = past_key.shape[2] if past_key is not None and past_key.ndim == 4 else 0
    for name, past in (("past_key", past_key), ("past_value", past_value)):
        require_shape(past, name, batch, kv_num_heads, capacity, size)
    require_shape(head_sink, "head_sink", num_heads)
    lengths = _Lengths.of(seqlens_k, total_sequence_length, batch, tokens, capacity)
    if do_rotary:
        positions = lengths.positions(position_ids)
        q, k = (
            _rotated(x, cos_cache, sin_cache, positions, rotary_interleaved, ctx) for x in (q, k)
        )
    present_key, present_value = lengths.appended(past_key, k), lengths.appended(past_value, v)
    if attention_bias is not None:
        attention_bias = score_bias(attention_bias, batch, num_heads, tokens, lengths.total)
    sinks = np.zeros(num_heads) if head_sink is None and smooth_softmax == 1 else head_sink

    scoring = scoring_of(scale, size, softcap, ctx)
    y, error, advisory = np.zeros(q.value.shape), np.zeros(q.value.shape), SETTLED
    for index, (earlier, length) in enumerate(zip(lengths.earlier, lengths.valid, strict=True)):
        one = slice(index, index + 1)
        ends = earlier + np.arange(tokens) + 1 if causal else np.full(tokens, length)
        starts = np.maximum(ends - local_window_size, 0) * (local_window_size > 0)
        reached = slice(starts[0], length)
        part = [_part(q, one, slice(None))]
        part += [_part(each, one, reached) for each in (present_key, present_value)]
        if do_rotary:
            part[:2] = (stored(each, ctx) for each in part[:2])
        added = None if attention_bias is None else attention_bias[one, ..., reached]
        if starts[-1] > starts[0]:
            too_old = np.where(np.arange(length)[reached] < starts[:, None], -np.inf, 0.0)
            added = too_old if added is None else added + too_old
        seen = np.minimum(ends, length)[None] - starts[0]
        shape = (1, num_heads, tokens, length - starts[0])
        masks = Masks(seen, None if added is None else np.broadcast_to(added, shape))
        if sinks is not None:
            masks, part[1:] = _with_sinks(masks, sinks, shape), map(_with_zero_row, part[1:])
        result = attend_inexact(part[0], part[1], part[2], masks, scoring)
        y[one], error[one] = result.value, result.error
        advisory |= result.advisory.only(np.arange(batch).reshape(-1, 1, 1, 1) == index)
    is_padding = (np.arange(tokens) >= lengths.valid[:, None])[:, None, :, None]
    output = Bounded(y, error, advisory=advisory | may_be_anything(is_padding))
    is_unused = np.arange(present_key.value.shape[2]) >= lengths.valid[:, None]
    unused = may_be_anything(is_unused[:, None, :, None])
    return (
        moved(output, lambda each: join_heads(each, 3)),
        also_open(present_key, unused),
        also_open(present_value, unused),
    )


@dataclass(frozen=True)
class _Lengths:
    tokens: int  # that are new, with any padding
    total: int
    valid: Array  # for each sequence, how many keys it has after this step
    earlier: Array  # and how many it had before

    @staticmethod
    def of(last: Array, total_length: Array, batch: int, tokens: int, capacity: int) -> "_Lengths":
        require(batch and tokens, "there must be a sequence and a token")
        require(total_length.size == 1, "`total_sequence_length` must be one number")
        require(last.size == batch, f"`seqlens_k` needs {batch} elements")
        total, valid = int(total_length.item()), last.reshape(batch).astype(np.int64) + 1
        require(
            tokens <= total <= capacity + tokens,
            f"`total_sequence_length` must be from {tokens} to {capacity + tokens}",
        )
        # A first prompt starts every sequence, and pads the shorter ones on the right.
        earlier = np.zeros_like(valid) if tokens == total else valid - tokens
        require(
            np.all((valid > 0) & (valid <= total) & (earlier >= 0)),
            "each of `seqlens_k` must be a sequence's length, with its new tokens, less 1",
        )
        return _Lengths(tokens, total, valid, earlier)

    def positions(self, given: Array | None) -> Array:
        counted = self.earlier[:, None] + np.arange(self.tokens)
        require_shape(given, "position_ids", *counted.shape)
        if given is None:
            return counted
        # Of a first prompt's positions, the schema says that only the first is used.
        return np.asarray(counted + given[0, 0]) if self.tokens == self.total else given

    def appended(self, past: Array | None, new: Bounded) -> Bounded:
        """Return the present cache, which has the past one's length unless it must grow."""
        batch, heads, _, size = new.value.shape
        rows = max(self.total, 0 if past is None else past.shape[2])
        value, error = np.zeros((2, batch, heads, rows, size))
        for index, start in enumerate(self.earlier):
            if past is not None:
                value[index, :, :start] = past[index, :, :start]
            place = index, slice(None), slice(start, start + self.tokens)
            value[place], error[place] = new.value[index], new.error[index]
        return Bounded(value, error)


def _heads(
    query: Array, key: Array | None, value: Array | None, heads: int, kv_heads: int
) -> list[Array]:
    require(query.ndim == 3, "the query needs rank 3")
    require(
        min(heads, kv_heads) > 0 and heads % kv_heads == 0, "`kv_num_heads` must divide `num_heads`"
    )
    require((key is None) == (value is None), "give both the key and the value, or neither")
    if key is None or value is None:
        packed = split_heads(query, heads + 2 * kv_heads, "num_heads")
        return np.split(packed, [heads, heads + kv_heads], 1)
    q = split_heads(query, heads, "num_heads")
    for name, each in (("key", key), ("value", value)):
        require_shape(each, name, *query.shape[:2], kv_heads * q.shape[3])
    return [q, *(split_heads(each, kv_heads, "kv_num_heads") for each in (key, value))]


def _rotated(
    x: Bounded, cos: Array | None, sin: Array | None, at: Array, interleaved: bool, ctx: Context
) -> Bounded:
    require(cos is not None and sin is not None, "`do_rotary` needs `cos_cache` and `sin_cache`")
    assert cos is not None and sin is not None
    require(cos.ndim == 2 and cos.shape[1], "the caches need rank 2, and a column")
    turned = 2 * cos.shape[1]
    return rotary_embedding(
        x.value, cos, sin, at, interleaved=interleaved, rotary_embedding_dim=turned, ctx=ctx
    )


def _part(x: Bounded, sequences: slice, rows: slice) -> Bounded:
    return moved(x, lambda each: each[sequences, :, rows])


def _with_zero_row(x: Bounded) -> Bounded:
    return moved(x, lambda each: np.pad(each, [(0, 0), (0, 0), (1, 0), (0, 0)]))


def _with_sinks(masks: Masks, sinks: Array, shape: Shape) -> Masks:
    """A sink is a first key that every query sees, whose score is given and whose value is 0."""
    column = np.broadcast_to(sinks[:, None, None], (*shape[:3], 1))
    added = np.broadcast_to(0.0, shape) if masks.added is None else masks.added
    return replace(masks, seen=masks.seen + 1, added=np.concatenate([column, added], 3))
