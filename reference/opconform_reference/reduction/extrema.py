"""ReduceMax, ReduceMin, ArgMax and ArgMin."""

from collections.abc import Callable

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.bounds import is_float, selected
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, BOOL, BYTES, NUMBERS, Array, limits
from opconform_reference.op import op
from opconform_reference.operand import Drawing, Operand
from opconform_reference.outputs import Expected
from opconform_reference.reduction.axes import REDUCIBLE, Result, reduce_op
from opconform_reference.validity import require, wrap_axis

ORDERED = REDUCIBLE | BYTES | BF16
VALUE_VERSIONS = {11: REDUCIBLE, 12: ORDERED - BF16, 13: ORDERED, 18: ORDERED, 20: ORDERED | BOOL}
INDEX_VERSIONS = {11: NUMBERS, 12: NUMBERS, 13: NUMBERS | BF16}


def spike_downwards(values: Array, drawing: Drawing) -> Array:
    """Where the least element is wanted, that is the one that a spike must make."""
    if drawing.fill != "spike" or drawing.attrs.get("largest"):
        return values
    if values.dtype.kind == "b":
        return ~values
    return np.asarray(values.max() - values if values.dtype.kind == "u" else -values)


LEAST_WANTED = {"x": Operand(adjust=spike_downwards)}


@reduce_op("ReduceMax", VALUE_VERSIONS)
def reduce_max(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    of_nothing = -np.inf if is_float(x) else limits(ctx.dtype)[0]
    return selected(np.asarray(x.max(axes, keepdims=keepdims, initial=of_nothing)))


@reduce_op("ReduceMin", VALUE_VERSIONS, adjust=spike_downwards)
def reduce_min(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    of_nothing = np.inf if is_float(x) else limits(ctx.dtype)[1]
    return selected(np.asarray(x.min(axes, keepdims=keepdims, initial=of_nothing)))


@op("ArgMax", INDEX_VERSIONS, added={"select_last_index": 12})
def arg_max(
    x: Array, *, axis: int = 0, keepdims: bool = True, select_last_index: bool = False
) -> Expected:
    return _index_of(np.argmax, x, axis, keepdims, select_last_index)


@op("ArgMin", INDEX_VERSIONS, operands=LEAST_WANTED, added={"select_last_index": 12})
def arg_min(
    x: Array, *, axis: int = 0, keepdims: bool = True, select_last_index: bool = False
) -> Expected:
    return _index_of(np.argmin, x, axis, keepdims, select_last_index)


def _index_of(
    first_best: Callable[..., Array], x: Array, axis: int, keepdims: bool, last: bool
) -> Expected:
    axis = wrap_axis(axis, x.ndim)
    require(x.shape[axis] > 0, f"axis {axis} is empty, so it has no index")
    index = first_best(np.flip(x, axis) if last else x, axis, keepdims=keepdims)
    index = np.asarray(x.shape[axis] - 1 - index if last else index, np.int64)
    return Expected(index, advisory=np.asarray(np.isnan(x).any(axis, keepdims=keepdims)))
