"""The roundings that ONNX's function bodies make, which a kernel may make too."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, round_to


def cast_error(constant: float, ctx: Context) -> float:
    """The relative error of a constant that is stored as float32, then cast to the data's dtype."""
    cast = round_to(round_to(np.array(constant), "float32"), ctx.dtype)
    return float(finite(np.abs(cast / constant - 1)))


def carried(function: Callable[[Array], Array], value: Array, error: Any, y: Array) -> Array:
    """How far from y a rising function goes, when its argument is within `error` of `value`."""
    return finite(np.maximum(function(value + error) - y, y - function(value - error)))


def stored(value: Array, error: Any, ctx: Context) -> Array:
    """The error of an intermediate value that may be rounded to the data's dtype."""
    rounded = carried(lambda each: round_to(np.asarray(each), ctx.dtype), value, error, value)
    return np.asarray(np.maximum(rounded, finite(error)))
