"""The windows that are sums of cosines, and MelWeightMatrix."""

import functools
import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, NUMBERS, Array, DType
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.signal import op
from opconform_reference.ops.vision.integers import cast_to

_TYPES = NUMBERS | BF16


def _output_dtype(attrs: Attrs) -> DType:
    return DType(attrs["output_datatype"])


def _too_short(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if attrs["size"] < 2 - attrs["periodic"]:
        return "ONNX's formula divides by zero for a window this short"
    return None


_window_op = functools.partial(
    op,
    dtype_from=_output_dtype,
    ambiguity=_too_short,
    max_output_size=lambda shapes, attrs: attrs["size"],
)


def _cosines(
    factors: Sequence[float], size: int, periodic: bool, ctx: Context
) -> Bounded | Expected:
    """Return the sum of a_k cos(k t), with E = u sum(|a_k| (8 + 4 k t)).

    The angle has up to 4 roundings, and 8 is a margin for the cosine and the sum. ONNX's function
    bodies compute in float32, so u is float32's even for a float64 window.
    """
    require(size >= 0, "`size` can't be negative")
    period = size if periodic else size - 1
    turns = 2 * math.pi * np.arange(size) / period if period else np.full(size, math.pi)
    angles = turns[:, None] * np.arange(len(factors))
    error = ctx.working_in("float32").u * (8 + 4 * angles) @ np.abs(factors)
    y = np.cos(angles) @ factors
    y[np.abs(y) < 2.0**-52] = 0  # Blackman's factors cancel at the ends
    return cast_to(ctx.dtype, y, error, np.full(size, period == 0))


@_window_op("HannWindow", {17: _TYPES})
def hann_window(
    *, size: int, periodic: bool = True, output_datatype: DType = DType.FLOAT32, ctx: Context
) -> Bounded | Expected:
    return _cosines((0.5, -0.5), size, periodic, ctx)


@_window_op("HammingWindow", {17: _TYPES})
def hamming_window(
    *, size: int, periodic: bool = True, output_datatype: DType = DType.FLOAT32, ctx: Context
) -> Bounded | Expected:
    return _cosines((25 / 46, -21 / 46), size, periodic, ctx)


@_window_op("HammingWindow", {29: _TYPES})
def hamming_window_with_factors(
    *,
    size: int,
    periodic: bool = True,
    output_datatype: DType = DType.FLOAT32,
    alpha: float = 0.54,
    beta: float = 0.46,
    ctx: Context,
) -> Bounded | Expected:
    return _cosines((alpha, -beta), size, periodic, ctx)


@_window_op("BlackmanWindow", {17: _TYPES})
def blackman_window(
    *, size: int, periodic: bool = True, output_datatype: DType = DType.FLOAT32, ctx: Context
) -> Bounded | Expected:
    return _cosines((0.42, -0.5, 0.08), size, periodic, ctx)


def _edge(low: float, high: float, like: str | None = None) -> Operand:
    value_range = ValueRange(low, high, usual=(low, high))
    types = None if like else FLOATS | BF16
    return Operand(types, like, "float32", shape=lambda shapes, attrs: (), value_range=value_range)


@op(
    "MelWeightMatrix",
    {17: _TYPES},
    operands={
        "lower_edge_hertz": _edge(0, 300),
        "upper_edge_hertz": _edge(3000, 3900, like="lower_edge_hertz"),
    },
    dtype_from=_output_dtype,
    max_output_size=lambda shapes, attrs: (attrs["dft_length"] // 2 + 1) * attrs["num_mel_bins"],
)
def mel_weight_matrix(
    lower_edge_hertz: Array,
    upper_edge_hertz: Array,
    *,
    num_mel_bins: int,
    dft_length: int,
    sample_rate: int,
    output_datatype: DType = DType.FLOAT32,
    ctx: Context,
) -> Bounded | Expected:
    """ONNX's text does not place the triangles, so they are those of its test.

    Their corners are whole bins, and a step short of the upper edge. Where rounding can move a
    corner, the triangles that have it are open.
    """
    require(lower_edge_hertz.size == upper_edge_hertz.size == 1, "an edge must be one number")
    require(
        min(num_mel_bins, dft_length, sample_rate) > 0, "the sizes and the rate must be positive"
    )
    lower, upper = lower_edge_hertz.item(), upper_edge_hertz.item()
    require(0 <= lower <= upper <= sample_rate / 2, "the edges must rise from 0 to half the rate")
    pitches = np.linspace(math.log1p(lower / 700), math.log1p(upper / 700), num_mel_bins + 2, False)
    hertz, per_hertz = 700 * np.expm1(pitches), (dft_length + 1) / sample_rate
    unit = ctx.working_in(ctx.dtype_at(0).working).u
    slack = 8 * unit * (1 + pitches) * (hertz + 700)
    corners, least, most = (
        np.clip(np.floor((hertz + side * slack) * per_hertz), 0, dft_length // 2)
        for side in (0, -1, 1)
    )
    bins = np.arange(dft_length // 2 + 1)[:, None]
    left, peak, right = corners[:-2], corners[1:-1], corners[2:]
    slopes = np.where(bins < peak, (bins - left) / (peak - left), (right - bins) / (right - peak))
    y = np.where(bins == peak, 1.0, np.maximum(slopes, 0))
    moves = least != most
    is_open = (moves[:-2] | moves[1:-1] | moves[2:]) & (least[:-2] <= bins) & (bins <= most[2:])
    error = np.where(y < 1, 4 * ctx.working_in("float32").u * y, 0.0)
    return cast_to(ctx.dtype, y, error, is_open)
