"""Spells out operators that have no error rule in terms of those that have one."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch._decomp import decomposition_table

aten = torch.ops.aten


def decomposition_of(operator: Any) -> Callable[..., Any] | None:
    """Return a function with the operator's arguments and results, which calls other operators."""
    name = operator.overloadpacket.__name__
    if operator.namespace == "prims":
        return getattr(operator, "impl_aten", None)
    if operator._can_decompose():
        found: Callable[..., Any] = operator.decompose
        return found
    if operator.namespace == "aten" and name.startswith("_foreach_"):
        return _for_each(name.removeprefix("_foreach_"))
    return _OURS.get(operator) or decomposition_table.get(operator)


def _var_mean(
    x: Tensor,
    dim: Sequence[int] | None = None,
    *,
    correction: float | None = None,
    keepdim: bool = False,
) -> tuple[Tensor, Tensor]:
    wide, dims = x.to(torch.promote_types(x.dtype, torch.float32)), list(dim or range(x.ndim))
    mean = wide.mean(dims, keepdim=True)
    count = math.prod(x.shape[axis] for axis in dims) if x.ndim else 1
    squares = (wide - mean).abs().square().sum(dims, keepdim=keepdim)
    variance = squares / max(count - (1 if correction is None else correction), 0)
    return variance, mean.reshape(variance.shape)


def _std_mean(*args: Any, **kwargs: Any) -> tuple[Tensor, Tensor]:
    variance, mean = _var_mean(*args, **kwargs)
    return variance.sqrt(), mean


def _for_each(name: str) -> Callable[..., Any]:
    """Optimizers apply one operator to lists of tensors."""

    def apply(tensors: Sequence[Tensor], *args: Any, **kwargs: Any) -> list[Any]:
        columns = [x if isinstance(x, list | tuple) else [x] * len(tensors) for x in args]
        if name.startswith("addc") and len(columns) == 3:
            rows = zip(tensors, *columns, strict=True)
            return [getattr(x, name)(a, b, value=value) for x, a, b, value in rows]
        return [
            getattr(x, name)(*rest, **kwargs) for x, *rest in zip(tensors, *columns, strict=True)
        ]

    return apply


def _embedding_backward(
    upstream: Tensor, indices: Tensor, rows: int, padding: int, scale_by_frequency: bool
) -> Tensor:
    """Kernels add into the gradient itself, where PyTorch's decomposition adds in float32."""
    indices = indices.flatten().long()
    upstream = upstream.reshape(len(indices), upstream.shape[-1])
    if scale_by_frequency:
        upstream = upstream / torch.bincount(indices, minlength=rows)[indices, None]
    upstream = upstream.masked_fill((indices == padding)[:, None], 0)
    return upstream.new_zeros(rows, upstream.shape[-1]).index_add(0, indices, upstream)


def _addbmm(start: Tensor, a: Tensor, b: Tensor, **factors: Any) -> Tensor:
    return torch.addmm(start, a.transpose(0, 1).flatten(1), b.flatten(0, 1), **factors)


def _shrink_backward(upstream: Tensor, x: Tensor, limit: float) -> Tensor:
    return upstream.masked_fill(x.abs() <= limit, 0)


def _softmax_backward(upstream: Tensor, weights: Tensor, dim: int, _: torch.dtype) -> Tensor:
    """Each product is a step of its own, since a kernel may get each from other weights."""
    upstream, weights = (
        x.to(torch.promote_types(x.dtype, torch.float32)) for x in (upstream, weights)
    )
    return upstream * weights - weights * (upstream * weights).sum(dim, keepdim=True)


_OURS: dict[Any, Callable[..., Any]] = {
    aten._softmax_backward_data.default: _softmax_backward,
    aten.addbmm.default: _addbmm,
    aten.embedding_dense_backward.default: _embedding_backward,
    aten.hardshrink_backward.default: _shrink_backward,
    aten.softshrink_backward.default: _shrink_backward,
    aten.var_mean.correction: _var_mean,
    aten.var.correction: lambda *args, **kwargs: _var_mean(*args, **kwargs)[0],
    aten.std_mean.correction: _std_mean,
    aten.std.correction: lambda *args, **kwargs: _std_mean(*args, **kwargs)[0],
}
