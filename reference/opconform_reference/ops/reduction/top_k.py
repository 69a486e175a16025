"""TopK."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.core.dtypes import BF16, FLOATS, NUMBERS, Array, widen
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_lie_between
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.reduction import op
from opconform_reference.ops.reduction.extrema import LEAST_WANTED, may_be_any_element


def ranking(x: Array, axis: int, largest: bool) -> Array:
    """Return the indices from best to worst. Ties go to the first, and NaN counts as greatest."""
    if not largest:
        return np.argsort(x, axis, stable=True)
    # Negating would wrap unsigned integers and the least signed one.
    from_the_end = np.argsort(np.flip(x, axis), axis, stable=True)
    return np.asarray(x.shape[axis] - 1 - np.flip(from_the_end, axis))


def in_sorted_order(
    outputs: Sequence[Array], inputs: Sequence[Array | None], attrs: Attrs
) -> Sequence[Array]:
    """Sort a kernel's outputs under `sorted: 0`, which allows the pairs in any order."""
    if attrs["sorted"] or len(outputs) < 2:
        return outputs
    axis = attrs["axis"]
    by_index = np.argsort(outputs[1], axis)
    values, indices = (np.take_along_axis(each, by_index, axis) for each in outputs)
    by_value = ranking(widen(values), axis, attrs["largest"])
    return [np.take_along_axis(each, by_value, axis) for each in (values, indices)]


@op(
    "TopK",
    {1: FLOATS, 10: FLOATS, 11: NUMBERS, 24: NUMBERS | BF16},
    added={"largest": 11, "sorted": 11},
    operands=LEAST_WANTED,
    outputs=2,
    canonical=in_sorted_order,
    ambiguity=lambda inputs, attrs: None if attrs["k"] else "ONNX asks for a positive k",
)
def top_k(
    x: Array, *, k: int, axis: int = -1, largest: bool = True, sorted: bool = True
) -> tuple[Expected, Expected]:
    axis = wrap_axis(axis, x.ndim)
    require(0 <= k <= x.shape[axis], f"k is {k}, but axis {axis} has {x.shape[axis]} elements")
    indices = ranking(x, axis, largest).take(np.arange(k), axis).astype(np.int64)
    values = np.take_along_axis(x, indices, axis)
    # Comparisons with NaN put a row in no order, so a sort may leave any element anywhere.
    any_index = may_lie_between(np.isnan(x).any(axis, keepdims=True), 0, x.shape[axis] - 1)
    any_value = may_be_any_element(x, axis, keepdims=True)
    return Expected(values, advisory=any_value), Expected(indices, advisory=any_index)
