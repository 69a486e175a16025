"""ReduceMax, ReduceMin, ArgMax and ArgMin."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import is_float, selected
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, BOOL, BYTES, NUMBERS, Array
from opconform_reference.core.openness import SETTLED, Openness, may_be, may_lie_between
from opconform_reference.core.operand import FillContext, Operand
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import negative_axis, require, wrap_axis
from opconform_reference.ops.reduction import op
from opconform_reference.ops.reduction.axes import REDUCIBLE, Result, reduce_op

ORDERED = REDUCIBLE | BYTES | BF16
VALUE_VERSIONS = {11: REDUCIBLE, 12: ORDERED - BF16, 13: ORDERED, 18: ORDERED, 20: ORDERED | BOOL}
INDEX_VERSIONS = {11: NUMBERS, 12: NUMBERS, 13: NUMBERS | BF16}
ADDED = {"select_last_index": 12}


def spike_downwards(values: Array, fill_ctx: FillContext) -> Array:
    """Turn the `spike` fill upside down for an op that looks for the least element."""
    if fill_ctx.fill != "spike" or fill_ctx.attrs.get("largest"):
        return values
    if values.dtype.kind == "b":
        return ~values
    return np.asarray(values.max() - values if values.dtype.kind == "u" else -values)


LEAST_WANTED = {"x": Operand(adjust=spike_downwards)}


def may_be_any_element(x: Array, axes: int | Ints, keepdims: bool) -> Openness:
    """Where a row has a NaN, a kernel may pick that, or any of the row's numbers.

    Every comparison with NaN is false, so a running maximum either sticks at it, passes over it,
    or forgets all that came before it. Vector lanes do that for any subset of a row.
    """
    if not is_float(x) or not (has_nan := np.isnan(x).any(axes, keepdims=keepdims)).any():
        return SETTLED
    ends = (pick.reduce(x, axes, keepdims=True) for pick in (np.fmin, np.fmax))
    low, high = (end.reshape(has_nan.shape) for end in ends)
    return may_lie_between(has_nan, low, high) | may_be(has_nan, np.nan)


def _extreme(y: Array, start: Any, x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    """Return y as exact. In a row with a NaN, a kernel may also give the value it starts from."""
    advisory = may_be_any_element(x, axes, keepdims)
    if advisory:
        advisory |= may_be(np.isnan(y), start, np.clip(start, *ctx.dtype.limits))
    return selected(np.asarray(y), advisory)


@reduce_op("ReduceMax", VALUE_VERSIONS)
def reduce_max(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    start = -np.inf if is_float(x) else ctx.dtype.limits[0]
    y = x.max(axes, keepdims=keepdims, initial=start)
    return _extreme(y, start, x, axes, keepdims, ctx)


@reduce_op("ReduceMin", VALUE_VERSIONS, adjust=spike_downwards)
def reduce_min(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    start = np.inf if is_float(x) else ctx.dtype.limits[1]
    y = x.min(axes, keepdims=keepdims, initial=start)
    return _extreme(y, start, x, axes, keepdims, ctx)


@op("ArgMax", {1: NUMBERS}, added=ADDED, ambiguity=negative_axis)
@op("ArgMax", INDEX_VERSIONS, added=ADDED)
def arg_max(
    x: Array, *, axis: int = 0, keepdims: bool = True, select_last_index: bool = False
) -> Expected:
    return _index_of(np.argmax, x, axis, keepdims, select_last_index)


@op("ArgMin", {1: NUMBERS}, operands=LEAST_WANTED, added=ADDED, ambiguity=negative_axis)
@op("ArgMin", INDEX_VERSIONS, operands=LEAST_WANTED, added=ADDED)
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
    # Beside a NaN any element may win, as `may_be_any_element` explains.
    has_nan = np.isnan(x).any(axis, keepdims=keepdims)
    return Expected(index, advisory=may_lie_between(has_nan, 0, x.shape[axis] - 1))
