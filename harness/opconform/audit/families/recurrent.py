"""Bugs of the recurrent layers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen

LAYERS = ("RNN", "GRU", "LSTM")


def _with_weights(call: Call, change: Callable[[Array], Array]) -> Any:
    """Change W, R and each half of B, as arrays of [direction, gate * unit, ...]."""
    inputs = [call.inputs[0], *map(change, (given(call, 1), given(call, 2))), *call.inputs[3:]]
    if given(call, 3) is not None:
        inputs[3] = np.hstack([change(half) for half in np.split(given(call, 3), 2, 1)])
    return right_result(call, *inputs)


@fault("takes the gates in PyTorch's order", "GRU", "LSTM")
def gates_reordered(call: Call) -> Any:
    order = [1, 0, 2] if call.op.name == "GRU" else [0, 3, 1, 2]
    return _with_weights(call, lambda x: np.hstack([np.split(x, len(order), 1)[n] for n in order]))


@fault("uses the forward weights in both directions", *LAYERS)
def one_set_of_weights(call: Call) -> Any:
    return _with_weights(call, lambda x: x[:1].repeat(len(x), 0))


@fault("uses the forward activations in both directions", *LAYERS)
def one_set_of_activations(call: Call) -> Any:
    names = call.attrs["activations"]
    if not names or call.attrs["direction"] != "bidirectional":
        return None
    return right_result(call, activations=names[: len(names) // 2] * 2)


@fault("gives every activation the first alpha", *LAYERS)
def one_alpha(call: Call) -> Any:
    alphas = call.attrs["activation_alpha"]
    return right_result(call, activation_alpha=alphas[:1] * len(alphas)) if alphas else None


@fault("leaves out R's bias", *LAYERS)
def one_bias(call: Call) -> Any:
    return with_input(call, 3, lambda b: b * (np.arange(b.shape[1]) < b.shape[1] // 2))


@fault("takes the two biases for one", "GRU")
def biases_merged(call: Call) -> Any:
    return with_input(
        call, 3, lambda b: np.hstack([sum(np.split(b, 2, 1)), 0 * np.split(b, 2, 1)[0]])
    )


@fault("multiplies by R without transposing it", "RNN")
def untransposed(call: Call) -> Any:
    return with_input(call, 2, lambda r: r.swapaxes(1, 2))


@fault("rounds R to 11 bits, as TF32 does", *LAYERS)
def coarse_recurrence(call: Call) -> Any:
    return with_input(call, 2, lambda r: r.astype(np.float16))


@fault("starts a reversed sequence in its padding", *LAYERS)
def reversed_from_the_padding(call: Call) -> Any:
    if given(call, 4) is None or call.attrs["direction"] != "reverse":
        return None
    y, *_ = right_result(call)
    whole = right_result(call, *call.inputs[:4], None, *call.inputs[5:])[0]
    return np.where(y == 0, y, whole)


@fault("returns the last row of Y as the last state", *LAYERS)
def last_row(call: Call) -> Any:
    y = right_result(call)[0]
    return y, y[:, -1] if call.attrs["layout"] else y[-1]


@fault("masks the padding by a product", *LAYERS)
def masked_by_product(call: Call) -> Any:
    y = widen(right_result(call)[0])
    return None if call.attrs["layout"] else y + 0 * data(call).sum(2)[:, None, :, None]


@fault("computes tanh from an exponential that overflows", *LAYERS)
def overflowing_tanh(call: Call) -> Any:
    largest = np.nanmax(data(call) @ widen(given(call, 1))[0].T)
    return np.full(right_result(call)[0].shape, np.nan) if largest > 44 else None


@fault("takes the peepholes as i, f, o", "LSTM")
def peepholes_reordered(call: Call) -> Any:
    return with_input(call, 7, lambda p: p.reshape(len(p), 3, -1)[:, [0, 2, 1]].reshape(p.shape))
