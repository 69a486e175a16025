"""Bugs of ONNX Runtime's attention ops."""

from typing import Any

import numpy as np

from opconform.audit.fault import fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen
from opconform_reference.ops.product.heads import join_heads, split_heads

GROUPED, MULTI_HEAD, PROJECTED = (
    "GroupQueryAttention",
    "MultiHeadAttention",
    "com.microsoft.Attention",
)
PAST_KEY, PAST_VALUE, LAST, TOTAL, POSITIONS, BIAS, SINKS = 3, 4, 5, 6, 9, 10, 11
SCORE_BIAS = {GROUPED: BIAS, MULTI_HEAD: 5, PROJECTED: 5}
MASK = {MULTI_HEAD: 4, PROJECTED: 3}


@fault("sees one key more than its window", GROUPED)
def wide_window(call: Call) -> Any:
    window = call.attrs["local_window_size"]
    return right_result(call, local_window_size=window + 1) if window > 0 else None


@fault("applies its window only to a prompt", GROUPED)
def window_for_prompts(call: Call) -> Any:
    return right_result(call, local_window_size=-1) if given(call, 0).shape[1] == 1 else None


@fault("uses the longest sequence's length for all", GROUPED)
def one_length(call: Call) -> Any:
    return with_input(call, LAST, lambda last: np.full_like(last, last.max()))


@fault("appends at the end of the buffer, however much of it is valid", GROUPED)
def appends_at_the_end(call: Call) -> Any:
    past, inputs = given(call, PAST_KEY), list(call.inputs)
    if past is None:
        return None
    total = np.array(past.shape[2] + given(call, 0).shape[1], np.int32)
    inputs[LAST], inputs[TOTAL] = np.full_like(given(call, LAST), total - 1), total
    return right_result(call, *inputs)[0]


@fault("multiplies the stale rows of its cache by a weight of 0", GROUPED)
def stale_rows_count(call: Call) -> Any:
    past = given(call, PAST_VALUE)
    return None if past is None else widen(call.result()[0]) + 0 * widen(past).sum()


@fault("starts the positions of new tokens at 0, whatever the cache holds", GROUPED)
def positions_from_zero(call: Call) -> Any:
    if not call.attrs["do_rotary"] or len(call.inputs) > POSITIONS:
        return None
    batch, tokens, _ = given(call, 0).shape
    return right_result(call, *call.inputs, np.tile(np.arange(tokens), (batch, 1)))


@fault("caches the keys before it turns them", GROUPED)
def caches_unturned(call: Call) -> Any:
    return call.result()[0], *right_result(call, do_rotary=False)[1:]


@fault("deals the heads of K and V out to those of Q in turn", GROUPED)
def heads_in_turn(call: Call) -> Any:
    heads, kv_heads = call.attrs["num_heads"], call.attrs["kv_num_heads"]
    if given(call, 1) is None:
        return None
    order = np.argsort(np.arange(heads) % kv_heads, stable=True)

    def reordered(x: Array, order: Array) -> Array:
        return join_heads(split_heads(x, heads, "num_heads")[:, order], 3)

    y = with_input(call, 0, lambda q: reordered(q, order))[0]
    return reordered(y, np.argsort(order))


@fault("scales the sinks with the scores", GROUPED)
def sinks_scaled(call: Call) -> Any:
    size = given(call, 0).shape[2] // call.attrs["num_heads"]
    return with_input(call, SINKS, lambda sinks: widen(sinks) * size**-0.5)


@fault("ignores the past when it returns no present cache", GROUPED, MULTI_HEAD)
def past_lost(call: Call) -> Any:
    past_value = PAST_VALUE if call.op.name == GROUPED else 7
    return with_input(call, past_value, np.zeros_like) if call.outputs == 1 else None


@fault("takes its default scale from the hidden size", GROUPED, MULTI_HEAD, PROJECTED)
def scale_from_hidden_size(call: Call) -> Any:
    hidden = call.result()[0].shape[2]
    return None if call.attrs["scale"] else right_result(call, scale=hidden**-0.5)


@fault("uses the first head's bias of the scores for all", GROUPED, MULTI_HEAD, PROJECTED)
def first_head_bias(call: Call) -> Any:
    return with_input(call, SCORE_BIAS[call.op.name], lambda bias: bias[:, :1])


@fault("uses the first sequence's bias of the scores for all", GROUPED, MULTI_HEAD)
def first_sequence_bias(call: Call) -> Any:
    return with_input(call, SCORE_BIAS[call.op.name], lambda bias: bias[:1])


@fault("takes a sequence's length for the index of its last key", MULTI_HEAD, PROJECTED)
def one_key_more(call: Call) -> Any:
    return with_input(call, MASK[call.op.name], lambda mask: mask + (mask.ndim == 1))


@fault("counts the ones of a mask, as if all padding were on the right", MULTI_HEAD, PROJECTED)
def mask_as_lengths(call: Call) -> Any:
    return with_input(call, MASK[call.op.name], lambda m: m.sum(1) if m.ndim == 2 else m)


@fault("ignores where a sequence starts", PROJECTED)
def no_starts(call: Call) -> Any:
    batch = len(given(call, 0))
    return with_input(call, MASK[PROJECTED], lambda mask: mask[:batch])


@fault("leaves the bias out of the keys, where only its cache shows that", MULTI_HEAD, PROJECTED)
def keys_without_bias(call: Call) -> Any:
    def without_keys(bias: Array) -> Array:
        return np.where(np.arange(len(bias)) * 3 // len(bias) == 1, 0, bias)

    if call.outputs == 1:
        return None
    return with_input(call, 3 if call.op.name == MULTI_HEAD else 2, without_keys)


@fault("takes each head's Q, K and V to be side by side in the weights", PROJECTED)
def weights_by_head(call: Call) -> Any:
    def regrouped(w: Array) -> Array:
        return w.reshape(len(w), call.attrs["num_heads"], 3, -1).swapaxes(1, 2).reshape(w.shape)

    return with_input(call, 1, regrouped)
