"""MaxPool and GlobalMaxPool."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from opconform_reference import bounds
from opconform_reference.attr import Ints
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, BYTES, FLOATS, Array, widen
from opconform_reference.op import Attrs, op
from opconform_reference.outputs import Expected
from opconform_reference.window.geometry import (
    AutoPad,
    Windows,
    empty_image,
    padded_size,
    pool_doubt,
    pool_windows,
    spatial_axes,
    windows,
)

PADDING = -1  # the index of what is no element


def _first_of_equal_maxima(
    outputs: Sequence[Array], inputs: Sequence[Array | None], attrs: Attrs
) -> Sequence[Array]:
    """The index of any of a window's maxima is right."""
    if len(outputs) < 2 or inputs[0] is None:
        return outputs
    x, column_major = widen(inputs[0]), attrs["storage_order"]
    pool = pool_windows(x.shape, attrs)
    y = _greatest(x, pool)
    right = np.zeros(y.shape, bool)
    for indices, is_maximum in _candidates(x, y, pool, column_major):
        right |= is_maximum & (indices == outputs[1])
    return outputs[0], np.where(right, _first_indices(x, y, pool, column_major), outputs[1])


@op(
    "MaxPool",
    {11: FLOATS, 12: FLOATS | BYTES, 22: FLOATS | BYTES | BF16},
    max_outputs=2,
    canonical=_first_of_equal_maxima,
    doubt=pool_doubt,
    growth=padded_size,
)
def max_pool(
    x: Array,
    *,
    kernel_shape: Ints,
    strides: Ints | None = None,
    dilations: Ints | None = None,
    pads: Ints | None = None,
    auto_pad: AutoPad = "NOTSET",
    ceil_mode: bool = False,
    storage_order: bool = False,
    ctx: Context,
) -> tuple[Expected, Expected]:
    pool = windows(x.shape[2:], kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)
    y = _greatest(x, pool)
    unsettled = pool.unsettled(says_to_drop=ctx.since >= 22) or np.isnan(y) | (pool.counts() == 0)
    # Runtimes keep the planes in row-major order and turn only each plane. ONNX does not say.
    planes_unsettled = storage_order and math.prod(x.shape[:2]) > 1
    indices = _first_indices(x, y, pool, storage_order)
    return bounds.selected(y, unsettled), bounds.selected(indices, unsettled | planes_unsettled)


@op("GlobalMaxPool", {1: FLOATS, 22: FLOATS | BF16}, doubt=empty_image)
def global_max_pool(x: Array) -> Expected:
    y = x.max(spatial_axes(x), keepdims=True, initial=-np.inf)
    return bounds.selected(y, np.isnan(y) | (x.size == 0))


def _greatest(x: Array, pool: Windows) -> Array:
    lowest = -np.inf if bounds.is_float(x) else np.iinfo(x.dtype).min
    return pool.reduced(np.maximum, x, lowest)


def _first_indices(x: Array, y: Array, pool: Windows, column_major: bool) -> Array:
    first = np.full(y.shape, PADDING, np.int64)
    for indices, is_maximum in _candidates(x, y, pool, column_major):
        np.copyto(first, indices, where=is_maximum & (first == PADDING))
    return first


def _candidates(
    x: Array, y: Array, pool: Windows, column_major: bool
) -> Iterator[tuple[Array, Array]]:
    """For each tap, the flat index of what it meets, and whether that is the window's maximum."""
    plane = math.prod(x.shape[2:])
    within = np.arange(plane).reshape(x.shape[2:], order="F" if column_major else "C")
    planes = np.arange(math.prod(x.shape[:2])).reshape(x.shape[:2] + (1,) * within.ndim)
    values, indices = pool.padded(x), pool.padded(planes * plane + within, PADDING)
    for _, tap in pool.taps():
        is_maximum = (values[tap] == y) | np.isnan(values[tap])
        yield indices[tap], is_maximum & (indices[tap] != PADDING)
