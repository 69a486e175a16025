"""Bugs that reductions, scans and rankings really have."""

import math
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, cast, widen

NORMS = ("ReduceL1", "ReduceL2", "ReduceSumSquare")
SUMS = (*NORMS, "ReduceSum", "ReduceMean", "ReduceLogSum")
EXTREMA = ("ReduceMax", "ReduceMin")
REDUCE = (*SUMS, *EXTREMA, "ReduceProd", "ReduceLogSumExp")
ARGS = ("ArgMax", "ArgMin")


def _axes(call: Call) -> tuple[int, ...]:
    rank = data(call).ndim
    if "axis" in call.attrs:
        return (call.attrs["axis"] % rank,)
    every = () if call.attrs["noop_with_empty_axes"] else range(rank)
    return tuple(axis % rank for axis in call.attrs["axes"] or every)


def _rows(call: Call) -> Array:
    """A matrix with one row for each result."""
    x, axes = data(call), _axes(call)
    kept = [axis for axis in range(x.ndim) if axis not in axes]
    sizes = (math.prod(x.shape[axis] for axis in group) for group in (kept, axes))
    return x.transpose(*kept, *axes).reshape(*sizes)


def _shaped(results: Array, call: Call) -> Array:
    return results.reshape(right_result(call)[0].shape)


def _of_rows(rows: Array, call: Call) -> Array:
    """The right results for other rows than the call's."""
    along: dict[str, Any] = {"axis": 1} if "axis" in call.attrs else {"axes": (1,)}
    return _shaped(right_result(call, cast(rows, call.dtype), **along)[0], call)


def _with_first(value: float, call: Call) -> Array:
    rows = _rows(call)
    return _of_rows(np.insert(rows, 0, value, 1), call)


@fault("starts from 0 instead of the first element", *EXTREMA)
def starts_from_zero(call: Call) -> Any:
    return _with_first(0, call)


@fault("starts from the last finite value instead of infinity", *EXTREMA)
def starts_from_finite(call: Call) -> Any:
    if not call.dtype.is_float:
        return None
    return _with_first(call.dtype.limits[call.op.name == "ReduceMin"], call)


@fault("pads its last vector with zeros", *EXTREMA, "ReduceProd", "ReduceMean", "ReduceLogSumExp")
def pads_with_zeros(call: Call) -> Any:
    rows = _rows(call)
    return _of_rows(np.pad(rows, [(0, 0), (0, -rows.shape[1] % 8)]), call)


@fault("counts elements twice where its last vector overlaps the one before", *SUMS, "ReduceProd")
def overlaps_its_tail(call: Call) -> Any:
    rows = _rows(call)
    whole = rows.shape[1] // 8 * 8
    if whole in (0, rows.shape[1]):
        return None
    return _of_rows(np.hstack([rows[:, :whole], rows[:, -8:]]), call)


