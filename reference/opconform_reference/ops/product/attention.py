"""Attention: its operands, caches and masks. The arithmetic is in `attending`."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from opconform_reference.core.alternatives import or_else
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, FLOATS, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import broadcast_to, require
from opconform_reference.ops.product import op
from opconform_reference.ops.product.attending import Masks, Scoring, attend
from opconform_reference.ops.product.heads import join_heads, split_heads, split_shape
from opconform_reference.ops.product.sums import fitting

TYPES = FLOATS | BF16
Shapes = Sequence[Shape | None]


def _kv_shape(shapes: Shapes, attrs: Attrs, index: int) -> Shape:
    return split_shape(shapes[index] if index < len(shapes) else None, attrs["kv_num_heads"])


def key_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    """Return the default shape of K, which has as many keys as Q has queries."""
    batch, heads, tokens, size = split_shape(shapes[0], attrs["q_num_heads"])
    heads = attrs["kv_num_heads"] or heads
    return (
        (batch, tokens, heads * size) if len(shapes[0] or ()) == 3 else (batch, heads, tokens, size)
    )


def mask_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    return split_shape(shapes[0], attrs["q_num_heads"])[2], _kv_shape(shapes, attrs, 1)[2]


def result_size(shapes: Shapes, attrs: Attrs) -> int:
    """Return the number of elements in the scores or in Y, whichever is greater."""
    queries = math.prod(split_shape(shapes[0], attrs["q_num_heads"])[:3])
    return queries * max(_key_count(shapes, attrs), _kv_shape(shapes, attrs, 2)[3])


def _key_count(shapes: Shapes, attrs: Attrs) -> int:
    return sum(_kv_shape(shapes, attrs, index)[2] for index in (1, 4))


def factors(fill_ctx: FillContext) -> ValueRange:
    """Return the range for Q and K that keeps the scores within a quarter of the dtype's range."""
    size = split_shape(fill_ctx.shapes[0], fill_ctx.attrs["q_num_heads"])[3]
    return fitting(fill_ctx.dtype, 4 * size * max(abs(fill_ctx.attrs["scale"] or 1), 1))


def addends(fill_ctx: FillContext) -> ValueRange:
    """Return the range for a mask, which takes another quarter of the dtype's range."""
    low, high = fill_ctx.dtype.limits
    return ValueRange(low / 4, high / 4) if fill_ctx.dtype in TYPES else ValueRange()


def summable(fill_ctx: FillContext) -> ValueRange:
    """Return the range for V. A kernel may add up the values before it divides, in Q's dtype."""
    keys = _key_count(fill_ctx.shapes, fill_ctx.attrs)
    high = min(dtype.limits[1] for dtype in (fill_ctx.dtype, fill_ctx.dtype_at(0))) / (keys + 1)
    return ValueRange(-high, high)


def lengths(fill_ctx: FillContext) -> ValueRange:
    keys = _kv_shape(fill_ctx.shapes, fill_ctx.attrs, 1)[2]
    longest = min((keys, *fill_ctx.shape_of(3)[-1:]))
    return ValueRange(0, longest, strict=True, usual=(min(1, longest), longest + 1))


def _ambiguity(inputs: Sequence[Any], attrs: Attrs) -> str | None:
    if inputs[2].dtype != inputs[0].dtype:
        return "ONNX lets V have its own dtype, but its function body needs V to have Q's"
    if not any(keys.shape[-2] for keys in (inputs[1], *inputs[4:5]) if keys is not None):
        return "ONNX does not say what attending to an empty sequence gives"
    if (attrs["scale"] or 0) < 0 or attrs["softcap"] < 0:
        return "ONNX does not say what a negative `scale` or `softcap` means"
    if any(mask is not None and mask.dtype.kind in "iu" for mask in inputs[3:4]):
        return "ONNX allows a mask of integers, and does not say what it means"
    return None


_attention_op = functools.partial(
    op,
    "Attention",
    operands={
        "k": Operand(shape=key_shape),
        "v": Operand(TYPES, shape=lambda shapes, attrs: shapes[1] or (), value_range=summable),
        "attn_mask": Operand(CLASSIC | BF16, shape=mask_shape, value_range=addends),
        "past_key": Operand(shape=lambda shapes, attrs: _kv_shape(shapes, attrs, 1)),
        "past_value": Operand(
            like="v",
            shape=lambda shapes, attrs: (
                _kv_shape(shapes, attrs, 4)[:3] + _kv_shape(shapes, attrs, 2)[3:]
            ),
            value_range=summable,
        ),
        "nonpad_kv_seqlen": Operand(
            frozenset({DType.INT64}),
            since=24,
            shape=lambda shapes, attrs: (shapes[0] or ())[:1],
            value_range=lengths,
        ),
    },
    value_range=factors,
    max_outputs=4,
    ambiguity=_ambiguity,
    max_output_size=result_size,
)


@_attention_op({23: TYPES, 24: TYPES})
def attention(
    q: Array,
    k: Array,
    v: Array,
    attn_mask: Array | None = None,
    past_key: Array | None = None,
    past_value: Array | None = None,
    nonpad_kv_seqlen: Array | None = None,
    *,
    is_causal: bool = False,
    kv_num_heads: int | None = None,
    q_num_heads: int | None = None,
    qk_matmul_output_mode: Literal[0, 1, 2, 3] = 0,
    scale: float | None = None,
    softcap: float = 0.0,
    softmax_precision: DType | None = None,
    ctx: Context,
) -> tuple[Bounded | Expected, ...]:
    return windowed_attention(
        q,
        k,
        v,
        attn_mask,
        past_key,
        past_value,
        nonpad_kv_seqlen,
        is_causal=is_causal,
        kv_num_heads=kv_num_heads,
        q_num_heads=q_num_heads,
        qk_matmul_output_mode=qk_matmul_output_mode,
        scale=scale,
        softcap=softcap,
        softmax_precision=softmax_precision,
        ctx=ctx,
    )


