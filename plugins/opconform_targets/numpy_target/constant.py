"""ConstantOfShape, as NumPy's `full`."""

from typing import Any

import numpy as np
import numpy.typing as npt

import opconform

Array = npt.NDArray[Any]

target = opconform.Target("numpy")


@target.kernel("ConstantOfShape")
def constant_of_shape(shape: Array, *, value: Array | None) -> Array:
    return np.full(tuple(shape), np.float32(0) if value is None else value.reshape(()))
