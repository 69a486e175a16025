"""The string ops that NumPy has."""

from typing import Any

import numpy as np
import numpy.typing as npt

import opconform

Array = npt.NDArray[Any]

target = opconform.Target("numpy")


@target.kernel("StringConcat")
def string_concat(x: Array, y: Array) -> Any:
    return np.strings.add(x.astype("T"), y.astype("T"))


@target.kernel("Equal", dtypes=["string"])
def equal(x: Array, y: Array) -> Any:
    return np.equal(x, y)
