"""NumPy's reductions, scans and rankings."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.lib.array_utils import normalize_axis_tuple

import opconform
from opconform_targets.numpy_target.widening import in_float32

target = opconform.Target("numpy")

FLOATS = ["float16", "bfloat16", "float32", "float64"]
Ints = tuple[int, ...]


def _add_reduction(op: str, reduce: Callable[..., Any], dtypes: list[str] | None = None) -> None:
    @target.kernel(op, dtypes=dtypes)
    @in_float32
    def kernel(x: Any, *, axes: Ints | None, keepdims: bool, noop_with_empty_axes: bool) -> Any:
        return reduce(x, axis=axes or (() if noop_with_empty_axes else None), keepdims=keepdims)


def _ends(x: Any) -> tuple[Any, Any]:
    if x.dtype.kind in "iu":
        return np.iinfo(x.dtype).min, np.iinfo(x.dtype).max
    return (False, True) if x.dtype == bool else (-np.inf, np.inf)


def _sum(x: Any, **along: Any) -> Any:
    return np.sum(x, dtype=x.dtype, **along)


def _log_sum_exp(x: Any, *, axis: Ints | None, keepdims: bool) -> Any:
    top = np.nan_to_num(x.max(axis, keepdims=True, initial=-np.inf), posinf=0, neginf=0)
    y = top + np.log(np.exp(x - top).sum(axis, keepdims=True))
    return y if keepdims else np.squeeze(y, axis)


_add_reduction("ReduceSum", _sum)
_add_reduction("ReduceMean", lambda x, **along: np.mean(x, **along), FLOATS)
_add_reduction("ReduceProd", lambda x, **along: np.prod(x, dtype=x.dtype, **along))
_add_reduction("ReduceMax", lambda x, **along: np.max(x, initial=_ends(x)[0], **along))
_add_reduction("ReduceMin", lambda x, **along: np.min(x, initial=_ends(x)[1], **along))
_add_reduction("ReduceL1", lambda x, **along: _sum(np.abs(x), **along))
_add_reduction("ReduceSumSquare", lambda x, **along: _sum(np.square(x), **along))
_add_reduction("ReduceL2", np.linalg.vector_norm, FLOATS)
_add_reduction("ReduceLogSum", lambda x, **along: np.log(_sum(x, **along)), FLOATS)
_add_reduction("ReduceLogSumExp", _log_sum_exp, FLOATS)


def _add_search(op: str, search: Callable[..., Any]) -> None:
    @target.kernel(op)
    @in_float32
    def kernel(x: Any, *, axis: int, keepdims: bool, select_last_index: bool) -> Any:
        if select_last_index:
            return x.shape[axis] - 1 - search(np.flip(x, axis), axis, keepdims=keepdims)
        return search(x, axis, keepdims=keepdims)


_add_search("ArgMax", np.argmax)
_add_search("ArgMin", np.argmin)


@target.kernel("CumSum")
@in_float32
def cum_sum(x: Any, *, axis: int, exclusive: bool, reverse: bool) -> Any:
    terms = np.flip(x, axis) if reverse else x
    if exclusive:
        terms = np.delete(np.insert(terms, 0, 0, axis), -1, axis)
    sums = np.cumsum(terms, axis, x.dtype)
    return np.flip(sums, axis) if reverse else sums


@target.kernel("CumProd")
@in_float32
def cum_prod(x: Any, *, axis: int, exclusive: bool, reverse: bool) -> Any:
    factors = np.flip(x, axis) if reverse else x
    if exclusive:
        factors = np.delete(np.insert(factors, 0, 1, axis), -1, axis)
    products = np.cumprod(factors, axis, x.dtype)
    return np.flip(products, axis) if reverse else products


@target.kernel("LogCumSumExp")
@in_float32
def log_cum_sum_exp(x: Any, *, axis: int) -> Any:
    return np.logaddexp.accumulate(x, axis)


@target.kernel("TopK")
@in_float32
def top_k(x: Any, *, k: int, axis: int, largest: bool, sorted: bool) -> Any:
    keys = (-x if x.dtype.kind == "f" else ~x) if largest else x
    indices = np.argsort(keys, axis, stable=True).take(np.arange(k), axis)
    return np.take_along_axis(x, indices, axis), indices


@target.kernel("NormalizeReduction")
def normalize_reduction(*, shape: Ints, axes: Ints) -> Any:
    reduced = np.isin(np.arange(len(shape)), normalize_axis_tuple(axes, len(shape)))
    starts = np.flatnonzero(np.diff(reduced.astype(int), prepend=-1))
    return np.multiply.reduceat(np.array(shape, np.int64), starts), np.flatnonzero(reduced[starts])
