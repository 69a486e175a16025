"""ScatterElements and ScatterND."""

import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, CLASSIC, INDICES, Array, DType, Shape
from opconform_reference.layout import indices as indexing
from opconform_reference.layout.updates import Reduction, scattered
from opconform_reference.op import Attrs, op
from opconform_reference.operand import Domain, Drawing, Operand
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.validity import Invalid

VERSIONS = {11: CLASSIC, **dict.fromkeys((13, 16, 18), CLASSIC | BF16)}
ADDED = {"reduction": 16, "reduction=max": 18, "reduction=min": 18}


def _results_fit(drawing: Drawing) -> Domain:
    """Half the range goes to the data, and the updates of one element share the other half."""
    reduction = drawing.attrs["reduction"]
    if reduction not in ("add", "mul") or drawing.dtype == "bool":
        return Domain()
    shares = 2 * (_most_updates(drawing, drawing.inputs[1]) if drawing.index else 1)
    top = drawing.dtype.limits[1] * 0.9
    high = top / shares if reduction == "add" else top ** (1 / shares)
    if reduction == "add" or not drawing.dtype.is_float:
        return Domain(-high, high)
    return Domain(-high, high, least=drawing.dtype.min_normal ** (1 / shares))


def _most_updates(drawing: Drawing, indices: Array | None) -> int:
    """How often the indices name the same element, at most."""
    if indices is None:
        return 1
    return _most_named(drawing.shape_of(0), indices, drawing.attrs.get("axis"))


def _most_named(shape: Shape, indices: Array, axis: int | None) -> int:
    try:
        if axis is None:
            places = indexing.slice_places(shape, indices)
        else:
            places = indexing.element_places(shape, indices, axis)
    except Invalid:
        return 1
    return int(np.bincount(places.ravel()).max(initial=1))


def _distinct_along_axis(indices: Array, drawing: Drawing) -> Array:
    if drawing.attrs["reduction"] != "none" or _most_updates(drawing, indices) == 1:
        return indices
    axis = drawing.attrs["axis"]
    size, rows = drawing.shape_of(0)[axis], np.moveaxis(indices, axis, -1)
    orders = np.argsort(drawing.rng.random((*rows.shape[:-1], size)))
    distinct = np.moveaxis(orders.take(np.arange(rows.shape[-1]), -1, mode="wrap"), -1, axis)
    return np.where(indices < 0, distinct - size, distinct)


def _distinct_tuples(indices: Array, drawing: Drawing) -> Array:
    indices = indexing.tuples_in_range(indices, drawing)
    if drawing.attrs["reduction"] != "none" or _most_updates(drawing, indices) == 1:
        return indices
    sizes = indexing.tuple_sizes(drawing)
    slices = np.resize(drawing.rng.permutation(math.prod(sizes)), indices.shape[:-1])
    distinct = np.stack(np.unravel_index(slices, sizes), -1)
    return np.where(indices < 0, distinct - sizes, distinct)


def _half_along_axis(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    """So that some elements are updated and some are not."""
    shape = shapes[0] or ()
    along = (attrs["axis"], attrs["axis"] + len(shape))
    return tuple(-(-size // 2) if axis in along else size for axis, size in enumerate(shape))


def _half_of_the_elements(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    shape = shapes[0] or ()
    return -(-math.prod(shape) // 2), len(shape)


def _a_slice_per_tuple(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    *tuples, length = shapes[1] or (0,)
    return (*tuples, *(shapes[0] or ())[length:])


def _doubt(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    (x, indices, _), axis = inputs, attrs.get("axis")
    if attrs["reduction"] != "none":
        return "ONNX does not say how booleans are reduced" if x.dtype == bool else None
    if _most_named(x.shape, indices, axis) > 1:
        return "ONNX asks for indices without duplicates unless there is a reduction"
    return None


@op(
    "ScatterElements",
    VERSIONS,
    operands={
        "indices": Operand(
            INDICES,
            usual="int64",
            shape=_half_along_axis,
            domain=indexing.along_axis,
            adjust=_distinct_along_axis,
        ),
        "updates": Operand(shape=lambda shapes, attrs: shapes[1] or ()),
    },
    domain=_results_fit,
    added=ADDED,
    doubt=_doubt,
)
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


@op(
    "ScatterND",
    VERSIONS,
    operands={
        "indices": Operand(
            frozenset({DType.INT64}),
            shape=_half_of_the_elements,
            domain=indexing.of_longest_axis,
            adjust=_distinct_tuples,
        ),
        "updates": Operand(shape=_a_slice_per_tuple),
    },
    domain=_results_fit,
    added=ADDED,
    doubt=_doubt,
)
def scatter_nd(
    x: Array, indices: Array, updates: Array, *, reduction: Reduction = "none", ctx: Context
) -> Bounded | Expected:
    return scattered(x, indexing.slice_places(x.shape, indices), updates, reduction, ctx)
