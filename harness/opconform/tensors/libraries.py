"""Hands arrays to the library that a target's kernels use, and takes them back."""

import importlib
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform_reference import dtypes
from opconform_reference.dtypes import Array

LIBRARIES = ("numpy", "torch", "jax", "cupy")


def from_numpy(value: Any, library: str, device: str | None) -> Any:
    """An array, or an attr's value, as the library's kernels take it."""
    if library == "numpy":
        return value
    torch = importlib.import_module("torch")
    if isinstance(value, np.dtype):
        return getattr(torch, value.name)
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        return value
    name = dtypes.name_of(value.dtype)
    if name in dtypes.BF16 | dtypes.FP8:
        tensor = torch.from_numpy(value.view(f"i{value.itemsize}")).view(getattr(torch, name))
    else:
        tensor = torch.from_numpy(value)
    return tensor.to(device or "cpu")


def to_numpy(value: Any) -> Any:
    """A tensor, sequence or map, with NumPy's arrays for any other library's."""
    if isinstance(value, np.ndarray | int | float):
        return value
    if isinstance(value, list | tuple):
        items = [to_numpy(item) for item in value]
        return tuple(items) if isinstance(value, tuple) else items
    if isinstance(value, Mapping):
        return {key: to_numpy(item) for key, item in value.items()}
    torch = sys.modules.get("torch")
    return _from_torch(value, torch) if torch and isinstance(value, torch.Tensor) else value


def _from_torch(tensor: Any, torch: Any) -> Array:
    name = str(tensor.dtype).removeprefix("torch.")
    if name not in dtypes.BF16 | dtypes.FP8:
        return np.asarray(tensor.numpy(force=True))
    bits = tensor.detach().view(torch.int16 if name == "bfloat16" else torch.int8)
    return np.asarray(bits.numpy(force=True)).view(dtypes.numpy_dtype(name))
