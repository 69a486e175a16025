"""DeformConv."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite, sum_of
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be_anything
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.product.conv import at_tap, convolution, filter_shape, per_map
from opconform_reference.ops.product.sums import fitting
from opconform_reference.ops.vision import op
from opconform_reference.ops.vision.image import Images, Position, slack_of
from opconform_reference.ops.window.geometry import Windows, empty_image

Shapes = Sequence[Shape | None]


def _windows(shapes: Shapes, attrs: Attrs) -> Windows:
    settings = {name: value for name, value in attrs.items() if name != "offset_group"}
    return convolution(shapes[0] or (), shapes[1] or (), auto_pad="NOTSET", **settings).windows


def _mask_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    x, w = shapes[0] or (), shapes[1] or ()
    return x[0], attrs["offset_group"] * math.prod(w[2:]), *_windows(shapes, attrs).shape


def _offset_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    batch, taps, *places = _mask_shape(shapes, attrs)
    return batch, taps * len(places), *places


def _factors(fill_ctx: FillContext) -> ValueRange:
    return fitting(fill_ctx.dtype, math.prod(fill_ctx.shape_of(1)[1:]), factors=3)


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if not inputs[1].size or 0 in inputs[2].shape[1:]:
        return "ONNX does not say that there may be no filters or no windows"
    return empty_image(inputs, attrs)


@op(
    "DeformConv",
    {19: FLOATS, 22: FLOATS | BF16},
    operands={
        "w": Operand(shape=filter_shape),
        "offset": Operand(shape=_offset_shape, value_range=ValueRange(-1000, 1000, usual=(-2, 2))),
        "b": Operand(shape=lambda shapes, attrs: (shapes[1] or ())[:1]),
        "mask": Operand(shape=_mask_shape),
    },
    value_range=_factors,
    ambiguity=_ambiguity,
    max_output_size=lambda shapes, attrs: (
        (shapes[1] or ())[0] * math.prod((shapes[2] or ())[:1] + (shapes[2] or ())[2:])
    ),
)
def deform_conv(
    x: Array,
    w: Array,
    offset: Array,
    b: Array | None = None,
    mask: Array | None = None,
    *,
    dilations: Ints | None = None,
    group: int = 1,
    kernel_shape: Ints | None = None,
    offset_group: int = 1,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Bounded:
    """The bound is that of a sum, plus each sample's error times its weight and its mask."""
    attrs = {"dilations": dilations, "group": group, "kernel_shape": kernel_shape}
    attrs |= {"offset_group": offset_group, "pads": pads, "strides": strides}
    shapes = x.shape, w.shape
    placed = _windows(shapes, attrs)
    require(offset_group > 0 and x.shape[1] % offset_group == 0, "`offset_group` must divide C")
    wanted = _offset_shape(shapes, attrs)
    require(offset.shape == wanted, f"the offsets must have shape {list(wanted)}")
    wanted = _mask_shape(shapes, attrs)
    mask = np.ones(wanted) if mask is None else mask
    require(mask.shape == wanted, f"the mask must have shape {list(wanted)}")
    bias = per_map(np.zeros(len(w)) if b is None else b, len(w), x.ndim)
    sums = np.zeros((4, len(x), group, len(w) // group, math.prod(placed.shape)))
    if x.size and sums.size:
        _add_taps(sums, x, w, offset, mask, placed, offset_group, ctx)
    y, magnitude, inherited, unsure = sums.reshape(4, len(x), len(w), *placed.shape)
    total = sum_of(y + bias, magnitude + np.abs(bias), math.prod(w.shape[1:]) + 3, ctx)
    openness = may_be_anything(unsure > 0) | may_not_be_finite(~np.isfinite(y)) | total.advisory
    return Bounded(total.value, total.error + inherited, advisory=openness)


def _add_taps(
    sums: Array,
    x: Array,
    w: Array,
    offset: Array,
    mask: Array,
    placed: Windows,
    offset_group: int,
    ctx: Context,
) -> None:
    """Add up the result, its terms' magnitudes, their errors, and how many of them are unsure."""
    _, batch, group, maps, places = sums.shape
    count, rank = batch * offset_group, len(placed.axes)
    images = Images(x.reshape(count, -1, *x.shape[2:]), "zeros")
    offset, mask = offset.reshape(count, -1, rank, places), mask.reshape(count, -1, places, 1)
    for number, tap in enumerate(itertools.product(*map(range, w.shape[2:]))):
        lines = (axis.places()[:, k] for axis, k in zip(placed.axes, tap, strict=True))
        starts = np.meshgrid(*lines, indexing="ij")
        positions = []
        for axis, start, shift in zip(
            placed.axes, starts, offset[:, number].swapaxes(0, 1), strict=True
        ):
            largest = np.abs(start.ravel()) + axis.before + axis.span + np.abs(shift)
            positions.append(Position(start.ravel() + shift, slack_of(shift, largest, 2, ctx.u)))
        value, error, is_unsure, _ = images.interpolated(positions, ctx)
        value, error = value * mask[:, number], error * np.abs(finite(mask[:, number]))
        weights = at_tap(w, tap).reshape(group, maps, -1)
        sizes = np.abs(finite(weights))
        parts = [(weights, value), (sizes, np.abs(value)), (sizes, error)]
        parts += [(np.ones(sizes.shape), is_unsure)] * bool(is_unsure.any())
        for total, (matrix, samples) in zip(sums, parts, strict=False):
            total += matrix @ samples.swapaxes(1, 2).reshape(batch, group, -1, places)
