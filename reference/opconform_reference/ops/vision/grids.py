"""GridSample, and AffineGrid, which makes its grids."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from opconform_reference.core.alternatives import may_give, may_not_be_finite
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite, subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, FLOATS, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import SETTLED, may_be, may_be_anything, may_lie_between
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.vision import op
from opconform_reference.ops.vision.image import Images, Padding, Position, slack_of
from opconform_reference.ops.vision.integers import cast_to
from opconform_reference.ops.window.geometry import empty_image, spatial_axes

Shapes = Sequence[Shape | None]
PaddingMode = Literal["zeros", "border", "reflection"]


def with_headroom(fill_ctx: FillContext) -> ValueRange:
    """Return a range in which neither a few terms' sum nor a cubic's overshoot can overflow."""
    high = fill_ctx.dtype.max / 1024 if fill_ctx.dtype.is_float else math.inf
    return ValueRange(-high, high)


def _grid_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    batch, _, *sizes = shapes[0] or ()
    return batch, *(size + 2 for size in sizes), len(sizes)


def _sampled_size(shapes: Shapes, attrs: Attrs) -> int:
    return math.prod([*(shapes[0] or ())[:2], *(shapes[1] or ())[1:-1]])


def _grid_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if not np.isfinite(inputs[1]).all():
        return "ONNX gives no result for a position that is not finite"
    return empty_image(inputs, attrs)


_GRID = Operand(
    {16: FLOATS, 22: FLOATS | BF16},
    shape=_grid_shape,
    value_range=ValueRange(-1000, 1000, usual=(-1.25, 1.25)),
)
_grid_sample_op = functools.partial(
    op,
    "GridSample",
    operands={"grid": _GRID},
    value_range=with_headroom,
    ambiguity=_grid_ambiguity,
    max_output_size=_sampled_size,
)


@_grid_sample_op({16: CLASSIC})
def grid_sample_of_planes(
    x: Array,
    grid: Array,
    *,
    mode: Literal["bilinear", "nearest", "bicubic"] = "bilinear",
    padding_mode: PaddingMode = "zeros",
    align_corners: bool = False,
    ctx: Context,
) -> Bounded | Expected:
    require(x.ndim == 4, "before opset 20, the input must have rank 4")
    return _sampled(x, grid, mode.removeprefix("bi"), padding_mode, align_corners, ctx)


@_grid_sample_op({20: CLASSIC, 22: CLASSIC | BF16})
def grid_sample(
    x: Array,
    grid: Array,
    *,
    mode: Literal["linear", "nearest", "cubic"] = "linear",
    padding_mode: PaddingMode = "zeros",
    align_corners: bool = False,
    ctx: Context,
) -> Bounded | Expected:
    return _sampled(x, grid, mode, padding_mode, align_corners, ctx)


def _sampled(
    x: Array, grid: Array, mode: str, padding_mode: PaddingMode, align_corners: bool, ctx: Context
) -> Bounded | Expected:
    rank = len(spatial_axes(x))
    fits = grid.ndim == x.ndim and (len(grid), grid.shape[-1]) == (len(x), rank)
    require(fits, f"the grid needs the shape [{len(x)}, ..., {rank}], of rank {x.ndim}")
    shape = *x.shape[:2], *grid.shape[1:-1]
    if 0 in shape:
        return Expected(np.zeros(shape, x.dtype))
    require(x.size, "an image without pixels can't be sampled")
    unit = ctx.working_in(ctx.dtype_at(1).working).u
    columns = np.moveaxis(grid.reshape(len(x), -1, rank), -1, 0)[::-1]
    pairs = zip(columns, x.shape[2:], strict=True)
    positions = [_in_pixels(column, size, align_corners, unit) for column, size in pairs]
    folded: Padding = "reflect" if align_corners else "mirror"
    padding: Padding = folded if padding_mode == "reflection" else padding_mode
    if mode == "nearest":
        return _nearest(Images(x, padding), positions, shape, ctx)
    images = Images(x.astype(np.float64), padding, is_cubic=mode == "cubic")
    y = _interpolated(images, positions, shape, ctx)
    if mode == "cubic" and padding == "border":
        for other, is_moved in _clamped(positions, images.sizes, 0.0 if align_corners else 0.5):
            where = np.broadcast_to(is_moved.reshape(len(x), 1, *shape[2:]), shape)
            also = may_give(where, _interpolated(images, other, shape, ctx), ctx)
            y = replace(y, advisory=also | y.advisory)
    return y


def _in_pixels(normalized: Array, size: int, align_corners: bool, unit: float) -> Position:
    """The slack is 4 roundings of the largest intermediate. That has room for a reflection."""
    at = (normalized * (size - align_corners) + (size - 1)) / 2
    return Position(at, slack_of(normalized, (np.abs(normalized) + 1) * size / 2, 4, unit))


def _by_channel(samples: Array, shape: Shape) -> Array:
    return np.broadcast_to(samples.swapaxes(1, 2), (*shape[:2], samples.shape[1])).reshape(shape)


def _interpolated(
    images: Images, positions: Sequence[Position], shape: Shape, ctx: Context
) -> Bounded | Expected:
    found = images.interpolated(positions, ctx)
    value, error, is_unsure = (_by_channel(each, shape) for each in found[:3])
    y = cast_to(ctx.dtype, value, error, is_unsure)
    return replace(y, advisory=may_be(np.isinf(value), np.nan) | y.advisory)


def _clamped(
    positions: Sequence[Position], sizes: Shape, margin: float
) -> Iterator[tuple[list[Position], Array]]:
    """Yield the positions with those outside the image moved onto its border, on any of the axes.

    ONNX's reference does that before a cubic filter. PyTorch clamps only the filter's taps.
    """
    choices = []
    for (at, slack), size in zip(positions, sizes, strict=True):
        is_outside = np.maximum(-at, at - (size - 1)) + slack > margin
        moved = np.where(is_outside, np.clip(at, 0, size - 1), at)
        choices.append([Position(at, slack), Position(moved, slack)])
    for other in list(itertools.product(*choices))[1:]:
        moves = [ours.at != each.at for ours, each in zip(positions, other, strict=True)]
        yield list(other), np.any(moves, 0)


def _nearest(images: Images, positions: Sequence[Position], shape: Shape, ctx: Context) -> Expected:
    """Halves go to the even index. Where rounding can move a position past one, either is open."""
    y = _by_channel(images.pixels_at([np.rint(each.at) for each in positions]), shape)
    choices, is_wild = [], np.zeros(positions[0].at.shape, bool)
    for position, size in zip(positions, images.sizes, strict=True):
        at, slack = position
        is_wild |= ~np.isfinite(at) | ((slack >= 0.5) & ~images.is_far_outside(position, size))
        if images.padding == "mirror":
            # Mirroring turns even indices into odd ones, and may come before the rounding or after.
            slack = np.where((at < 0) | (at > size - 1), np.maximum(slack, 2.0**-30), slack)
        low, high = np.rint(at - slack), np.rint(at + slack)
        choices.append([low, high] if (low != high).any() else [low])
    openness = SETTLED
    for indices in itertools.product(*choices):
        other = _by_channel(images.pixels_at(indices), shape)
        openness |= may_be(other != y, other)
    wild = _by_channel(is_wild[..., None], shape)
    if ctx.dtype.is_float:
        openness |= may_be_anything(wild) | may_be(subnormal(y, ctx), 0.0)
    else:
        openness |= may_lie_between(wild, *np.array(ctx.dtype.limits, y.dtype))
    return Expected(y, advisory=openness)


def _theta_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    batch, _, *sizes = attrs["size"]
    return batch, len(sizes), len(sizes) + 1


def _single_corner(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if attrs["align_corners"] and 1 in attrs["size"][2:]:
        return "ONNX's formula for `align_corners` divides by zero for a length of 1"
    return "ONNX does not say that a size may be 0" if 0 in attrs["size"] else None


@op(
    "AffineGrid",
    {20: FLOATS | BF16},
    operands={"theta": Operand(shape=_theta_shape)},
    value_range=with_headroom,
    ambiguity=_single_corner,
    max_output_size=lambda shapes, attrs: 3 * attrs["size"][0] * math.prod(attrs["size"][2:]),
)
def affine_grid(theta: Array, *, size: Ints, align_corners: bool = False, ctx: Context) -> Bounded:
    """The bound is E = 12 u sum(|theta|), over a row of theta.

    A coordinate from -1 to 1 errs by up to 6 u, however small it is, and the sum by up to 6 u S.
    """
    require(len(size) in (4, 5) and min(size) >= 0, "`size` needs 4 or 5 sizes")
    wanted = _theta_shape((), {"size": size})
    require(theta.shape == wanted, f"theta must have shape {list(wanted)}")
    lines = [(2 * np.arange(n) + 1 - n) / max(n - align_corners, 1) for n in size[2:]]
    coordinates = np.meshgrid(*lines, indexing="ij")[::-1]
    points = np.stack([*coordinates, np.ones(size[2:])], -1)
    y = np.einsum("...j,nij->n...i", points, theta)
    rows = theta.reshape(size[0], *[1] * len(lines), *wanted[1:])
    error = 12 * ctx.u * np.abs(finite(rows)).sum(-1) + 4 * ctx.floor
    # A single coordinate may be put anywhere from -1 to 1, or be 0 / 0.
    is_single = np.array([align_corners and n == 1 for n in size[:1:-1]])
    leeway = np.abs(rows[..., :-1][..., is_single]).sum(-1)
    openness = may_be(is_single.any(), y, error=error + leeway) | may_be(is_single.any(), np.nan)
    return Bounded(y, error, advisory=openness | may_not_be_finite(np.isinf(rows).any(-1)))
