"""RoiAlign. ONNX's text leaves the details to its tests, which follow Detectron."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be, may_be_anything, may_lie_between
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.vision import op
from opconform_reference.ops.vision.grids import with_headroom
from opconform_reference.ops.vision.image import Images, Position, slack_of
from opconform_reference.ops.vision.regions import corner_range, in_order, region_ambiguity

Mode = Literal["avg", "max"]

_MOST_SAMPLES = 2**26  # of one region, in all channels


class _Side(NamedTuple):
    """A region along one axis."""

    start: float
    length: float
    bins: int
    counts: list[int]  # of samples in a bin: the true one, then any that rounding can give
    slack: float

    def positions(self, count: int) -> Array:
        return self.start + (np.arange(self.bins * count) + 0.5) * self.length / (self.bins * count)


class _Pooled(NamedTuple):
    """One region's bins. Other readings, and samples on the image's edge, give `low` to `high`."""

    value: Array
    error: Array
    low: Array
    high: Array
    is_unsure: Array


def _output_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    bins: int = attrs["output_height"] * attrs["output_width"]
    return (shapes[1] or ())[0] * (shapes[0] or ())[1] * bins


def _image_numbers(fill_ctx: FillContext) -> ValueRange:
    return ValueRange(0, fill_ctx.shape_of(0)[0] - 1, strict=True)


_roi_align_op = functools.partial(
    op,
    "RoiAlign",
    operands={
        "rois": Operand(
            shape=lambda shapes, attrs: (6, 4), value_range=corner_range, adjust=in_order
        ),
        "batch_indices": Operand(
            frozenset({DType.INT64}),
            shape=lambda shapes, attrs: (shapes[1] or ())[:1],
            value_range=_image_numbers,
        ),
    },
    value_range=with_headroom,
    ambiguity=region_ambiguity,
    max_output_size=_output_size,
)


@_roi_align_op({16: FLOATS, 22: FLOATS | BF16})
def roi_align(
    x: Array,
    rois: Array,
    batch_indices: Array,
    *,
    coordinate_transformation_mode: Literal["half_pixel", "output_half_pixel"] = "half_pixel",
    mode: Mode = "avg",
    output_height: int = 1,
    output_width: int = 1,
    sampling_ratio: int = 0,
    spatial_scale: float = 1.0,
    ctx: Context,
) -> Bounded:
    require(x.ndim == 4 and 0 not in x.shape[2:], "the input must have rank 4, and pixels")
    require(rois.ndim == 2 and rois.shape[1] == 4, "the regions must have shape [R, 4]")
    require(batch_indices.shape == rois.shape[:1], "each region needs one batch index")
    require(
        ((batch_indices >= 0) & (batch_indices < len(x))).all(), "a batch index is out of range"
    )
    require(min(output_height, output_width) > 0, "the output's height and width must be positive")
    require(sampling_ratio >= 0, "`sampling_ratio` can't be negative")
    corners = rois * spatial_scale
    require(np.isfinite(corners).all(), "the regions must be finite")
    is_shifted, bins = coordinate_transformation_mode == "half_pixel", (output_height, output_width)
    images = Images(x, "border")
    shape = len(rois), x.shape[1], *bins
    y, error = np.zeros((2, *shape))
    is_unsure, is_empty = np.zeros(shape, bool), np.zeros((len(rois), 1, 1, 1), bool)
    ranges: list[Array] = []
    for n, (x1, y1, x2, y2) in enumerate(corners if y.size else ()):
        pairs = zip(np.array([[y1, y2], [x1, x2]]), bins, strict=True)
        sides = [_side(*pair, is_shifted, sampling_ratio, ctx) for pair in pairs]
        most = math.prod(max(side.counts) * side.bins for side in sides) * x.shape[1]
        require(most <= _MOST_SAMPLES, f"a region has over {_MOST_SAMPLES:,} samples")
        is_empty[n] = any(0 in side.counts for side in sides)
        readings = [
            reading
            for counts in itertools.product(*(side.counts for side in sides))
            for reading in _pooled(images, batch_indices[n : n + 1], sides, counts, mode, ctx)
        ]
        y[n], error[n] = readings[0].value, readings[0].error
        for each in readings:
            is_unsure[n] |= each.is_unsure
        others = [x for x in readings if x is not readings[0] or (x.low < x.high).any()]
        ranges += [np.full((2, *shape), np.inf) for _ in others[len(ranges) :]]
        for ends, each in zip(ranges, others, strict=False):
            ends[:, n] = each.low - each.error, each.high + each.error
    openness = may_be_anything(is_unsure) | may_be(is_empty | np.isinf(y), np.nan)
    for low, high in ranges:
        openness |= may_lie_between(low < np.inf, low, high)
    return Bounded(y, error, advisory=openness)


@_roi_align_op({10: FLOATS})
def roi_align_without_shift(
    x: Array,
    rois: Array,
    batch_indices: Array,
    *,
    mode: Mode = "avg",
    output_height: int = 1,
    output_width: int = 1,
    sampling_ratio: int = 0,
    spatial_scale: float = 1.0,
    ctx: Context,
) -> Bounded:
    return roi_align(
        *(x, rois, batch_indices),
        coordinate_transformation_mode="output_half_pixel",
        mode=mode,
        output_height=output_height,
        output_width=output_width,
        sampling_ratio=sampling_ratio,
        spatial_scale=spatial_scale,
        ctx=ctx,
    )


def _side(ends: Array, bins: int, is_shifted: bool, sampling_ratio: int, ctx: Context) -> _Side:
    start, length, largest = ends[0] - 0.5 * is_shifted, ends[1] - ends[0], np.abs(ends).sum() + 1
    leeway = slack_of(ends, largest, 4, ctx.u).max()
    lengths = np.maximum(length + np.array([0, -leeway, leeway]), -np.inf if is_shifted else 1)
    counts = [sampling_ratio or max(math.ceil(each / bins), 0) for each in lengths]
    return _Side(start, lengths[0], bins, list(dict.fromkeys(counts)), 8 * ctx.u * largest)


def _pooled(
    images: Images, image: Array, sides: list[_Side], counts: Shape, mode: Mode, ctx: Context
) -> list[_Pooled]:
    """Return a region's bins for these numbers of samples, under each reading of the mode."""
    if 0 in counts:
        zeros = np.zeros((1, 1, 1))
        return [_Pooled(zeros, zeros, zeros, zeros, zeros > 0)]
    lines = (side.positions(count) for side, count in zip(sides, counts, strict=True))
    grids = [each.reshape(1, -1) for each in np.meshgrid(*lines, indexing="ij")]
    positions, outside = [], []
    for at, side, size in zip(grids, sides, images.sizes, strict=True):
        positions.append(Position(np.clip(at, 0, size - 1), np.full(at.shape, side.slack)))
        beyond = np.maximum(-1 - at, at - size)[..., None]
        outside.append([beyond > margin for margin in (0, side.slack, -side.slack)])
    is_out, is_surely_out, may_be_out = np.any(outside, 0)

    def over_bins(step: np.ufunc, samples: Array) -> Array:
        split = samples.reshape(sides[0].bins, counts[0], sides[1].bins, counts[1], -1)
        return np.asarray(step.reduce(step.reduce(split, 1), 2)).transpose(2, 0, 1)

    def pool(samples: Array) -> Array:
        if mode == "max":
            return over_bins(np.maximum, samples)
        return np.asarray(over_bins(np.add, samples) / count)

    count, found = math.prod(counts), images.interpolated(positions, ctx, image)
    errors, is_unsure, readings = found.error, found.is_unsure, [found.value]
    if mode == "max":
        # ONNX's tests take the greatest weighted pixel. Its text takes the greatest sample.
        readings.insert(0, functools.reduce(np.maximum, images.terms(positions, image)))
        is_unsure = is_unsure | ~np.isfinite(found.value)
    else:
        errors = errors + (count + 4) * ctx.u_sum * found.scale
    error = pool(np.where(is_surely_out, 0.0, errors))
    # A kernel may leave a sample out by giving weights of 0 to any pixels, and so meet a NaN.
    is_unsure = over_bins(np.logical_or, is_unsure | (may_be_out & images.has_specials[image]))
    results = []
    for samples in readings:
        low = high = value = pool(np.where(is_out, 0.0, samples))
        if (may_be_out != is_surely_out).any():
            ends = np.where(is_surely_out, 0.0, samples), np.where(may_be_out, 0.0, samples)
            low, high = pool(np.minimum(*ends)), pool(np.maximum(*ends))
        results.append(_Pooled(value, error, low, high, is_unsure))
    return results
