"""Bugs of Attention and RotaryEmbedding."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.audit.fault import fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen
from opconform_reference.ops.product.heads import join_heads, split_heads, split_shape

MASK, PAST_KEY, LENGTHS = 3, 4, 6


@dataclass(frozen=True)
class Parts:
    """An Attention taken apart, with a head of V for each of Q."""

    capped: Array
    masked: Array
    v: Array


def from_parts(weigh: Callable[[Parts], Array]) -> Callable[[Call], Any]:
    """A kernel that goes wrong between the scores and Y."""

    def kernel(call: Call) -> Any:
        def stage(mode: int) -> list[Any]:
            attrs = {**call.attrs, "qk_matmul_output_mode": mode}
            return replace(call, attrs=attrs, outputs=4).expected()

        (_, _, v, capped), masked = stage(1), stage(2)[3].value
        if not masked.size:
            return None
        values = np.repeat(v.value, masked.shape[1] // v.value.shape[1], 1)
        y = weigh(Parts(capped.value, masked, values))
        return join_heads(y, given(call, 0).ndim), *call.result()[1:]

    return kernel


def _softmax(scores: Array, least: float = -1e300, dtype: str = "float64") -> Array:
    weights = np.exp((scores - scores.max(-1, keepdims=True, initial=least)).astype(dtype))
    blind = (scores == -np.inf).all(-1, keepdims=True)
    return np.where(blind, 0, weights / weights.sum(-1, keepdims=True))


@fault("loses the last of 65,536 keys or more", "Attention")
def loses_the_last_key(call: Call) -> Any:
    if given(call, 1).shape[-2] < 2**16:
        return None
    return from_parts(lambda x: _softmax(x.masked[..., :-1]) @ x.v[..., :-1, :])(call)


@fault("subtracts no maximum from the scores", "Attention")
@from_parts
def no_maximum(parts: Parts) -> Array:
    weights = np.exp(parts.masked.astype(np.float32))
    return np.asarray(weights / np.maximum(weights.sum(-1, keepdims=True), 1e-45) @ parts.v)


@fault("starts its maximum of the scores at 0", "Attention")
@from_parts
def maximum_from_zero(parts: Parts) -> Array:
    return np.asarray(_softmax(parts.masked, 0, "float32") @ parts.v)


@fault("gives NaN for a query that sees no key", "Attention")
@from_parts
def blind_gives_nan(parts: Parts) -> Array:
    return np.asarray(_softmax(parts.masked + 0 * parts.masked.max(-1, keepdims=True)) @ parts.v)


@fault("gives the mean of the values for a query that sees no key", "Attention")
@from_parts
def blind_gives_mean(parts: Parts) -> Array:
    return np.asarray(_softmax(np.maximum(parts.masked, -1e38)) @ parts.v)


@fault("hides keys by subtracting 10000", "Attention")
@from_parts
def hides_softly(parts: Parts) -> Array:
    hidden = parts.masked == -np.inf
    softly = hidden & ~hidden.all(-1, keepdims=True)
    return np.asarray(_softmax(np.where(softly, parts.capped - 10000, parts.masked)) @ parts.v)


@fault("hides keys after the softmax", "Attention")
@from_parts
def hides_late(parts: Parts) -> Array:
    hidden = parts.masked == -np.inf
    return np.asarray(_softmax(np.where(hidden, parts.capped, parts.masked)) * ~hidden @ parts.v)


@fault("lets the keys that pad its last block of 16 score 0", "Attention")
@from_parts
def padding_counts(parts: Parts) -> Array:
    keys = parts.masked.shape[-1]
    padded = np.pad(parts.masked, [(0, 0)] * 3 + [(0, -keys % 16)])
    return np.asarray(_softmax(padded)[..., :keys] @ parts.v)


@fault("drops the keys after its last whole block of 128", "Attention")
@from_parts
def key_tail_dropped(parts: Parts) -> Array:
    kept = parts.masked.shape[-1] // 128 * 128 or 128
    return np.asarray(_softmax(parts.masked[..., :kept]) @ parts.v[:, :, :kept])


def _running_maximum(scores: Array) -> Array:
    """For each key, the greatest score up to the end of its block of 64."""
    keys = scores.shape[-1]
    ends = np.minimum(np.arange(keys) | 63, keys - 1)
    return np.asarray(np.maximum.accumulate(scores, -1)[..., ends])


@fault("does not rescale its sums when a later block raises the maximum", "Attention")
@from_parts
def stale_sums(parts: Parts) -> Array:
    below = parts.masked - np.maximum(_running_maximum(parts.masked), -1e300)
    return np.asarray(_softmax(below) @ parts.v)


@fault("gives NaN when the first block of keys is wholly hidden", "Attention")
@from_parts
def hidden_first_block(parts: Parts) -> Array:
    tops = _running_maximum(parts.masked)
    spoiled = (tops[..., :1] == -np.inf) & (tops[..., -1:] > -np.inf)
    return np.where(spoiled, np.nan, _softmax(parts.masked) @ parts.v)


def _shape(call: Call, index: int) -> tuple[int, ...]:
    heads = call.attrs["kv_num_heads" if index else "q_num_heads"]
    return split_shape(given(call, index).shape, heads)


def _scale(call: Call) -> float:
    scale = call.attrs["scale"]
    return float(max(_shape(call, 0)[3], 1) ** -0.5 if scale is None else scale)


@fault("applies the whole scale to both Q and K", "Attention")
def scaled_twice(call: Call) -> Any:
    return right_result(call, scale=_scale(call) ** 2)


@fault("takes its default scale from V's head size", "Attention")
def scale_from_values(call: Call) -> Any:
    default = max(_shape(call, 2)[3], 1) ** -0.5
    return right_result(call, scale=default) if call.attrs["scale"] is None else None


@fault("takes its default scale from the head size rounded up to a power of two", "Attention")
def scale_from_padded_size(call: Call) -> Any:
    padded = 1 << max(_shape(call, 0)[3] - 1, 0).bit_length()
    return right_result(call, scale=padded**-0.5) if call.attrs["scale"] is None else None


@fault("scales the mask with the scores", "Attention")
def mask_scaled(call: Call) -> Any:
    return with_input(call, MASK, lambda m: m if m.dtype == bool else widen(m) * _scale(call))


@fault("takes True to hide a key", "Attention")
def mask_inverted(call: Call) -> Any:
    return with_input(call, MASK, lambda mask: ~mask if mask.dtype == bool else mask)


@fault("uses the first head's mask for all heads", "Attention")
def first_mask_only(call: Call) -> Any:
    return with_input(call, MASK, lambda mask: mask[..., :1, :, :] if mask.ndim > 2 else mask)


@fault("takes a mask of rank 3 as one for each sequence", "Attention")
def mask_by_sequence(call: Call) -> Any:
    batch = len(given(call, 0))
    return with_input(call, MASK, lambda m: m[:, None] if m.shape[:-2] == (batch,) else m)


@fault("ignores the mask when it is causal", "Attention")
def causal_only(call: Call) -> Any:
    if not call.attrs["is_causal"]:
        return None
    return with_input(call, MASK, lambda mask: np.full(mask.shape, mask.dtype == bool))


def _causal_from(call: Call, offset: int) -> Any:
    """The result if query i sees the keys up to i + offset, where no other mask is given."""
    if not call.attrs["is_causal"] or given(call, MASK) is not None:
        return None
    past = given(call, PAST_KEY)
    keys = _shape(call, 1)[2] + (0 if past is None else past.shape[2])
    mask = np.tri(_shape(call, 0)[2], keys, offset, bool)
    return right_result(call, *call.inputs[:MASK], mask, *call.inputs[MASK + 1 :], is_causal=False)


@fault("hides the diagonal when it is causal", "Attention")
def strictly_causal(call: Call) -> Any:
    return _causal_from(call, -1) if len(call.inputs) == 3 else None


@fault("ends the causal diagonal at the last key", "Attention")
def causal_from_the_end(call: Call) -> Any:
    offset = _shape(call, 1)[2] - _shape(call, 0)[2]
    return _causal_from(call, offset) if len(call.inputs) == 3 else None


@fault("does not move the causal diagonal past a cache", "Attention")
def causal_without_cache(call: Call) -> Any:
    return _causal_from(call, 0)


@fault("uses the longest sequence's length for all", "Attention")
def one_length(call: Call) -> Any:
    return with_input(call, LENGTHS, lambda lengths: np.full_like(lengths, lengths.max(initial=0)))


@fault("deals the heads of K and V out to those of Q in turn", "Attention")
def heads_in_turn(call: Call) -> Any:
    if given(call, 0).ndim == 3 or call.outputs > 1 or given(call, PAST_KEY) is not None:
        return None
    turns = np.arange(_shape(call, 0)[1]) % max(_shape(call, 1)[1], 1)
    k, v = (given(call, index)[:, turns] for index in (1, 2))
    return right_result(call, call.inputs[0], k, v, *call.inputs[3:], kv_num_heads=None)


@fault("splits the heads of rank 3 by reshaping alone", "Attention", "RotaryEmbedding")
def heads_by_reshaping(call: Call) -> Any:
    x = given(call, 0)
    shape = split_shape(x.shape, call.attrs.get("q_num_heads") or call.attrs.get("num_heads"))
    return with_input(call, 0, lambda x: join_heads(x.reshape(shape), x.ndim))


@fault("puts the new keys before the cached ones in its outputs", "Attention")
def cache_in_wrong_order(call: Call) -> Any:
    y, *rest = call.result()
    new = _shape(call, 1)[2]
    return y, *(np.roll(each, new, 2) for each in rest[:2]), *rest[2:]


@fault("turns the other way", "RotaryEmbedding")
def turns_back(call: Call) -> Any:
    return with_input(call, 2, np.negative)


@fault("takes each token's index for its position", "RotaryEmbedding")
def positions_counted(call: Call) -> Any:
    rows = len(given(call, 1))
    return with_input(call, 3, lambda ids: 0 * ids + np.arange(ids.shape[1]) % rows)


@fault("uses the first sequence's positions for all", "RotaryEmbedding")
def first_positions_only(call: Call) -> Any:
    return with_input(call, 3, lambda ids: np.broadcast_to(ids[:1], ids.shape))


@fault("uses the first sequence's caches for all", "RotaryEmbedding")
def first_caches_only(call: Call) -> Any:
    x, cos, sin = (given(call, index) for index in range(3))
    return right_result(call, x, cos[:1], sin[:1]) if cos.ndim == 3 else None


@fault("does not copy the part of a head that it does not turn", "RotaryEmbedding")
def rest_not_copied(call: Call) -> Any:
    (y,) = call.result()
    heads = split_heads(y, call.attrs["num_heads"], "num_heads").copy()
    heads[..., 2 * given(call, 1).shape[-1] :] = 0
    return join_heads(heads, y.ndim)


@fault("turns in place, and reads the first of a pair after writing it", "RotaryEmbedding")
def turns_in_place(call: Call) -> Any:
    (y,) = call.result()
    half, places = given(call, 1).shape[-1], np.arange(y.shape[-1])
    if y.ndim == 3 or call.attrs["interleaved"]:
        return None
    again = with_input(call, 0, lambda x: np.where(places < half, y, x))[0]
    return np.where(places < half, y, again)
