"""The roundings that ONNX's function bodies make, which a kernel may make too.

A function body is the graph of simpler ops by which ONNX defines an op. It stores the result of
each step in the data's dtype.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, round_to


def cast_error(constant: float, ctx: Context) -> float:
    """Return the relative error of a constant that is cast to float32, then to the data's dtype."""
    cast = round_to(round_to(np.array(constant), "float32"), ctx.dtype)
    return float(finite(np.abs(cast / constant - 1)))


def carried(function: Callable[[Array], Array], value: Array, error: Any, y: Array) -> Array:
    """Return how far a rising function can be from y, for an argument within `error` of `value`."""
    return finite(np.maximum(function(value + error) - y, y - function(value - error)))


def stored(value: Array, error: Any, ctx: Context) -> Array:
    """Return the error of an intermediate value that is off by `error` and may then be stored.

    Only the rounding to the data's dtype that can actually occur counts, and not its worst case.
    """
    rounded = carried(lambda each: round_to(np.asarray(each), ctx.dtype), value, error, value)
    return np.asarray(np.maximum(rounded, finite(error)))
