"""PyTorch's reductions, scans and rankings."""

from collections.abc import Callable
from typing import Any

import torch

import opconform

target = opconform.Target("torch")

FLOATS = ["float16", "bfloat16", "float32", "float64"]
Ints = tuple[int, ...]


def _add_reduction(op: str, reduce: Callable[..., Any], dtypes: list[str] | None = None) -> None:
    @target.kernel(op, dtypes=dtypes)
    def kernel(x: Any, *, axes: Ints | None, keepdims: bool, noop_with_empty_axes: bool) -> Any:
        if not axes and (noop_with_empty_axes or x.ndim == 0):
            # To torch no dimensions mean all, so it gets one of size 1.
            return reduce(x.unsqueeze(-1), (-1,), False)
        return reduce(x, axes or tuple(range(x.ndim)), keepdims)


def _sum(x: Any, dims: Ints, keepdim: bool) -> Any:
    return torch.sum(x, dims, keepdim, dtype=x.dtype)


def _prod(x: Any, dims: Ints, keepdim: bool) -> Any:
    """torch.prod takes one dimension, so the reduced ones are merged."""
    if len(dims) == 1:
        return torch.prod(x, dims[0], keepdim, dtype=x.dtype)
    merged = x.movedim(dims, tuple(range(len(dims)))).flatten(0, len(dims) - 1)
    y = torch.prod(merged, 0, dtype=x.dtype)
    for dim in sorted(dim % x.ndim for dim in dims) if keepdim else ():
        y = y.unsqueeze(dim)
    return y


def _of_something(reduce: Callable[..., Any]) -> Callable[..., Any]:
    def checked(x: Any, dims: Ints, keepdim: bool) -> Any:
        if x.numel() == 0 and any(x.shape[dim] == 0 for dim in dims):
            raise opconform.Unsupported("torch defines no maximum or minimum of no elements")
        return reduce(x, dims, keepdim)

    return checked


_add_reduction("ReduceSum", _sum)
_add_reduction("ReduceMean", torch.mean, FLOATS)
_add_reduction("ReduceProd", _prod)
_add_reduction("ReduceMax", _of_something(torch.amax))
_add_reduction("ReduceMin", _of_something(torch.amin))
_add_reduction("ReduceL1", lambda x, *along: torch.linalg.vector_norm(x, 1, *along), FLOATS)
_add_reduction("ReduceL2", lambda x, *along: torch.linalg.vector_norm(x, 2, *along), FLOATS)
_add_reduction("ReduceSumSquare", lambda x, *along: _sum(x.square(), *along))
_add_reduction("ReduceLogSum", lambda x, *along: _sum(x, *along).log(), FLOATS)
_add_reduction("ReduceLogSumExp", torch.logsumexp, FLOATS)


@target.kernel("ArgMax")
def arg_max(x: Any, *, axis: int, keepdims: bool) -> Any:
    return torch.argmax(x, axis, keepdims)


@target.kernel("ArgMin")
def arg_min(x: Any, *, axis: int, keepdims: bool) -> Any:
    return torch.argmin(x, axis, keepdims)


@target.kernel("CumSum")
def cum_sum(x: Any, *, axis: int) -> Any:
    return torch.cumsum(x, axis, dtype=x.dtype)


@target.kernel("CumProd")
def cum_prod(x: Any, *, axis: int) -> Any:
    return torch.cumprod(x, axis, dtype=x.dtype)


@target.kernel("LogCumSumExp")
def log_cum_sum_exp(x: Any, *, axis: int) -> Any:
    return torch.logcumsumexp(x, axis)


@target.kernel("TopK")
def top_k(x: Any, *, k: int, axis: int, largest: bool, sorted: bool) -> Any:
    values, indices = torch.topk(x, k, axis, largest, sorted)
    # Ties matter at the cut, and above it if the result is sorted.
    ranked = torch.sort(x, axis, descending=largest).values.movedim(axis, 0)
    contested = ranked[0 if sorted else max(k - 1, 0) : k + 1]
    if (contested[1:] == contested[:-1]).any():
        raise opconform.Unsupported("torch.topk leaves the indices of tied elements open")
    return values, indices
