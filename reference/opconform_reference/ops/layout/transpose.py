"""Transpose, and the ops that are a transpose between two reshapes."""

from typing import Literal

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import BF16, CLASSIC, Array, Shape
from opconform_reference.core.validity import require
from opconform_reference.ops.layout import op
from opconform_reference.ops.layout.versions import SINCE_13, SINCE_21


@op("Transpose", {1: CLASSIC, **SINCE_13, **SINCE_21})
def transpose(x: Array, *, perm: Ints | None = None) -> Array:
    if perm is not None:
        require(sorted(perm) == list(range(x.ndim)), "`perm` must name each axis once")
    return x.transpose(perm)


@op("DepthToSpace", {1: CLASSIC, 11: CLASSIC, **SINCE_13, 28: CLASSIC | BF16}, added={"mode": 11})
def depth_to_space(x: Array, *, blocksize: int, mode: Literal["DCR", "CRD"] = "DCR") -> Array:
    n, c, h, w = _image_shape(x, blocksize)
    depth, left = divmod(c, blocksize**2)
    require(not left, f"{c} channels do not make blocks of {blocksize} x {blocksize}")
    if mode == "DCR":
        blocks = x.reshape(n, blocksize, blocksize, depth, h, w).transpose(0, 3, 4, 1, 5, 2)
    else:
        blocks = x.reshape(n, depth, blocksize, blocksize, h, w).transpose(0, 1, 4, 2, 5, 3)
    return blocks.reshape(n, depth, h * blocksize, w * blocksize)


@op("SpaceToDepth", {1: CLASSIC, **SINCE_13})
def space_to_depth(x: Array, *, blocksize: int) -> Array:
    return space_to_depth_in_either_order(x, blocksize=blocksize)


@op("SpaceToDepth", {28: CLASSIC | BF16})
def space_to_depth_in_either_order(
    x: Array, *, blocksize: int, mode: Literal["DCR", "CRD"] = "DCR"
) -> Array:
    n, c, h, w = _image_shape(x, blocksize)
    require(h % blocksize == w % blocksize == 0, f"blocks of {blocksize} do not tile {h} x {w}")
    rows, columns = h // blocksize, w // blocksize
    order = (0, 3, 5, 1, 2, 4) if mode == "DCR" else (0, 1, 3, 5, 2, 4)
    blocks = x.reshape(n, c, rows, blocksize, columns, blocksize).transpose(order)
    return blocks.reshape(n, c * blocksize**2, rows, columns)


def _image_shape(x: Array, blocksize: int) -> Shape:
    require(x.ndim == 4, "the input must have rank 4")
    require(blocksize > 0, "`blocksize` must be positive")
    return x.shape
