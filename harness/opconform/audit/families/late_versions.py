"""Bugs in what opsets 25 to 29 added to older ops."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.families.layout import SCATTERS
from opconform.audit.fault import fault, given, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import FP6, INT2, SIGNED, Array, cast, dtype_of, widen

LEFT, RIGHT = "left_window_size", "right_window_size"


def _misread_window(bug: str, change: Callable[[int, int], tuple[int, int]]) -> None:
    @fault(bug, "Attention")
    def kernel(call: Call) -> Any:
        if LEFT not in call.attrs:
            return None
        left, right = change(call.attrs[LEFT], call.attrs[RIGHT])
        return right_result(call, **{LEFT: left, RIGHT: right})


_misread_window("counts the query itself into its left window", lambda x, y: (x - (x > 0), y))
_misread_window("leaves out the last key of its right window", lambda x, y: (x, y - (y > 0)))
_misread_window("takes a window of 0 for no window", lambda x, y: (x or -1, y or -1))
_misread_window("swaps the two sides of its window", lambda x, y: (y, x))
_misread_window("keeps a window's size in 32 bits", lambda x, y: (x if x < 0 else x % 2**32, y))


@fault("lets a right window override `is_causal`", "Attention")
def window_over_causal(call: Call) -> Any:
    return right_result(call, is_causal=False) if call.attrs.get(RIGHT, -1) > 0 else None


@fault("places its window without the offset of a cache", "Attention")
def window_from_the_start(call: Call) -> Any:
    past = given(call, 4)
    if past is None or call.attrs.get(LEFT, -1) < 0:
        return None
    return right_result(call, **{LEFT: call.attrs[LEFT] + past.shape[2]})


@fault("shifts zeros into a negative number", "BitShift")
def logical_shift(call: Call) -> Any:
    if call.dtype not in SIGNED:
        return None
    (y,) = right_result(call, *(given(call, n).view(f"u{call.dtype}") for n in (0, 1)))
    return y.view(call.dtype)


@fault("wraps a count that opset 28 defines as shifting all bits out", "BitShift")
def count_wrapped(call: Call) -> Any:
    if call.op.since < 28:
        return None
    return right_result(call, given(call), np.asarray(given(call, 1) & (call.dtype.bits - 1)))


@fault("takes a negative count for no shift", "BitShift")
def count_clamped(call: Call) -> Any:
    return right_result(call, given(call), np.asarray(np.maximum(given(call, 1), 0)))


@fault("truncates the quotient of floats, whatever `fmod` says", "Mod")
def floats_truncated(call: Call) -> Any:
    return right_result(call, fmod=True) if call.dtype.is_float else None


@fault("floors a remainder of floats as fmod(fmod(a, b) + b, b)", "Mod")
def floored_by_adding(call: Call) -> Any:
    a, b = given(call), given(call, 1)
    is_floored = call.dtype.is_float and not call.attrs["fmod"]
    return np.fmod(np.fmod(a, b) + b, b) if is_floored else None


def _misaveraging(bug: str, mean: Callable[[Array, Array, Array], Array]) -> None:
    """`mean` gets the data, the sum of each element's updates, and their number."""

    @fault(bug, *SCATTERS)
    def kernel(call: Call) -> Any:
        if call.attrs["reduction"] != "mean":
            return None
        x, indices, updates = (widen(given(call, n)) for n in range(3))
        total, count = (
            right_result(call, np.zeros(x.shape), indices, each.astype(float), reduction="add")[0]
            for each in (updates, np.ones(updates.shape))
        )
        y = mean(x, total, count)
        return np.where(count > 0, y if call.dtype.is_float else np.floor(y), x)


_misaveraging("leaves the data out of a mean", lambda x, total, n: total / n)
_misaveraging("does not count the data in a mean", lambda x, total, n: (x + total) / n)
_misaveraging("averages the data with the updates' mean", lambda x, total, n: (x + total / n) / 2)
_misaveraging(
    "truncates a mean of integers",
    lambda x, total, n: (np.asarray if x.dtype.kind == "f" else np.trunc)((x + total) / (n + 1)),
)


@fault("reverses every axis of A for `transA`", "Gemm")
def all_axes_reversed(call: Call) -> Any:
    a = given(call)
    if a.ndim < 3 or not call.attrs["transA"]:
        return None
    return right_result(call, a.T.reshape(a.mT.shape), *call.inputs[1:], transA=False)


@fault("returns a matrix, whatever the rank of A", "Gemm")
def always_a_matrix(call: Call) -> Any:
    (y,) = right_result(call)
    return y.reshape(-1, y.shape[-1])


@fault("adds the first batch's C to every batch", "Gemm")
def first_c(call: Call) -> Any:
    c = given(call, 2)
    return right_result(call, *call.inputs[:2], c[:1]) if c is not None and c.ndim > 2 else None


@fault("multiplies C by a `beta` of 0 at opset 29", "Gemm")
def c_read_for_nothing(call: Call) -> Any:
    c = given(call, 2)
    if call.op.since < 29 or c is None or call.attrs["beta"]:
        return None
    return widen(right_result(call)[0]) + 0 * widen(c)


@fault("does not extend the sign of int2", "Cast", "DequantizeLinear")
def int2_without_sign(call: Call) -> Any:
    if call.dtype != "int2":
        return None
    return right_result(call, np.asarray(widen(given(call)) & 3), *call.inputs[1:])


@fault("writes the four 2-bit codes of a byte from the top", "Cast", "QuantizeLinear")
def quarters_reversed(call: Call) -> Any:
    (y,) = right_result(call)
    if dtype_of(y) not in INT2:
        return None
    return y.ravel().take(np.arange(y.size) ^ 3, mode="clip").reshape(y.shape)


@fault("reads one float6 type as the other", "Cast", "DequantizeLinear")
def other_float6(call: Call) -> Any:
    if call.dtype not in FP6:
        return None
    [other] = FP6 - {call.dtype}
    return right_result(call, given(call).view(other.numpy), *call.inputs[1:])


@fault("flushes the subnormals of float6", "Cast", "QuantizeLinear")
def float6_flushed(call: Call) -> Any:
    (y,) = right_result(call)
    if (dtype := dtype_of(y)) not in FP6:
        return None
    return cast(np.where(np.abs(widen(y)) < dtype.min_normal, 0, widen(y)), dtype)
