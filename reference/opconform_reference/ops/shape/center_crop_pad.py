"""CenterCropPad."""

import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import BF16, CLASSIC, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.validity import require, wrap_axes
from opconform_reference.ops.shape import op


def _result_shape(given: Shape, shape: Ints, axes: Ints | None) -> Shape:
    axes = wrap_axes(range(len(given)) if axes is None else axes, len(given))
    require(len(shape) == len(axes), f"`shape` must have one size for each of {len(axes)} axes")
    require(min(shape, default=0) >= 0, "a size can't be negative")
    sizes = dict(enumerate(given)) | dict(zip(axes, shape, strict=True))
    return tuple(sizes.values())


def _result_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    return math.prod(_result_shape(shapes[0] or (), attrs["shape"], attrs["axes"]))


def _middle(shape: Shape, other: Shape) -> tuple[slice, ...]:
    """Return the part of a shape that another one covers when they are centred on each other."""
    pairs = zip(shape, map(min, shape, other), strict=True)
    return tuple(slice((size - kept) // 2, (size + kept) // 2) for size, kept in pairs)


@op("CenterCropPad", {18: CLASSIC | BF16}, max_output_size=_result_size)
def center_crop_pad(x: Array, *, shape: Ints, axes: Ints | None = None) -> Array:
    y = np.zeros(_result_shape(x.shape, shape, axes), x.dtype)
    y[_middle(y.shape, x.shape)] = x[_middle(x.shape, y.shape)]
    return y