@_attention_op({25: TYPES})
def windowed_attention(
    q: Array,
    k: Array,
    v: Array,
    attn_mask: Array | None = None,
    past_key: Array | None = None,
    past_value: Array | None = None,
    nonpad_kv_seqlen: Array | None = None,
    *,
    is_causal: bool = False,
    kv_num_heads: int | None = None,
    q_num_heads: int | None = None,
    qk_matmul_output_mode: Literal[0, 1, 2, 3] = 0,
    scale: float | None = None,
    softcap: float = 0.0,
    softmax_precision: DType | None = None,
    left_window_size: int = -1,
    right_window_size: int = -1,
    ctx: Context,
) -> tuple[Bounded | Expected, ...]:
    rank = q.ndim
    require(k.ndim == v.ndim == rank, "Q, K and V need the same rank")
    require(
        softmax_precision in (None, *TYPES), "`softmax_precision` must be a type that Q may have"
    )
    q = split_heads(q, q_num_heads, "q_num_heads")
    k, v = (split_heads(each, kv_num_heads, "kv_num_heads") for each in (k, v))
    batch, heads, queries, size = q.shape
    require(k.shape[:3] == v.shape[:3], "K and V differ in batch size, heads or length")
    require((len(k), k.shape[3]) == (batch, size), "Q and K differ in batch size or head size")
    require(
        math.gcd(heads, k.shape[1]) == k.shape[1], "Q's number of heads must be a multiple of K's"
    )

    # How many keys each sequence has, and how many of them come before its first query.
    earlier = np.zeros(batch, np.int64)
    require((past_key is None) == (past_value is None), "give both past caches or neither")
    if past_key is not None and past_value is not None:
        require(nonpad_kv_seqlen is None, "give past caches or `nonpad_kv_seqlen`, not both")
        k, v = _appended(past_key, k), _appended(past_value, v)
        require(k.shape[2] == v.shape[2], "the past caches differ in length")
        earlier += past_key.shape[2]
    keys = k.shape[2]
    key_counts = np.full(batch, keys)
    if nonpad_kv_seqlen is not None:
        require(nonpad_kv_seqlen.shape == (batch,), f"`nonpad_kv_seqlen` needs the shape [{batch}]")
        key_counts, earlier = nonpad_kv_seqlen, nonpad_kv_seqlen - queries
        require(
            np.all((key_counts >= 0) & (key_counts <= keys)),
            f"`nonpad_kv_seqlen` must be from 0 to {keys}",
        )
    seen = np.broadcast_to(key_counts[:, None], (batch, queries))
    require(min(left_window_size, right_window_size) >= -1, "a window's size is below -1")
    positions, widest = earlier[:, None] + np.arange(queries), keys + queries
    if is_causal or right_window_size >= 0:
        seen = np.minimum(
            seen, positions + (0 if is_causal else min(right_window_size, widest)) + 1
        )
    skipped = positions - min(left_window_size, widest) if left_window_size >= 0 else None

    scale = 1 / math.sqrt(max(size, 1)) if scale is None else scale
    shown = qk_matmul_output_mode if ctx.outputs > 3 else None
    addends = [
        each if each is None else broadcast_to(each, (batch, heads, queries, keys))
        for each in _readings(attn_mask, keys, ctx.since)
    ]
    # A negative `softcap` may act like the positive one, or like no cap.
    results, *others = (
        attend(
            q,
            k,
            v,
            Masks(seen, added, skipped),
            Scoring(scale, cap, ctx, ctx.working_in(softmax_precision)),
            shown,
        )
        for added in addends
        for cap in ([softcap, 0.0] if softcap < 0 else [softcap])
    )
    for other in others:
        results = list(map(or_else, results, other))
    # ONNX's function body takes the square root of `scale`, so a negative one may give NaN.
    y, *stage = (replace(x, advisory=x.advisory | may_be(scale < 0, np.nan)) for x in results)
    advisory = y.advisory.moved(y.value.shape, lambda each: join_heads(each, rank))
    outputs: tuple[Bounded | Expected, ...] = (
        Bounded(join_heads(y.value, rank), join_heads(y.error, rank), advisory=advisory),
        Expected(k),
        Expected(v, ctx.dtype_at(2)),
        *stage,
    )
    return outputs[: ctx.outputs]


def _appended(past: Array, new: Array) -> Array:
    """Return a past cache with the new keys or values after it."""
    fits = past.shape[:2] + past.shape[3:] == new.shape[:2] + new.shape[3:]
    require(
        fits, f"a past cache of shape {list(past.shape)} cannot be extended by {list(new.shape)}"
    )
    return np.concatenate([past, new], axis=2)


def _readings(mask: Array | None, keys: int, since: int) -> list[Array | None]:
    """Return what a mask adds to the scores, followed by the other ways to read ONNX on that."""
    if mask is None:
        return [None]
    readings = [] if mask.dtype == bool else [mask.astype(np.float64, copy=False)]
    if mask.dtype.kind != "f":
        readings.append(np.where(mask, 0.0, -np.inf))
    if not mask.ndim or mask.shape[-1] >= keys:
        return [*readings]
    # A mask that is too short hides the keys beyond its end.
    widths = [(0, 0)] * (mask.ndim - 1) + [(0, keys - mask.shape[-1])]
    padded = [np.pad(each, widths, constant_values=-np.inf) for each in readings]
    if mask.shape[-1] != 1:
        return [*padded]
    # From opset 24, a last size of 1 could be broadcast or padded.
    return [*readings, *(padded if since >= 24 else [])]
