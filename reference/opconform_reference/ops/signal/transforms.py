"""DFT and STFT. docs/bounds/signal.md derives their bound."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import as_openness, may_be, may_be_anything
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.summation import in_random_order, may_cancel
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.product.sums import fitting
from opconform_reference.ops.signal import op

Shapes = Sequence[Shape | None]


def _transformed(rows: Array, length: int, inverse: bool, onesided: bool, ctx: Context) -> Bounded:
    """Transform [..., time, 1 or 2] along time, after it is cut or padded to `length`."""
    require(length > 0, "the length of the transform must be positive")
    if onesided:
        wanted = "complex" if inverse else "real"
        require(rows.shape[-1] == 1 + inverse, f"this one-sided transform needs a {wanted} input")
    is_halved = inverse and onesided
    rows = rows[..., : length // 2 + 1 if is_halved else length, :]
    numbers = finite(rows)
    signal = numbers[..., 0] + 1j * numbers[..., 1] if rows.shape[-1] == 2 else numbers[..., 0]
    if not signal.shape[-1]:
        signal = np.zeros((*signal.shape[:-1], 1))
    if is_halved:
        y = np.fft.irfft(signal, length)[..., None]
    else:
        spectrum = (np.fft.ifft if inverse else np.fft.rfft if onesided else np.fft.fft)(
            signal, length
        )
        y = np.stack([spectrum.real, spectrum.imag], -1)
    scale = (1 + is_halved) / length if inverse else 1
    peak = np.abs(y).max((-2, -1), keepdims=True)
    error, unreduced, may_overflow = _errors(numbers, length, peak / scale, ctx)
    # A NaN or an infinity reaches every element, apart from those that a kernel knows to be 0.
    has_special = ~np.isfinite(rows).all((-2, -1), keepdims=True)
    openness = may_be(True, y, error=scale * (error + unreduced))
    openness |= may_be_anything(has_special) | may_be(may_overflow, np.inf, -np.inf, np.nan)
    return Bounded(np.where(has_special, np.nan, y), scale * error, advisory=openness)


def _errors(rows: Array, length: int, peak: Array, ctx: Context) -> tuple[Array, Array, Array]:
    """Return a row's bound, what unreduced angles add to it, and whether a kernel may overflow.

    E = (8 + 4 log2(4 n)) u S for an FFT, plus the error of a direct sum's additions.
    """
    magnitude = np.abs(rows).sum((-2, -1), keepdims=True)
    squares = np.square(rows).sum((-2, -1), keepdims=True)
    terms = rows.shape[-2] * rows.shape[-1]
    additions = np.count_nonzero(rows, (-2, -1), keepdims=True) * ctx.u_sum * magnitude
    if may_cancel(terms, ctx):
        # The partial sums drift the most at frequency 0.
        drift = np.abs(rows.sum(-2, keepdims=True)).sum(-1, keepdims=True)
        additions = np.fmin(additions, in_random_order(drift, magnitude, squares, terms, ctx))
    stages = 8 + 4 * math.log2(4 * length)
    error = stages * (ctx.u * magnitude + length * ctx.floor) + additions
    norm = np.fmin(np.sqrt(squares), magnitude)
    unreduced = math.pi * length * ctx.dtype.working.unit * (6 * norm + peak)
    return error, unreduced, 4 * length * magnitude > ctx.largest


def _dft(
    x: Array, length: int | None, axis: int, inverse: bool, onesided: bool, ctx: Context
) -> Bounded:
    require(x.ndim >= 2 and x.shape[-1] in (1, 2), "the input's last axis must have length 1 or 2")
    axis = wrap_axis(axis, x.ndim)
    require(
        axis < x.ndim - 1, "the last axis holds the parts of a number, and can't be transformed"
    )
    if length is None:
        length = 2 * (x.shape[axis] - 1) if inverse and onesided else x.shape[axis]
    y = _transformed(np.moveaxis(x, axis, -2), length, inverse, onesided, ctx)

    def back(array: Array) -> Array:
        return np.moveaxis(array, -2, axis)

    advisory = as_openness(y.advisory).moved(y.value.shape, back)
    return replace(y, value=back(y.value), error=back(y.error), advisory=advisory)


def _dft_size(shapes: Shapes, attrs: Attrs) -> int:
    shape = shapes[0] or ()
    size = max(shape[attrs["axis"]], 1)
    return (
        2 * math.prod(max(x, 1) for x in shape[:-1]) // size * int(attrs["dft_length"] or 2 * size)
    )


def _addends(fill_ctx: FillContext) -> ValueRange:
    """Bluestein's algorithm has sums of about n^2 terms."""
    length = max(fill_ctx.shape_of(0), default=1)
    return fitting(fill_ctx.dtype, 2 * length if fill_ctx.dtype == "float16" else 16 * length**2, 1)


