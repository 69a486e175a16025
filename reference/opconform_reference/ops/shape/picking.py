"""NonZero, Compress and Unique, whose outputs have a length that depends on the values."""

import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.bounds import is_float, subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, BOOL, CLASSIC, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be_anything, unsettled
from opconform_reference.core.operand import Operand
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.shape import op


@op(
    "NonZero",
    {9: CLASSIC, 13: CLASSIC | BF16},
    max_output_size=lambda shapes, attrs: len(shapes[0] or ()) * math.prod(shapes[0] or ()),
)
def non_zero(x: Array, *, ctx: Context) -> Expected:
    """A device that reads a subnormal number as zero finds fewer elements."""
    places = np.ascontiguousarray(np.argwhere(x).T, np.int64)
    return Expected(places, advisory=unsettled(is_float(x) and subnormal(x, ctx).any()))


def _slice_count(shape: Shape, axis: int | None) -> int:
    return math.prod(shape) if axis is None else shape[wrap_axis(axis, len(shape))]


def _long_condition(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[1].size > _slice_count(inputs[0].shape, attrs["axis"]):
        return "ONNX does not say whether the condition may be longer than the axis"
    return None


_CONDITION = Operand(
    BOOL, shape=lambda shapes, attrs: (_slice_count(shapes[0] or (), attrs["axis"]),)
)


@op(
    "Compress",
    {9: CLASSIC, 11: CLASSIC, 28: CLASSIC | BF16},
    operands={"condition": _CONDITION},
    ambiguity=_long_condition,
)
def compress(x: Array, condition: Array, *, axis: int | None = None, ctx: Context) -> Array:
    require(x.ndim >= 1, "the input must have rank 1 or more")
    require(condition.ndim == 1, "the condition must have rank 1")
    require(ctx.since >= 11 or (axis or 0) >= 0, "a negative axis needs opset 11")
    count = _slice_count(x.shape, axis)
    require(not condition[count:].any(), f"the condition picks a slice past the {count} there are")
    return np.compress(condition[:count], x, axis)


@op("Unique", {11: CLASSIC, 28: CLASSIC | BF16}, max_outputs=4)
def unique(
    x: Array, *, axis: int | None = None, sorted: bool = True, ctx: Context
) -> tuple[Expected, ...]:
    """All NaNs count as one value, which is the greatest, as in NumPy.

    ONNX does not say so, and a NaN breaks the order that a sort relies on. So with one, any result
    is open. The same goes for a subnormal number, which a device may take for zero.
    """
    source = x.reshape(-1) if axis is None else x
    axis = 0 if axis is None else wrap_axis(axis, x.ndim)
    slices = np.moveaxis(source, axis, 0)
    first, inverse = _equal_rows(slices.reshape(len(slices), math.prod(slices.shape[1:])))
    if not sorted:
        order = np.argsort(first)
        first, inverse = first[order], np.argsort(order)[inverse]
    indices = (each.astype(np.int64) for each in (first, inverse, np.bincount(inverse)))
    is_open = is_float(x) and (np.isnan(x) | subnormal(x, ctx)).any()
    advisory = unsettled(is_open) | may_be_anything(is_open)
    return tuple(Expected(y, advisory=advisory) for y in (source.take(first, axis), *indices))


def _equal_rows(rows: Array) -> tuple[Array, Array]:
    """Return where each distinct row first is, in ascending order, and which one each row is."""
    order = np.lexsort(rows.T[::-1]) if rows.size else np.arange(len(rows))
    before, after = rows[order[:-1]], rows[order[1:]]
    is_new = np.ones(len(rows), bool)
    is_new[1:] = ((before != after) & ((before == before) | (after == after))).any(1)
    inverse = np.empty(len(rows), np.int64)
    inverse[order] = np.cumsum(is_new) - 1
    return order[is_new], inverse
