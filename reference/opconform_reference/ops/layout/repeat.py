"""Ops that join tensors, or copies of one."""

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import CLASSIC, Array
from opconform_reference.core.validity import broadcast_shape, negative_axis, require, wrap_axis
from opconform_reference.ops.layout import op, sizes
from opconform_reference.ops.layout.versions import SINCE_13


@op("Concat", {4: CLASSIC}, ambiguity=negative_axis)
@op("Concat", {11: CLASSIC, **SINCE_13})
def concat(*inputs: Array, axis: int) -> Array:
    axis = wrap_axis(axis, inputs[0].ndim)
    others = {(x.ndim, x.shape[:axis], x.shape[axis + 1 :]) for x in inputs}
    require(len(others) == 1, f"the shapes may differ only along axis {axis}")
    return np.concatenate(inputs, axis)


@op("Tile", {6: CLASSIC, **SINCE_13}, max_output_size=sizes.tiled)
def tile(x: Array, *, repeats: Ints) -> Array:
    require(len(repeats) == x.ndim, f"`repeats` needs {x.ndim} numbers")
    require(min(repeats, default=0) >= 0, "`repeats` must not be negative")
    return np.tile(x, repeats)


@op("Expand", {8: CLASSIC, **SINCE_13}, max_output_size=sizes.expanded)
def expand(x: Array, *, shape: Ints) -> Array:
    require(min(shape, default=0) >= 0, "a dimension is negative")
    return np.broadcast_to(x, broadcast_shape(x.shape, shape)).copy()
