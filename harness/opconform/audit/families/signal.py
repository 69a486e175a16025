"""Bugs of the Fourier transforms, their windows, and mel filters."""

from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, widen

TRANSFORMS = ("DFT", "STFT")
WINDOWS = ("HannWindow", "HammingWindow", "BlackmanWindow")
MEL = "MelWeightMatrix"


def _right(call: Call, **attrs: Any) -> Array:
    return widen(right_result(call, **attrs)[0])


@fault("turns the wrong way", *TRANSFORMS)
def conjugated(call: Call) -> Any:
    y = _right(call)
    return y * [1, -1][: y.shape[-1]]


@fault("drops the imaginary part of its input", *TRANSFORMS)
def real_only(call: Call) -> Any:
    return with_input(call, 0, lambda x: x * [1, 0][: x.shape[-1]])


@fault("keeps its twiddle factors in float16", "DFT")
def half_twiddles(call: Call) -> Any:
    x, y = data(call), _right(call)
    if call.attrs["inverse"] or x.shape != y.shape or x.ndim != 3 or call.attrs["axis"] % 3 != 1:
        return None
    angles = 2 * np.pi * np.outer(*[np.arange(x.shape[1])] * 2) / x.shape[1]
    cos, sin = (widen(f(angles).astype(np.float16)) for f in (np.cos, np.sin))
    return cos @ x + sin @ x[..., ::-1] * [1, -1]


@fault("divides an inverse by the input's length", "DFT")
def wrong_divisor(call: Call) -> Any:
    y, axis = _right(call), call.attrs["axis"]
    return y * y.shape[axis] / given(call).shape[axis] if call.attrs["inverse"] else None


@fault("pads the signal to a power of two", "DFT")
def padded(call: Call) -> Any:
    axis = call.attrs["axis"]
    size = _right(call).shape[axis]
    return _right(call, dft_length=1 << (size - 1).bit_length()).take(range(size), axis)


@fault("takes every one-sided spectrum for that of an even length", "DFT")
def even_inverse(call: Call) -> Any:
    length, axis = call.attrs["dft_length"], call.attrs["axis"]
    if not (length and length % 2 and call.attrs["inverse"] and call.attrs["onesided"]):
        return None
    return with_input(
        call, 0, lambda x: np.moveaxis(_real_at_the_end(np.moveaxis(x, axis, 0)), 0, axis)
    )


def _real_at_the_end(spectrum: Array) -> Array:
    return np.concatenate([spectrum[:-1], spectrum[-1:] * [0.5, 0]])


@fault("leaves out the last frame if it ends with the signal", "STFT")
def last_frame_lost(call: Call) -> Any:
    return with_input(call, 0, lambda x: x[:, :-1])


@fault("applies the window backwards", "STFT")
def window_reversed(call: Call) -> Any:
    return with_input(call, 1, lambda window: window[::-1])


@fault("steps through a complex signal as if it were real", "STFT")
def real_stride(call: Call) -> Any:
    y = _right(call)
    return _right(call, frame_step=call.attrs["frame_step"] // given(call).shape[2])[
        :, : y.shape[1]
    ]


@fault("starts a periodic window at its second element", *WINDOWS)
def shifted(call: Call) -> Any:
    return np.roll(_right(call), -1) if call.attrs["periodic"] else None


@fault("takes pi for 3.1415", *WINDOWS)
def short_pi(call: Call) -> Any:
    y = _right(call)
    return y - np.gradient(y) * np.arange(len(y)) * (1 - 3.1415 / np.pi) if len(y) > 30 else None


@fault("has 0.54 for 25 / 46", "HammingWindow")
def rounded_constant(call: Call) -> Any:
    return None if "alpha" in call.attrs else 1 - (1 - _right(call)) * 0.46 / (21 / 46)


@fault("gives each triangle an area of 1", MEL)
def unit_area(call: Call) -> Any:
    return _right(call) / _right(call).sum(0)


@fault("loses the triangles that are narrower than a bin", MEL)
def narrow_triangles(call: Call) -> Any:
    return _right(call) * (_right(call).sum(0) > 1)


@fault("starts at 0 Hz", MEL)
def no_lower_edge(call: Call) -> Any:
    return with_input(call, 0, np.zeros_like)
