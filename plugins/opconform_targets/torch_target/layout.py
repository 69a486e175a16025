"""PyTorch's ways of moving data."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

import opconform

Ints = tuple[int, ...]

target = opconform.Target("torch")

PAD_MODES = {"reflect": "reflect", "edge": "replicate", "wrap": "circular"}
REDUCTIONS = {"add": "sum", "mul": "prod", "max": "amax", "min": "amin", "mean": "mean"}


@target.kernel("Reshape", layouts=True)
def reshape(x: Tensor, *, shape: Ints, allowzero: bool) -> Tensor:
    return x.reshape(shape if allowzero else [n or x.shape[i] for i, n in enumerate(shape)])


@target.kernel("Flatten", layouts=True)
def flatten(x: Tensor, *, axis: int) -> Tensor:
    return x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))


@target.kernel("Squeeze", layouts=True)
def squeeze(x: Tensor, *, axes: Ints | None) -> Tensor:
    return x.squeeze() if axes is None else x.squeeze(axes)


@target.kernel("Unsqueeze", layouts=True)
def unsqueeze(x: Tensor, *, axes: Ints) -> Tensor:
    rank = x.ndim + len(axes)
    places = {range(rank)[axis] for axis in axes}
    if len(places) < len(axes):
        raise opconform.Unsupported("unsqueeze takes one axis, so it cannot refuse a repeated one")
    for axis in sorted(places):
        x = x.unsqueeze(axis)
    return x


@target.kernel("Transpose", layouts=True)
def transpose(x: Tensor, *, perm: Ints | None) -> Tensor:
    return x.permute(tuple(reversed(range(x.ndim))) if perm is None else perm)


@target.kernel("Reverse", layouts=True)
def reverse(x: Tensor, *, axes: Ints | None, innermost_first: bool) -> Tensor:
    order = range(x.ndim)[::-1] if innermost_first else range(x.ndim)
    return torch.flip(x, list(order if axes is None else {order[axis] for axis in axes}))


@target.kernel("DepthToSpace", layouts=True)
def depth_to_space(x: Tensor, *, blocksize: int, mode: str) -> Tensor:
    if mode != "CRD":
        raise opconform.Unsupported("pixel_shuffle has only the CRD order")
    return functional.pixel_shuffle(x, blocksize)


@target.kernel("Concat", layouts=True)
def concat(*inputs: Tensor, axis: int) -> Tensor:
    return torch.cat(inputs, axis)


@target.kernel("Split", layouts=True)
def split(x: Tensor, *, axis: int, split: Ints | None, num_outputs: int) -> Any:
    if split is not None:
        return x.split(split, axis)
    size = x.shape[axis]
    if 0 < size <= math.ceil(size / num_outputs) * (num_outputs - 1):
        raise opconform.Unsupported("chunk leaves out a last part that would be empty")
    return x.chunk(num_outputs, axis)


@target.kernel("SplitToSequence", layouts=True)
def split_to_sequence(
    x: Tensor, *, split: int | Ints | None, axis: int, keepdims: bool
) -> list[Tensor]:
    if split is not None:
        return list(x.split(split, axis))
    return list(x.split([1] * x.shape[axis], axis) if keepdims else x.unbind(axis))


@target.kernel("Slice", layouts=True)
def slice_(x: Tensor, *, starts: Ints, ends: Ints, axes: Ints | None, steps: Ints | None) -> Tensor:
    steps = steps or (1,) * len(starts)
    if min(steps, default=1) < 0:
        raise opconform.Unsupported("slices cannot step backwards")
    for axis, start, end, step in zip(axes or range(len(starts)), starts, ends, steps, strict=True):
        x = torch.ops.aten.slice(x, axis, start, end, step)
    return x


@target.kernel("Pad", layouts=True)
def pad(x: Tensor, *, pads: Ints, constant_value: Any, axes: Ints | None, mode: str) -> Tensor:
    named = range(x.ndim) if axes is None else axes
    widths = [(0, 0)] * x.ndim
    for axis, before, after in zip(named, pads[: len(named)], pads[len(named) :], strict=True):
        widths[axis] = before, after
    last_first = [width for pair in reversed(widths) for width in pair]
    if mode == "constant":
        return torch.constant_pad_nd(x, last_first, constant_value)
    if mode != "edge" and any(
        max(pair) > size - (mode == "reflect") and size
        for pair, size in zip(widths, x.shape, strict=True)
    ):
        raise opconform.Unsupported(f"{PAD_MODES[mode]} padding goes round only once")
    # These modes pad the axes after a batch and a channel axis, so add those that are missing.
    plain = next((axis for axis, pair in enumerate(widths) if any(pair)), x.ndim)
    plain = min(plain, 2, x.ndim - 1)
    if x.ndim - plain > 3:
        raise opconform.Unsupported(f"{PAD_MODES[mode]} padding covers at most three axes")
    images = x.reshape(x.shape[:plain] + (1,) * (2 - plain) + x.shape[plain:])
    y = functional.pad(images, last_first[: 2 * (x.ndim - plain)], PAD_MODES[mode])
    return y.squeeze(tuple(range(plain, 2)))


@target.kernel("Tile", layouts=True)
def tile(x: Tensor, *, repeats: Ints) -> Tensor:
    return x.repeat(repeats)


@target.kernel("Expand", layouts=True)
def expand(x: Tensor, *, shape: Ints) -> Tensor:
    return x.expand(torch.broadcast_shapes(x.shape, shape))


@target.kernel("Trilu", layouts=True)
def trilu(x: Tensor, *, k: int, upper: bool) -> Tensor:
    return x.triu(k) if upper else x.tril(k)


@target.kernel("Gather", layouts=True)
def gather(x: Tensor, indices: Tensor, *, axis: int) -> Tensor:
    return x[(slice(None),) * range(x.ndim)[axis] + (indices,)]


@target.kernel("GatherElements", layouts=True)
def gather_elements(x: Tensor, indices: Tensor, *, axis: int) -> Tensor:
    return x.gather(axis, _from_front(indices, x.shape[axis]))


@target.kernel("GatherND", layouts=True)
def gather_nd(x: Tensor, indices: Tensor) -> Tensor:
    return x[indices.unbind(-1)]


@target.kernel("ScatterElements", layouts=True)
@target.kernel("ScatterElements", layouts=True, since=29)
def scatter_elements(
    x: Tensor, indices: Tensor, updates: Tensor, *, axis: int, reduction: str
) -> Tensor:
    indices = _from_front(indices, x.shape[axis])
    if reduction == "none":
        return x.scatter(axis, indices, updates)
    return x.scatter_reduce(axis, indices, updates, REDUCTIONS[reduction])


@target.kernel("ScatterND", layouts=True)
@target.kernel("ScatterND", layouts=True, since=29)
def scatter_nd(x: Tensor, indices: Tensor, updates: Tensor, *, reduction: str) -> Tensor:
    if reduction not in ("none", "add"):
        raise opconform.Unsupported("index_put only assigns or adds")
    if indices.ndim > 1 and not indices.shape[-1]:
        raise opconform.Unsupported("index_put cannot take a batch of empty tuples")
    return x.index_put(indices.unbind(-1), updates, accumulate=reduction == "add")


@target.kernel("OneHot", layouts=True)
def one_hot(indices: Tensor, values: Tensor, *, depth: int, axis: int) -> Tensor:
    if indices.dtype != torch.int64 or ((indices < 0) | (indices >= depth)).any():
        raise opconform.Unsupported("one_hot takes int64 indices from 0 up to the depth")
    return values[functional.one_hot(indices, depth).movedim(-1, axis)]


def _from_front(indices: Tensor, size: int) -> Tensor:
    """`gather` and `scatter` take int64 indices, and no negative ones."""
    return torch.where(indices < 0, indices + size, indices).long()


@target.kernel("SpaceToDepth", layouts=True, since=28)
def pixel_unshuffle(x: Tensor, *, blocksize: int, mode: str) -> Tensor:
    if mode != "CRD":
        raise opconform.Unsupported("pixel_unshuffle orders the channels as CRD")
    return functional.pixel_unshuffle(x, blocksize)
