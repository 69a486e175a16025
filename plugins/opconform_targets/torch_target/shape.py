"""PyTorch's ways to make ranges, to pick by value, to write to a cache, and to reinterpret bits."""

from typing import Any

import torch
from torch import Tensor

import opconform

target = opconform.Target("torch")


@target.kernel("Range")
@target.kernel("Range", since=27)
def arange(start: Tensor, limit: Tensor, delta: Tensor) -> Tensor:
    first, end, step = start.item(), limit.item(), delta.item()
    if (end - first) * step < 0:
        end = first  # torch refuses a step that leads away, where ONNX gives nothing
    return torch.arange(first, end, step, dtype=start.dtype, device=start.device)


@target.kernel("NonZero", layouts=True)
def non_zero(x: Tensor) -> Tensor:
    return x.nonzero().T


@target.kernel("Unique")
def unique(x: Tensor, *, axis: int | None) -> tuple[Tensor, ...]:
    y, inverse, counts = torch.unique(x, True, True, True, axis)
    inverse = inverse.flatten()
    places = torch.arange(len(inverse), device=x.device)
    first = torch.zeros_like(counts).scatter_reduce(0, inverse, places, "amin", include_self=False)
    return y, first, inverse, counts


@target.kernel("TensorScatter")
def tensor_scatter(
    cache: Tensor, update: Tensor, starts: Tensor | None = None, *, axis: int, mode: str
) -> Tensor:
    cache, update = cache.movedim(axis, 1).clone(), update.movedim(axis, 1)
    places = torch.arange(update.shape[1], device=cache.device).expand(update.shape[:2])
    if starts is not None:
        places = places + starts[:, None]
    if mode == "circular":
        places = places % cache.shape[1]
    cache[torch.arange(len(cache), device=cache.device)[:, None], places] = update
    return cache.movedim(1, axis)


@target.kernel("BitCast", layouts=True)
def bit_cast(x: Tensor, *, to: Any) -> Tensor:
    return x.view(to)
