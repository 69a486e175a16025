"""Pools without padding, over NumPy's sliding windows."""

from typing import Any

import numpy as np
import numpy.typing as npt
from numpy.lib.stride_tricks import sliding_window_view

import opconform
from opconform_targets.numpy_target.widening import in_float32

Array = npt.NDArray[Any]
Ints = tuple[int, ...]

target = opconform.Target("numpy")


def _windows(x: Array, kernel_shape: Ints, strides: Ints | None) -> Array:
    """The output's shape, and a last axis that holds each window."""
    view = sliding_window_view(x, kernel_shape, _spatial(x))
    view = view[(slice(None), slice(None), *(slice(None, None, step) for step in strides or ()))]
    return np.reshape(view, (*view.shape[: x.ndim], np.prod(kernel_shape)))


def _spatial(x: Array) -> Ints:
    return tuple(range(2, x.ndim))


@target.kernel("MaxPool", layouts=True)
def max_pool(x: Array, *, kernel_shape: Ints, strides: Ints | None) -> Any:
    return _windows(x, kernel_shape, strides).max(-1)


@target.kernel("AveragePool", layouts=True)
@in_float32
def average_pool(x: Array, *, kernel_shape: Ints, strides: Ints | None) -> Any:
    return _windows(x, kernel_shape, strides).mean(-1)


@target.kernel("LpPool", layouts=True)
@in_float32
def lp_pool(x: Array, *, kernel_shape: Ints, strides: Ints | None, p: int) -> Any:
    return np.linalg.norm(_windows(x, kernel_shape, strides), p, -1)


@target.kernel("GlobalMaxPool", layouts=True)
def global_max_pool(x: Array) -> Any:
    return x.max(_spatial(x), keepdims=True)


@target.kernel("GlobalAveragePool", layouts=True)
@in_float32
def global_average_pool(x: Array) -> Any:
    return x.mean(_spatial(x), keepdims=True)
