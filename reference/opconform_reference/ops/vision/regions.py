"""MaxRoiPool, and what it shares with RoiAlign. ONNX gives no formula, so this is Fast R-CNN's."""

import itertools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be, may_be_anything, may_lie_between
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.vision import op
from opconform_reference.ops.window.geometry import empty_image


def corner_range(fill_ctx: FillContext) -> ValueRange:
    """Generated regions lie on the image, or reach a little past it."""
    extent = max(fill_ctx.shape_of(0)[2:]) / fill_ctx.attrs["spatial_scale"]
    return ValueRange(-extent, 2 * extent, usual=(-0.1 * extent, 1.1 * extent))


def in_order(corners: Array, fill_ctx: FillContext) -> Array:
    """Put each region's upper left corner first."""
    return np.sort(np.nan_to_num(corners, posinf=0, neginf=0).reshape(-1, 2, 2), 1).reshape(
        corners.shape
    )


def region_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    corners = inputs[1][:, -4:]
    if (corners[:, 2:] < corners[:, :2]).any():
        return "ONNX does not say that a region may end before it starts"
    return empty_image(inputs, attrs)


def _with_image_numbers(rois: Array, fill_ctx: FillContext) -> Array:
    numbers = fill_ctx.rng.integers(min(fill_ctx.shape_of(0)[0], 256), size=(len(rois), 1))
    return np.hstack([numbers, in_order(rois[:, 1:], fill_ctx)])


class _Bins(NamedTuple):
    """Each field holds the start and the end of each bin along one axis, as [2, bin]."""

    true: Array
    inner: Array  # what every right kernel's bin holds
    outer: Array  # what some right kernel's bin holds


@op(
    "MaxRoiPool",
    {1: FLOATS, 22: FLOATS | BF16},
    operands={
        "rois": Operand(
            shape=lambda shapes, attrs: (6, 5), value_range=corner_range, adjust=_with_image_numbers
        )
    },
    ambiguity=region_ambiguity,
    max_output_size=lambda shapes, attrs: math.prod(
        [(shapes[1] or ())[0], (shapes[0] or ())[1], *attrs["pooled_shape"]]
    ),
)
def max_roi_pool(
    x: Array, rois: Array, *, pooled_shape: Ints, spatial_scale: float = 1.0, ctx: Context
) -> Expected:
    """An empty bin gives 0. Where rounding can move a bin's edge, the maximum lies in a range."""
    require(x.ndim == 4, "the input must have rank 4")
    require(rois.ndim == 2 and rois.shape[1] == 5, "the regions must have shape [R, 5]")
    require(
        len(pooled_shape) == 2 and min(pooled_shape) > 0, "`pooled_shape` needs 2 positive sizes"
    )
    require(np.isin(rois[:, 0], np.arange(len(x))).all(), "a batch index is out of range")
    corners = rois[:, 1:] * spatial_scale
    require((np.abs(corners) < 2**30).all(), "the regions must be finite, and fit 31 bits")
    y, low, high = np.zeros((3, len(rois), x.shape[1], *pooled_shape))
    for n, (x1, y1, x2, y2) in enumerate(corners):
        image = x[int(rois[n, 0])]
        rows = _bins(y1, y2, pooled_shape[0], x.shape[2], ctx)
        columns = _bins(x1, x2, pooled_shape[1], x.shape[3], ctx)
        y[n] = low[n] = high[n] = _maxima(image, rows.true, columns.true)
        if any((each.inner != each.outer).any() for each in (rows, columns)):
            inner, outer = (rows.inner, columns.inner), (rows.outer, columns.outer)
            low[n], high[n] = _maxima(image, *inner), _maxima(image, *outer)
            may_be_empty = np.logical_or.outer(*(start >= end for start, end in inner))
            if may_be_empty.any():
                low[n] = np.where(may_be_empty, np.minimum(-_maxima(-image, *outer), 0), low[n])
                high[n] = np.where(may_be_empty, np.maximum(high[n], 0), high[n])
    openness = may_lie_between(low < high, low, high) | may_be_anything(np.isnan(high))
    # A search for the maximum may start from the lowest finite number.
    openness |= may_be(low == -np.inf, -ctx.dtype.max) | may_be(subnormal(y, ctx), 0.0)
    return Expected(y, advisory=openness)


def _bins(first: float, last: float, count: int, size: int, ctx: Context) -> _Bins:
    """Corners round to the nearest pixel. A half goes away from 0, or perhaps the other way."""

    def roundings(corner: float) -> list[int]:
        nearest = int(math.copysign(math.floor(abs(corner) + 0.5), corner))
        slack = 2 * ctx.u * (abs(corner) + 1)
        return [nearest, math.ceil(corner - slack - 0.5), math.floor(corner + slack + 0.5)]

    readings = []
    for start, end in dict.fromkeys(itertools.product(roundings(first), roundings(last))):
        length = max(end - start + 1, 1)
        edges = np.arange(count + 1) * length / count
        # A kernel may round length / count, or 1 / count, before it multiplies.
        is_exact = count.bit_count() == 1 and length * count * ctx.u <= 1
        for scale in (1,) if is_exact else (1, 1 - 4 * ctx.u, 1 + 4 * ctx.u):
            readings.append(
                start + np.array([np.floor(edges[:-1] * scale), np.ceil(edges[1:] * scale)])
            )
    starts, ends = np.clip(readings, 0, size).astype(np.int64).swapaxes(0, 1)
    kinds = (starts[0], ends[0]), (starts.max(0), ends.min(0)), (starts.min(0), ends.max(0))
    return _Bins(*map(np.array, kinds))


def _maxima(image: Array, rows: Array, columns: Array) -> Array:
    left = columns[0].min()
    region = image[..., left : columns[1].max()]
    bands = np.stack([region[:, start:end].max(1, initial=-np.inf) for start, end in rows.T], 1)
    spans = np.maximum(columns - left, 0).T
    y = np.stack([bands[..., start:end].max(2, initial=-np.inf) for start, end in spans], 2)
    return np.where(np.logical_or.outer(rows[0] >= rows[1], columns[0] >= columns[1]), 0.0, y)