@fault("keeps only the result of its last block of 1024", *REDUCE)
def forgets_earlier_blocks(call: Call) -> Any:
    rows = _rows(call)
    return _of_rows(rows[:, max(rows.shape[1] - 1, 0) // 1024 * 1024 :], call)


@fault("combines only the first 256 of its blocks of 256", *SUMS, *EXTREMA, "ReduceLogSumExp")
def short_second_stage(call: Call) -> Any:
    return _of_rows(_rows(call)[:, : 256 * 256], call)


@fault("loses one term where it splits a sum of 2^20 or more", "ReduceSum", "ReduceMean")
def loses_a_middle_term(call: Call) -> Any:
    rows = _rows(call).copy()
    if rows.shape[1] < 2**20:
        return None
    rows[:, rows.shape[1] // 2] = 0
    return _of_rows(rows, call)


@fault("combines blocks of 1024 by comparing their bits as integers", *EXTREMA)
def integer_atomics(call: Call) -> Any:
    rows = _rows(call)
    if call.dtype != "float32" or not np.isfinite(rows).all() or not rows.size:
        return None
    best = np.max if call.op.name == "ReduceMax" else np.min
    blocks = np.split(rows, range(1024, rows.shape[1], 1024), 1)
    bits = np.array([best(block, 1) for block in blocks], np.float32).view(np.int32)
    return _shaped(best(bits, 0).view(np.float32), call)


@fault("takes the reduced axes to be adjacent and innermost", *REDUCE)
def reduces_innermost(call: Call) -> Any:
    return _of_rows(data(call).reshape(_rows(call).shape), call)


@fault("gives 0 for a reduction over no elements", *EXTREMA, "ReduceProd", "ReduceLogSumExp")
def zero_for_nothing(call: Call) -> Any:
    return None if data(call).size else np.zeros_like(right_result(call)[0])


@fault("copies its input when there is one element to each result", *NORMS, "ReduceLogSum")
def copies_single_elements(call: Call) -> Any:
    rows = _rows(call)
    return _shaped(rows, call) if rows.shape[1] == 1 else None


@fault("takes an empty list of axes to mean that nothing is reduced", *REDUCE)
def empty_axes_are_none(call: Call) -> Any:
    return right_result(call, noop_with_empty_axes=True) if call.attrs["axes"] == () else None


@fault("keeps its total in the half type of the input", "ReduceSum", "ReduceMean", "ReduceL1")
def sums_in_half(call: Call) -> Any:
    rows = _rows(call)
    if call.dtype not in ("float16", "bfloat16") or not rows.size:
        return None
    terms = cast(np.abs(rows) if call.op.name == "ReduceL1" else rows, call.dtype)
    total = widen(np.add.accumulate(terms, 1)[:, -1])
    return _shaped(total / (rows.shape[1] if call.op.name == "ReduceMean" else 1), call)


@fault("stores the sum of each block of 128 in the half type", "ReduceSum", "ReduceMean")
def half_block_sums(call: Call) -> Any:
    rows = _rows(call)
    if call.dtype not in ("float16", "bfloat16") or rows.shape[1] <= 128:
        return None
    sums = np.add.reduceat(rows, range(0, rows.shape[1], 128), 1)
    total = widen(cast(sums, call.dtype)).sum(1)
    return _shaped(total / (rows.shape[1] if call.op.name == "ReduceMean" else 1), call)


@fault("rounds the sum to float16 before it divides", "ReduceMean")
def divides_a_half_sum(call: Call) -> Any:
    rows = _rows(call)
    if call.dtype != "float16":
        return None
    return _shaped(widen(cast(rows.sum(1), "float16")) / rows.shape[1], call)


@fault("divides by the size of only one of the reduced axes", "ReduceMean")
def divides_by_one_axis(call: Call) -> Any:
    if not call.dtype.is_float or not _axes(call):
        return None
    return _shaped(_rows(call).sum(1) / data(call).shape[_axes(call)[-1]], call)


@fault("divides each integer before it adds", "ReduceMean")
def divides_integers_first(call: Call) -> Any:
    rows = _rows(call)
    if call.dtype.is_float or not rows.size:
        return None
    return _shaped((rows // rows.shape[1]).sum(1, rows.dtype), call)


@fault("averages the means of blocks of unequal size", "ReduceMean")
def averages_block_means(call: Call) -> Any:
    rows = _rows(call)
    if not call.dtype.is_float or not rows.size:
        return None
    means = [rows[:, start : start + 256].mean(1) for start in range(0, rows.shape[1], 256)]
    return _shaped(np.mean(means, 0), call)


@fault("adds an epsilon under the root", "ReduceL2")
def epsilon_under_root(call: Call) -> Any:
    if not call.dtype.is_float:
        return None
    return _shaped(np.sqrt(np.square(_rows(call)).sum(1) + 1e-12), call)


@fault("multiplies by adding logarithms, and loses the sign", "ReduceProd")
def product_without_sign(call: Call) -> Any:
    return np.abs(widen(right_result(call)[0]))


def _log_sum_exp(call: Call, shift: Any) -> Any:
    if not call.dtype.is_float:
        return None
    weights = np.exp(cast(_rows(call) - shift, "float64" if call.dtype == "float64" else "float32"))
    return _shaped(np.log(widen(weights).sum(1, keepdims=True)) + shift, call)


@fault("subtracts no maximum", "ReduceLogSumExp")
def subtracts_no_maximum(call: Call) -> Any:
    return _log_sum_exp(call, 0.0)


@fault("subtracts an infinite maximum from itself", "ReduceLogSumExp")
def subtracts_infinity(call: Call) -> Any:
    return _log_sum_exp(call, _rows(call).astype(float).max(1, keepdims=True, initial=-np.inf))


@fault("subtracts the maximum of the whole tensor", "ReduceLogSumExp")
def subtracts_global_maximum(call: Call) -> Any:
    x = data(call)
    return _log_sum_exp(call, float(x[np.isfinite(x)].astype(float).max(initial=-1e30)))


@fault("settles ties by lane instead of by index", *ARGS)
def ties_by_lane(call: Call) -> Any:
    rows = _rows(call)
    order = np.argsort(np.arange(rows.shape[1]) % 8, stable=True)
    return order[_of_rows(rows[:, order], call)]


@fault("ranks -0 below +0, as a key made from the bits does", *ARGS)
def orders_zeros(call: Call) -> Any:
    if not call.dtype.is_float:
        return None
    x = data(call)
    below = -call.dtype.min_normal
    return right_result(call, cast(np.where((x == 0) & np.signbit(x), below, x), call.dtype))


@fault("forgets to count back from the end for the last index", *ARGS)
def last_index_not_mirrored(call: Call) -> Any:
    if not call.attrs["select_last_index"]:
        return None
    return _rows(call).shape[1] - 1 - right_result(call)[0]


@fault("starts from a best value of 0", *ARGS)
def best_starts_at_zero(call: Call) -> Any:
    return np.maximum(_with_first(0, call) - 1, 0)


@fault("keeps indices in 16 bits", *ARGS, "TopK")
def short_indices(call: Call) -> Any:
    *values, indices = right_result(call)
    return *values, indices % 2**16


@fault("puts the higher index first among equals", "TopK")
def unstable_ranking(call: Call) -> Any:
    x, axis = np.asarray(call.inputs[0]), call.attrs["axis"]
    values, indices = right_result(call, np.flip(x, axis))
    return values, x.shape[axis] - 1 - indices


@fault("returns the right elements in the order of their indices", "TopK")
def never_sorts(call: Call) -> Any:
    outputs, axis = right_result(call), call.attrs["axis"]
    order = np.argsort(outputs[1], axis)
    return tuple(np.take_along_axis(each, order, axis) for each in outputs)


@fault("finds the least elements by negating them", "TopK")
def negates(call: Call) -> Any:
    if call.attrs["largest"]:
        return None
    values, indices = right_result(call, -np.asarray(call.inputs[0]), largest=True)
    return -values, indices


@fault("strikes out each element that it takes with -inf", "TopK")
def strikes_out(call: Call) -> Any:
    values, indices = right_result(call)
    if not call.dtype.is_float or not call.attrs["largest"]:
        return None
    return values, np.where(widen(values) == -np.inf, 0, indices)


@fault("drops the carry between blocks of 1024", "CumSum")
def drops_the_carry(call: Call) -> Any:
    x, axis = np.asarray(call.inputs[0]), call.attrs["axis"]
    blocks = np.split(x, range(1024, x.shape[axis], 1024), axis)
    return np.concatenate([right_result(call, block)[0] for block in blocks], axis)


@fault("makes an exclusive sum by subtracting each element again", "CumSum")
def subtracts_the_element(call: Call) -> Any:
    if not call.attrs["exclusive"]:
        return None
    return widen(right_result(call, exclusive=False)[0]) - data(call)


@fault("reverses its input and not its output", "CumSum")
def reverses_once(call: Call) -> Any:
    return np.flip(right_result(call)[0], call.attrs["axis"]) if call.attrs["reverse"] else None


@fault("drops dimensions of size 1", "NormalizeReduction")
def drops_ones(call: Call) -> Any:
    shape = call.attrs["shape"]
    kept = [axis for axis, size in enumerate(shape) if size != 1]
    reduced = {axis % len(shape) for axis in call.attrs["axes"]}
    axes = tuple(place for place, axis in enumerate(kept) if axis in reduced)
    return right_result(call, shape=tuple(shape[axis] for axis in kept), axes=axes)


@fault("takes a dimension of 0 for one of 1", "NormalizeReduction")
def zeros_are_ones(call: Call) -> Any:
    return right_result(call, shape=tuple(size or 1 for size in call.attrs["shape"]))


@fault("multiplies dimensions in 32 bits", "NormalizeReduction")
def narrow_products(call: Call) -> Any:
    shape, axes = right_result(call)
    return shape % 2**32, axes
