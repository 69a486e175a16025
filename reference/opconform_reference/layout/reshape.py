"""Ops that keep the elements in their order and change only the shape."""

import math

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.dtypes import ALL, BF16, CLASSIC, Array
from opconform_reference.layout.versions import SINCE_13, SINCE_21
from opconform_reference.op import op
from opconform_reference.validity import require, wrap_axes


@op(
    "Reshape",
    {5: CLASSIC, **SINCE_13, 14: CLASSIC | BF16, 19: ALL, **SINCE_21},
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


@op("Flatten", {11: CLASSIC, **SINCE_13, **SINCE_21})
def flatten(x: Array, *, axis: int = 1) -> Array:
    require(-x.ndim <= axis <= x.ndim, f"axis {axis} is out of range for rank {x.ndim}")
    return x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))


@op("Squeeze", {11: CLASSIC, **SINCE_13, **SINCE_21})
def squeeze(x: Array, *, axes: Ints | None = None) -> Array:
    if axes is None:
        return np.squeeze(x)
    axes = wrap_axes(axes, x.ndim)
    require(all(x.shape[axis] == 1 for axis in axes), "only a dimension of 1 can be removed")
    return np.squeeze(x, axes)


@op("Unsqueeze", {11: CLASSIC, **SINCE_13, **SINCE_21})
def unsqueeze(x: Array, *, axes: Ints) -> Array:
    return np.expand_dims(x, wrap_axes(axes, x.ndim + len(axes)))
