"""Index operands: which elements they name, and how valid ones are drawn."""

import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.dtypes import INDICES, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.validity import require, wrap_axis

TUPLE_TYPES = {11: frozenset({DType.INT64}), 29: INDICES}  # of GatherND and ScatterND


def from_front(indices: Array, sizes: int | Shape) -> Array:
    """Check indices into axes of these sizes, and return them as nonnegative numbers."""
    wide, limit = indices.astype(np.int64), np.array(sizes, np.int64)
    require(np.all((-limit <= wide) & (wide < limit)), "an index is out of range")
    return np.where(wide < 0, wide + limit, wide)


def element_places(shape: Shape, indices: Array, axis: int) -> Array:
    """Return the flat position in the data that each index along an axis names."""
    axis = wrap_axis(axis, len(shape))
    require(indices.ndim == len(shape), "the indices must have the data's rank")
    fits = all(indices.shape[each] <= size for each, size in enumerate(shape) if each != axis)
    require(fits, "the indices are larger than the data along another axis")
    coordinates: list[Array] = list(np.indices(indices.shape, sparse=True))
    coordinates[axis] = from_front(indices, shape[axis])
    return _flat(coordinates, shape)


def slice_places(shape: Shape, indices: Array, batch_dims: int = 0) -> Array:
    """Return the flat positions in the data of the slice that each tuple of indices names."""
    require(
        0 <= batch_dims < min(len(shape), indices.ndim),
        f"`batch_dims` is {batch_dims}, and must be at least 0 and below the rank of both inputs",
    )
    require(shape[:batch_dims] == indices.shape[:batch_dims], "the batch dimensions differ")
    end = batch_dims + indices.shape[-1]
    require(end <= len(shape), "an index tuple is longer than the data's rank")
    tuples = np.moveaxis(from_front(indices, shape[batch_dims:end]), -1, 0)
    batches = np.indices(indices.shape[:-1], sparse=True)[:batch_dims]
    slices = np.broadcast_to(_flat([*batches, *tuples], shape[:end]), indices.shape[:-1])
    length = math.prod(shape[end:])
    places: Array = slices[..., None] * length + np.arange(length)
    return places.reshape(slices.shape + shape[end:])


def _flat(coordinates: Sequence[Array], shape: Shape) -> Array:
    place = np.zeros((), np.int64)
    for coordinate, size in zip(coordinates, shape, strict=True):
        place = place * size + coordinate
    return place


def along_axis(fill_ctx: FillContext) -> ValueRange:
    shape, axis = fill_ctx.shape_of(0), fill_ctx.attrs["axis"]
    return _either_way(shape[axis] if -len(shape) <= axis < len(shape) else 1)


def forwards_along_axis(fill_ctx: FillContext) -> ValueRange:
    last = along_axis(fill_ctx).high
    return ValueRange(0, last, strict=True, usual=(0, last + 1))


def negative_index(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if (inputs[1] < 0).any():
        return "before opset 11, ONNX does not say that an index may be negative"
    return None


def of_longest_axis(fill_ctx: FillContext) -> ValueRange:
    return _either_way(max(tuple_sizes(fill_ctx), default=1))


def tuples_in_range(indices: Array, fill_ctx: FillContext) -> Array:
    """Return the index tuples, with each component moved into the range of its own axis."""
    sizes = np.array(tuple_sizes(fill_ctx), np.int64)
    if not indices.ndim or len(sizes) != indices.shape[-1]:
        return indices
    return np.asarray((indices + sizes) % np.maximum(2 * sizes, 1) - sizes)


def tuple_sizes(fill_ctx: FillContext) -> Shape:
    """Return the sizes of the axes that the generated index tuples refer to."""
    length = fill_ctx.shape[-1] if fill_ctx.shape else 0
    return fill_ctx.shape_of(0)[fill_ctx.attrs.get("batch_dims", 0) :][:length]


def _either_way(size: int) -> ValueRange:
    size = max(size, 1)
    return ValueRange(-size, size - 1, strict=True, usual=(-size, size))
