"""Bugs of the ops for language models."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, cast, round_to, widen

CONV, ATTENTION = "CausalConvWithState", "LinearAttention"


def _misreads(bug: str, index: int, change: Callable[[Array], Array], *ops: str) -> None:
    fault(bug, *ops)(lambda call: with_input(call, index, change))


_misreads("clamps the gate to 7", 0, lambda a: np.minimum(a, 7), "SwiGLU", "GeGLU")
_misreads("clamps the other input to 7", 1, lambda b: np.clip(b, -7, 7), "SwiGLU", "GeGLU")
_misreads("keeps groups in 8 bits", 2, lambda groups: groups % 256, "GroupedMatMul")
_misreads("gives the choices in sorted order", 2, np.sort, "GroupedMatMul")
_misreads("adds the first group's bias", 3, lambda x: x[:1].repeat(len(x), 0), "GroupedMatMul")
_misreads("flips the taps", 1, lambda weight: weight[:, :, ::-1], CONV)
_misreads("reads the state newest first", 3, lambda past: past[:, :, ::-1], CONV)
_misreads("reads the state transposed", 3, lambda x: x.swapaxes(2, 3).reshape(x.shape), ATTENTION)
_misreads("rounds a float32 state to float16", 3, lambda x: round_to(x, "float16"), ATTENTION)
_misreads("takes the decay for a power of 2", 4, lambda g: widen(g) * math.log(2), ATTENTION)
_misreads("decays by the token before's gate", 4, lambda g: np.roll(g, 1, 1), ATTENTION)
_misreads("clamps the decay to -5", 4, lambda g: np.maximum(g, -5), ATTENTION)
_misreads("clamps beta to 1", 5, lambda beta: np.minimum(beta, 1), ATTENTION)
_misreads("applies a sigmoid to beta", 5, lambda beta: 1 / (1 + np.exp(-widen(beta))), ATTENTION)


@fault("scales the whole gate by alpha", "SwiGLU")
def alpha_twice(call: Call) -> Any:
    return widen(right_result(call)[0]) * call.attrs["alpha"]


@fault("makes the sigmoid as e^x / (1 + e^x)", "SwiGLU")
def overflowing_sigmoid(call: Call) -> Any:
    return np.where(call.attrs["alpha"] * data(call) > 89, np.nan, right_result(call)[0])


@fault("always uses the tanh form", "GeGLU")
def always_tanh(call: Call) -> Any:
    return right_result(call, approximate="tanh")


@fault("drops the tokens past a group's capacity of 128", "GroupedMatMul")
def over_capacity(call: Call) -> Any:
    [y], groups = right_result(call), given(call, 2)
    for group in np.unique(groups):
        tokens, choices = np.nonzero(groups == group)
        y[tokens[128:], choices[128:]] = 0
    return y


@fault("serves a group only once for each token", "GroupedMatMul")
def repeated_choice(call: Call) -> Any:
    [y], groups = right_result(call), given(call, 2)
    y[:, 1:][groups[:, 1:] == groups[:, :-1]] = 0
    return y


@fault("multiplies by all groups, and masks the results", "GroupedMatMul")
def dense_and_masked(call: Call) -> Any:
    return widen(right_result(call)[0]) + 0 * widen(given(call, 1)).sum((0, 1))


@fault("forgets the old state when fewer samples come than it holds", CONV)
def short_input(call: Call) -> Any:
    return right_result(call)[0], right_result(call, *call.inputs[:2])[1]


@fault("adds the bias after the activation", CONV)
def late_bias(call: Call) -> Any:
    y, state = with_input(call, 2, np.zeros_like)
    return widen(y) + widen(given(call, 2))[:, None], state


@fault("starts each tile of 256 samples from zeros", CONV)
def no_halo(call: Call) -> Any:
    y, state = right_result(call)
    y[:, :, 256:] = right_result(call, given(call)[:, :, 256:], *call.inputs[1:3])[0]
    return y, state


@fault("scales by the size of all heads together", ATTENTION)
def scale_of_all_heads(call: Call) -> Any:
    return right_result(call, scale=call.attrs["scale"] or given(call).shape[2] ** -0.5)


@fault("normalizes long keys", ATTENTION)
def normalized_keys(call: Call) -> Any:
    keys = widen(given(call, 1))
    heads = keys.reshape(*keys.shape[:2], call.attrs["kv_num_heads"], -1)
    heads = heads / np.maximum(np.linalg.norm(heads, axis=-1, keepdims=True), 1)
    return with_input(call, 1, lambda _: heads.reshape(keys.shape))


@fault("deals the query heads out to the states in turn", ATTENTION)
def interleaved_heads(call: Call) -> Any:
    groups = call.attrs["kv_num_heads"]
    members = call.attrs["q_num_heads"] // groups

    def regrouped(x: Array, *counts: int) -> Array:
        return x.reshape(*x.shape[:2], *counts, -1).swapaxes(2, 3).reshape(x.shape)

    y, *states = with_input(call, 0, lambda q: regrouped(q, members, groups))
    return regrouped(y, groups, members), *states


def _in_chunks(bug: str, size: int, carry: Callable[[Array], Array]) -> None:
    """Declare a kernel that changes the state as it goes from each chunk to the next."""

    @fault(bug, ATTENTION)
    def kernel(call: Call) -> Any:
        operands = [given(call, index) for index in range(6)]
        state, outputs = operands[3], []
        for start in range(0, given(call).shape[1], size):
            chunk = [None if x is None else x[:, start : start + size] for x in operands]
            y, state, *_ = right_result(
                call, *chunk[:3], carry(state) if start else state, *chunk[4:]
            )
            outputs.append(y)
        return np.concatenate(outputs, 1), state


_in_chunks("drops the state between chunks of 64", 64, np.zeros_like)
_in_chunks("drops the state between chunks of 512", 512, np.zeros_like)
_in_chunks(
    "holds the state as bfloat16 between chunks", 16, lambda x: cast(x, "bfloat16").astype(x.dtype)
)
_in_chunks(
    "holds the state as float16 between chunks", 16, lambda x: cast(x, "float16").astype(x.dtype)
)


@fault("divides by the decay of a whole chunk", ATTENTION)
def inverse_decay(call: Call) -> Any:
    y, *states = right_result(call)
    overflows = widen(given(call, 4))[:, :64].sum(1).min() < -89
    return (np.full(y.shape, np.nan), *states) if overflows else None


@fault("reads the two codes of a byte as neighbours", "DequantizePacked")
def neighbouring_nibbles(call: Call) -> Any:
    [y] = right_result(call)
    is_nibbles = call.attrs["format"] in ("gguf:q4_0", "gguf:q4_1", "gguf:iq4_nl", "gguf:mxfp4")
    return y.reshape(-1, 2, 16).swapaxes(1, 2).reshape(y.shape) if is_nibbles else None


@fault("drops the top bits of the six-bit scales", "DequantizePacked")
def four_bit_scales(call: Call) -> Any:
    if call.attrs["format"] != "gguf:q4_k":
        return None
    blocks = given(call).reshape(-1, 144).copy()
    blocks[:, 4:12] &= 63
    return right_result(call, blocks.ravel())
