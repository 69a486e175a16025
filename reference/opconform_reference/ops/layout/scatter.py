"""ScatterElements, the older Scatter, and ScatterND."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, INDICES, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import InvalidInput
from opconform_reference.ops.layout import indices as indexing
from opconform_reference.ops.layout import op
from opconform_reference.ops.layout.updates import Reduction, ReductionOrMean, scattered

VERSIONS = {11: CLASSIC, **dict.fromkeys((13, 16, 18), CLASSIC | BF16)}
ADDED = {"reduction": 16, "reduction=max": 18, "reduction=min": 18}


def _results_fit(fill_ctx: FillContext) -> ValueRange:
    """Return a range in which the data takes half of what fits, and its updates the other half."""
    reduction = fill_ctx.attrs["reduction"].replace("mean", "add")
    if reduction not in ("add", "mul") or fill_ctx.dtype == "bool":
        return ValueRange()
    shares = 2 * (_most_updates(fill_ctx, fill_ctx.inputs[1]) if fill_ctx.index else 1)
    top = fill_ctx.dtype.limits[1] * 0.9
    high = top / shares if reduction == "add" else top ** (1 / shares)
    if reduction == "add" or not fill_ctx.dtype.is_float:
        return ValueRange(-high, high)
    return ValueRange(-high, high, least=fill_ctx.dtype.min_normal ** (1 / shares))


def _most_updates(fill_ctx: FillContext, indices: Array | None) -> int:
    """Return the greatest number of times that the indices name any one element."""
    if indices is None:
        return 1
    return _most_named(fill_ctx.shape_of(0), indices, fill_ctx.attrs.get("axis"))


def _most_named(shape: Shape, indices: Array, axis: int | None) -> int:
    try:
        if axis is None:
            places = indexing.slice_places(shape, indices)
        else:
            places = indexing.element_places(shape, indices, axis)
    except InvalidInput:
        return 1
    return int(np.bincount(places.ravel()).max(initial=1))


def _distinct_along_axis(indices: Array, fill_ctx: FillContext) -> Array:
    if fill_ctx.attrs.get("reduction", "none") != "none" or _most_updates(fill_ctx, indices) == 1:
        return indices
    axis = fill_ctx.attrs["axis"]
    size, rows = fill_ctx.shape_of(0)[axis], np.moveaxis(indices, axis, -1)
    orders = np.argsort(fill_ctx.rng.random((*rows.shape[:-1], size)))
    distinct = np.moveaxis(orders.take(np.arange(rows.shape[-1]), -1, mode="wrap"), -1, axis)
    return np.where(indices < 0, distinct - size, distinct)


def _distinct_tuples(indices: Array, fill_ctx: FillContext) -> Array:
    indices = indexing.tuples_in_range(indices, fill_ctx)
    if fill_ctx.attrs["reduction"] != "none" or _most_updates(fill_ctx, indices) == 1:
        return indices
    sizes = indexing.tuple_sizes(fill_ctx)
    slices = np.resize(fill_ctx.rng.permutation(math.prod(sizes)), indices.shape[:-1])
    distinct = np.stack(np.unravel_index(slices, sizes), -1)
    return np.where(indices < 0, distinct - sizes, distinct)


def _half_along_axis(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    """Return the indices' default shape, with which only some elements are updated."""
    shape = shapes[0] or ()
    along = (attrs["axis"], attrs["axis"] + len(shape))
    return tuple(-(-size // 2) if axis in along else size for axis, size in enumerate(shape))


def _half_of_the_elements(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    shape = shapes[0] or ()
    return -(-math.prod(shape) // 2), len(shape)


def _a_slice_per_tuple(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    *tuples, length = shapes[1] or (0,)
    return (*tuples, *(shapes[0] or ())[length:])


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    (x, indices, _), axis = inputs, attrs.get("axis")
    if attrs.get("reduction", "none") != "none":
        return "ONNX does not say how booleans are reduced" if x.dtype == bool else None
    if _most_named(x.shape, indices, axis) > 1:
        return "ONNX asks for indices without duplicates unless there is a reduction"
    return None


ELEMENTS = {
    "indices": Operand(
        INDICES,
        usual="int64",
        shape=_half_along_axis,
        value_range=indexing.along_axis,
        adjust=_distinct_along_axis,
    ),
    "updates": Operand(shape=lambda shapes, attrs: shapes[1] or ()),
}
SLICES = {
    "indices": Operand(
        indexing.TUPLE_TYPES,
        usual="int64",
        shape=_half_of_the_elements,
        value_range=indexing.of_longest_axis,
        adjust=_distinct_tuples,
    ),
    "updates": Operand(shape=_a_slice_per_tuple),
}
_scatter_op = functools.partial(op, value_range=_results_fit, added=ADDED, ambiguity=_ambiguity)


@_scatter_op("ScatterElements", VERSIONS, operands=ELEMENTS)
def scatter_elements(
    x: Array,
    indices: Array,
    updates: Array,
    *,
    axis: int = 0,
    reduction: Reduction = "none",
    ctx: Context,
) -> Bounded | Expected:
    return scattered(x, indexing.element_places(x.shape, indices, axis), updates, reduction, ctx)


@_scatter_op("ScatterElements", {29: CLASSIC | BF16}, operands=ELEMENTS)
def scatter_or_average_elements(
    x: Array,
    indices: Array,
    updates: Array,
    *,
    axis: int = 0,
    reduction: ReductionOrMean = "none",
    ctx: Context,
) -> Bounded | Expected:
    return scattered(x, indexing.element_places(x.shape, indices, axis), updates, reduction, ctx)


@op(
    "Scatter",
    {9: CLASSIC},
    operands=ELEMENTS
    | {"indices": replace(ELEMENTS["indices"], value_range=indexing.forwards_along_axis)},
    ambiguity=lambda inputs, attrs: (
        indexing.negative_index(inputs, attrs) or _ambiguity(inputs, attrs)
    ),
)
def scatter(
    x: Array, indices: Array, updates: Array, *, axis: int = 0, ctx: Context
) -> Bounded | Expected:
    return scatter_elements(x, indices, updates, axis=axis, ctx=ctx)


@_scatter_op("ScatterND", VERSIONS, operands=SLICES)
def scatter_nd(
    x: Array, indices: Array, updates: Array, *, reduction: Reduction = "none", ctx: Context
) -> Bounded | Expected:
    return scattered(x, indexing.slice_places(x.shape, indices), updates, reduction, ctx)


@_scatter_op("ScatterND", {29: CLASSIC | BF16}, operands=SLICES)
def scatter_or_average_nd(
    x: Array, indices: Array, updates: Array, *, reduction: ReductionOrMean = "none", ctx: Context
) -> Bounded | Expected:
    return scattered(x, indexing.slice_places(x.shape, indices), updates, reduction, ctx)
