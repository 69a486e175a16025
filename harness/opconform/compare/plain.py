"""Reads plain Python numbers and lists as arrays of a given dtype."""

from typing import Any

import numpy as np

from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType, Shape


class NotOfDtype(ValueError):
    def __init__(self, kind: str, message: str) -> None:
        super().__init__(message)
        self.kind = kind


def read_plain(plain: Any, dtype: DType, shape: Shape = ()) -> Array:
    """Return plain numbers as an array. Floats are rounded, and integers must fit exactly.

    A list can't show the dimensions that follow an empty one: those are taken from `shape`.
    """
    objects = np.array(plain, dtype=object)
    if not objects.size and objects.shape == shape[: objects.ndim]:
        objects = objects.reshape(shape)
    numbers = objects.ravel().tolist()
    if any(isinstance(number, list | tuple) for number in numbers):
        raise NotOfDtype("shape", "the rows of a list have different lengths")
    low, high = (DType.FLOAT64 if dtype.is_float else dtype).limits
    for number in numbers:
        exact = number.item() if isinstance(number, np.generic) else number
        if isinstance(exact, float) and dtype.is_float:
            continue
        if isinstance(exact, complex) or not low <= exact <= high or exact != int(exact):
            raise NotOfDtype("dtype", f"{number} is not a value of {dtype}")
    if dtype.is_float:
        return dtypes.cast(objects.astype(np.float64), dtype)
    whole = np.array([int(number) for number in numbers], dtype.holder)
    return dtypes.cast(whole, dtype).reshape(objects.shape)
