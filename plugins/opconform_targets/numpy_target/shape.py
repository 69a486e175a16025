"""NumPy's ways to read and make shapes, to pick by value, and to reinterpret bits."""

from typing import Any

import numpy as np
import numpy.typing as npt

import opconform
from opconform_targets.numpy_target.widening import in_float32

Array = npt.NDArray[Any]

target = opconform.Target("numpy")


@target.kernel("Shape", layouts=True)
def shape(x: Array, *, start: int, end: int | None) -> Array:
    return np.array(np.shape(x)[start:end], np.int64)


@target.kernel("Size", layouts=True)
def size(x: Array) -> Array:
    return np.array(np.size(x), np.int64)


@target.kernel("EyeLike")
def eye_like(x: Array, *, dtype: Any, k: int) -> Array:
    rows, columns = x.shape
    return np.eye(rows, columns, k, dtype or x.dtype)


@target.kernel("Range")
@target.kernel("Range", since=27)
@in_float32
def arange(start: Array, limit: Array, delta: Array) -> Array:
    return np.arange(start.item(), limit.item(), delta.item(), dtype=start.dtype)


@target.kernel("NonZero", layouts=True)
def non_zero(x: Array) -> Array:
    return np.argwhere(x).T


@target.kernel("Compress")
def compress(x: Array, condition: Array, *, axis: int | None) -> Array:
    return np.compress(condition, x, axis)


@target.kernel("Unique")
def unique(x: Array, *, axis: int | None) -> tuple[Array, ...]:
    y, first, inverse, counts = np.unique(x, True, True, True, axis)
    return y, first, inverse.ravel(), counts


@target.kernel("BitCast", layouts=True)
def bit_cast(x: Array, *, to: np.dtype[Any]) -> Array:
    return x.view(to)
