"""ScatterElements and ScatterND."""

import math
from collections.abc import Sequence
from typing import Literal

import numpy as np

from opconform_reference import bounds
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, CLASSIC, FORMATS, INDICES, Array, Shape, limits
from opconform_reference.layout import indices as indexing
from opconform_reference.op import Attrs, op
from opconform_reference.operand import Domain, Drawing, Operand
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.validity import Invalid, require

Reduction = Literal["none", "add", "mul", "max", "min"]

VERSIONS = {11: CLASSIC, **dict.fromkeys((13, 16, 18), CLASSIC | BF16)}
ADDED = {"reduction": 16, "reduction=max": 18, "reduction=min": 18}


def _results_fit(drawing: Drawing) -> Domain:
    """Half the range goes to the data, and the updates of one element share the other half."""
    reduction = drawing.attrs["reduction"]
    if reduction not in ("add", "mul") or drawing.dtype == "bool":
        return Domain()
    shares = 2 * (_most_updates(drawing, drawing.inputs[1]) if drawing.index else 1)
    top = limits(drawing.dtype)[1] * 0.9
    high = top / shares if reduction == "add" else top ** (1 / shares)
    if reduction == "add" or drawing.dtype not in FORMATS:
        return Domain(-high, high)
    return Domain(-high, high, least=FORMATS[drawing.dtype].min_normal ** (1 / shares))


def _most_updates(drawing: Drawing, indices: Array | None) -> int:
    """How often the indices name the same element, at most."""
    shape, axis = drawing.shape_of(0), drawing.attrs.get("axis")
    if indices is None:
        return 1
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


def _reduces_booleans(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[0].dtype == bool and attrs["reduction"] != "none":
        return "ONNX does not say how booleans are reduced"
    return None


def _doubt_of_tuples(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[1].shape[-1] == 0:
        return "ONNX does not speak of tuples of no indices"
    return _reduces_booleans(inputs, attrs)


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
    doubt=_reduces_booleans,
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
    return _scatter(x, indexing.element_places(x.shape, indices, axis), updates, reduction, ctx)


@op(
    "ScatterND",
    VERSIONS,
    operands={
        "indices": Operand(
            frozenset({"int64"}),
            shape=_half_of_the_elements,
            domain=indexing.of_longest_axis,
            adjust=_distinct_tuples,
        ),
        "updates": Operand(shape=_a_slice_per_tuple),
    },
    domain=_results_fit,
    added=ADDED,
    doubt=_doubt_of_tuples,
)
def scatter_nd(
    x: Array, indices: Array, updates: Array, *, reduction: Reduction = "none", ctx: Context
) -> Bounded | Expected:
    return _scatter(x, indexing.slice_places(x.shape, indices), updates, reduction, ctx)


def _scatter(
    x: Array, places: Array, updates: Array, reduction: Reduction, ctx: Context
) -> Bounded | Expected:
    require(updates.shape == places.shape, f"the updates must have shape {list(places.shape)}")
    count = np.bincount(places.ravel(), minlength=x.size).reshape(x.shape)

    def combined(step: np.ufunc, start: Array, terms: Array) -> Array:
        y = start.flatten()
        step.at(y, places.ravel(), terms.ravel())
        return y.reshape(x.shape)

    if reduction == "none":
        y = x.copy()
        y.put(places, updates)
        return Expected(y, advisory=count > 1)  # which update comes last is not specified
    step = {"add": np.add, "mul": np.multiply, "max": np.maximum, "min": np.minimum}[reduction]
    y = combined(step, x, updates)
    if reduction in ("max", "min"):
        return bounds.selected(y, np.isnan(y) & (count > 0))
    if not bounds.is_float(x):
        return bounds.wrapping(y, combined(step, x.astype(float), updates.astype(float)))

    # The definition stores the output after each update, and so rounds it to the data's dtype.
    stored = ctx.working_in(ctx.dtype)
    rounded = count > (0 if ctx.lowered else 1)
    if reduction == "add":
        reach = combined(np.add, np.abs(bounds.finite(x)), np.abs(bounds.finite(updates)))
        divisor = min(bounds.quantum(x), bounds.quantum(updates))
        error = bounds.sum_of(y, reach, count, stored, divisor).error
    else:
        # No partial product exceeds `reach`, which also limits how much an underflow can grow.
        factors = (np.maximum(np.abs(bounds.finite(each)), 1) for each in (x, updates))
        reach = combined(np.multiply, *factors)
        steps = 2 * count + 1 if ctx.lowered else count
        error = np.expm1(steps * stored.u) * np.abs(y) + count * stored.floor * reach
    advisory = rounded & (reach > stored.largest)
    return Bounded(y, np.where(rounded, error, 0.0), advisory=advisory)
