"""NumPy's ways of moving data."""

import math
from typing import Any

import numpy as np
import numpy.typing as npt
from numpy.lib.array_utils import normalize_axis_tuple

import opconform

Array = npt.NDArray[Any]
Ints = tuple[int, ...]

target = opconform.Target("numpy")

REDUCTIONS: dict[str, np.ufunc] = {
    "add": np.add,
    "mul": np.multiply,
    "max": np.maximum,
    "min": np.minimum,
}


@target.kernel("Reshape", layouts=True)
def reshape(x: Array, *, shape: Ints, allowzero: bool) -> Array:
    return x.reshape(shape if allowzero else [n or x.shape[i] for i, n in enumerate(shape)])


@target.kernel("Flatten", layouts=True)
def flatten(x: Array, *, axis: int) -> Array:
    return x.reshape(math.prod(x.shape[:axis]), math.prod(x.shape[axis:]))


@target.kernel("Squeeze", layouts=True)
def squeeze(x: Array, *, axes: Ints | None) -> Array:
    return np.squeeze(x, axes)


@target.kernel("Unsqueeze", layouts=True)
def unsqueeze(x: Array, *, axes: Ints) -> Array:
    return np.expand_dims(x, axes)


@target.kernel("Transpose", layouts=True)
def transpose(x: Array, *, perm: Ints | None) -> Array:
    return np.transpose(x, perm)


@target.kernel("Reverse", layouts=True)
def reverse(x: Array, *, axes: Ints | None, innermost_first: bool) -> Array:
    if axes is not None:
        named = normalize_axis_tuple(axes, x.ndim, allow_duplicate=True)
        axes = tuple({-1 - axis if innermost_first else axis for axis in named})
    return np.asarray(np.flip(x, axes))


@target.kernel("Concat", layouts=True)
def concat(*inputs: Array, axis: int) -> Array:
    return np.concatenate(inputs, axis)


@target.kernel("Split", layouts=True)
def split(x: Array, *, axis: int, split: Ints | None, num_outputs: int) -> tuple[Array, ...]:
    lengths = split or [-(-x.shape[axis] // num_outputs)] * num_outputs
    return tuple(np.split(x, np.cumsum(lengths)[:-1], axis))


@target.kernel("Slice", layouts=True)
def slice_(x: Array, *, starts: Ints, ends: Ints, axes: Ints | None, steps: Ints | None) -> Array:
    index = [slice(None)] * x.ndim
    each = zip(axes or range(len(starts)), starts, ends, steps or [1] * len(starts), strict=True)
    for axis, start, end, step in each:
        # ONNX clamps a start before the beginning to element 0, whichever way it steps.
        index[axis] = slice(max(start, -x.shape[axis]), end, step)
    return x[tuple(index)]


@target.kernel("Pad", layouts=True)
def pad(x: Array, *, pads: Ints, constant_value: Any, axes: Ints | None, mode: Any) -> Any:
    if min(pads, default=0) < 0:
        raise opconform.Unsupported("np.pad does not remove elements")
    widths = np.zeros((x.ndim, 2), int)
    widths[list(range(x.ndim) if axes is None else axes)] = np.reshape(pads, (2, -1)).T
    options = {"constant_values": constant_value} if mode == "constant" else {}
    return np.pad(x, widths if x.ndim else 0, mode, **options)


@target.kernel("Tile", layouts=True)
def tile(x: Array, *, repeats: Ints) -> Array:
    return np.tile(x, repeats)


@target.kernel("Expand", layouts=True)
def expand(x: Array, *, shape: Ints) -> Array:
    return np.broadcast_to(x, np.broadcast_shapes(x.shape, shape))


@target.kernel("Trilu", layouts=True)
def trilu(x: Array, *, k: int, upper: bool) -> Array:
    return np.triu(x, k) if upper else np.tril(x, k)


@target.kernel("Gather", layouts=True)
def gather(x: Array, indices: Array, *, axis: int) -> Array:
    return np.asarray(np.take(x, indices, axis))


@target.kernel("GatherElements", layouts=True)
def gather_elements(x: Array, indices: Array, *, axis: int) -> Array:
    return x[_along(indices, axis)]


@target.kernel("GatherND", layouts=True)
def gather_nd(x: Array, indices: Array, *, batch_dims: int) -> Array:
    batches = np.indices(indices.shape[:-1], sparse=True)[:batch_dims]
    return np.asarray(x[(*batches, *np.moveaxis(indices, -1, 0))])


@target.kernel("ScatterElements", layouts=True)
@target.kernel("ScatterElements", layouts=True, since=29)
def scatter_elements(
    x: Array, indices: Array, updates: Array, *, axis: int, reduction: str
) -> Array:
    return _scatter(x, _along(indices, axis), updates, reduction)


@target.kernel("Scatter", layouts=True)
def scatter(x: Array, indices: Array, updates: Array, *, axis: int) -> Array:
    return _scatter(x, _along(indices, axis), updates, "none")


@target.kernel("ScatterND", layouts=True)
@target.kernel("ScatterND", layouts=True, since=29)
def scatter_nd(x: Array, indices: Array, updates: Array, *, reduction: str) -> Array:
    # An index into a new axis keeps the tuples apart even if they are empty.
    index = (np.zeros(indices.shape[:-1], int), *np.moveaxis(indices, -1, 0))
    return _scatter(x[None], index, updates, reduction)[0, ...]


def _along(indices: Array, axis: int) -> tuple[Array, ...]:
    """The index of `np.take_along_axis`, without its broadcasting of the other axes."""
    index: list[Array] = list(np.indices(indices.shape, sparse=True))
    index[axis] = indices
    return tuple(index)


def _scatter(x: Array, index: tuple[Array, ...], updates: Array, reduction: str) -> Array:
    y = x.copy()
    if reduction == "none":
        y[index] = updates
    elif reduction == "mean":
        raise opconform.Unsupported("no ufunc takes a mean")
    else:
        REDUCTIONS[reduction].at(y, index, updates)
    return y
