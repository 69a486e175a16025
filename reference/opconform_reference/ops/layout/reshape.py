"""Ops that keep the elements in their order and change only the shape."""

import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, FLOATS, Array, Shape, since
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import unsettled
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import negative_axis, require, wrap_axes
from opconform_reference.ops.layout import op
from opconform_reference.ops.layout.sizes import gaps
from opconform_reference.ops.layout.versions import SINCE_13, SINCE_21


@op(
    "Reshape",
    {5: CLASSIC, **SINCE_13, 14: CLASSIC | BF16, **since(19)},
    added={"allowzero": 14},
)
def reshape(x: Array, *, shape: Ints, allowzero: bool = False) -> Array:
    require(min(shape, default=0) >= -1, "a dimension is below -1")
    require(shape.count(-1) <= 1, "only one dimension may be -1")
    if not allowzero:
        require(0 not in shape[x.ndim :], "a 0 has no dimension of the input to copy")
        shape = tuple(size or x.shape[axis] for axis, size in enumerate(shape))
    if -1 in shape:
        require(0 not in shape, "-1 cannot be inferred beside a dimension of 0")
        shape = tuple(x.size // -math.prod(shape) if size == -1 else size for size in shape)
    require(math.prod(shape) == x.size, f"{x.size} elements do not fill shape {list(shape)}")
    return x.reshape(shape)


@op("Flatten", {1: FLOATS, 9: CLASSIC}, legal_axes=gaps, ambiguity=negative_axis)
@op("Flatten", {11: CLASSIC, **SINCE_13, **SINCE_21}, legal_axes=gaps)
def flatten(x: Array, *, axis: int = 1) -> Array:
    require(-x.ndim <= axis <= x.ndim, f"axis {axis} is out of range for rank {x.ndim}")
    return x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))


def _axes_of_one(shapes: Sequence[Shape | None], attrs: Attrs) -> list[int]:
    return [axis for axis, size in enumerate(shapes[0] or ()) if size == 1]


@op("Squeeze", {1: CLASSIC}, legal_axes=_axes_of_one, ambiguity=negative_axis)
@op("Squeeze", {11: CLASSIC, **SINCE_13, **SINCE_21}, legal_axes=_axes_of_one)
def squeeze(x: Array, *, axes: Ints | None = None, ctx: Context) -> Array | Expected:
    if axes is None:
        return np.squeeze(x)
    axes = wrap_axes(axes, x.ndim)
    require(all(x.shape[axis] == 1 for axis in axes), "only a dimension of 1 can be removed")
    # While `axes` was an attribute, ONNX's own evaluator took an empty list for an omitted one.
    may_remove_all = ctx.since < 13 and not axes and 1 in x.shape
    return Expected(np.squeeze(x, axes), advisory=unsettled(may_remove_all))


@op("Unsqueeze", {1: CLASSIC}, legal_axes=gaps, ambiguity=negative_axis)
@op("Unsqueeze", {11: CLASSIC, **SINCE_13, **SINCE_21}, legal_axes=gaps)
def unsqueeze(x: Array, *, axes: Ints) -> Array:
    return np.expand_dims(x, wrap_axes(axes, x.ndim + len(axes)))