def _empty_signal(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    return None if inputs[0].size else "ONNX does not say that a signal may be empty"


_dft_op = functools.partial(
    op,
    "DFT",
    value_range=_addends,
    ambiguity=_empty_signal,
    legal_axes=lambda shapes, attrs: range(len(shapes[0] or ()) - 1),
    max_output_size=_dft_size,
)


@_dft_op({20: FLOATS | BF16})
def dft(
    x: Array,
    *,
    dft_length: int | None = None,
    axis: int = -2,
    inverse: bool = False,
    onesided: bool = False,
    ctx: Context,
) -> Bounded:
    return _dft(x, dft_length, axis, inverse, onesided, ctx)


@_dft_op({17: FLOATS | BF16})
def dft_along_axis_1(
    x: Array,
    *,
    dft_length: int | None = None,
    axis: int = 1,
    inverse: bool = False,
    onesided: bool = False,
    ctx: Context,
) -> Bounded:
    return _dft(x, dft_length, axis, inverse, onesided, ctx)


def _stft_size(shapes: Shapes, attrs: Attrs) -> int:
    (batch, length, *_), window = shapes[0] or (), shapes[1] if len(shapes) > 1 else None
    frame = attrs["frame_length"] or (window[0] if window else length)
    return int(2 * batch * ((length - frame) // attrs["frame_step"] + 1) * frame)


def _stft_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[0].ndim == 2:
        return "ONNX wants an axis for the parts of a number, though exporters leave it out"
    if attrs["frame_length"] is None and all(each is None for each in inputs[1:]):
        return "earlier releases of ONNX do not say that a frame's length has a default"
    return _empty_signal(inputs, attrs)


@op(
    "STFT",
    {17: FLOATS | BF16},
    operands={
        "window": Operand(
            shape=lambda shapes, attrs: (attrs["frame_length"],), value_range=ValueRange(-1, 1)
        )
    },
    value_range=_addends,
    ambiguity=_stft_ambiguity,
    max_output_size=_stft_size,
)
def stft(
    signal: Array,
    window: Array | None = None,
    *,
    frame_step: int,
    frame_length: int | None = None,
    onesided: bool = True,
    ctx: Context,
) -> Bounded:
    signal = signal[..., None] if signal.ndim == 2 else signal
    require(
        signal.ndim == 3 and signal.shape[2] in (1, 2), "the signal must have shape [B, T, 1 or 2]"
    )
    require(window is None or window.ndim == 1, "the window must have rank 1")
    if frame_length is None:
        frame_length = signal.shape[1] if window is None else len(window)
    require(window is None or len(window) == frame_length, "the window must be as long as a frame")
    require(0 < frame_length <= signal.shape[1], "a frame must have samples, and fit the signal")
    require(frame_step > 0, "`frame_step` must be positive")
    starts = np.arange(0, signal.shape[1] - frame_length + 1, frame_step)
    frames = signal[:, starts[:, None] + np.arange(frame_length)]
    return _transformed(
        frames if window is None else frames * window[:, None], frame_length, False, onesided, ctx
    )
