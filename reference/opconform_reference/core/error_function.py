"""The error function and its complement, which NumPy lacks."""

import math
from collections.abc import Callable

import numpy as np

from opconform_reference.core.dtypes import Array


def erf(x: Array) -> Array:
    return _of_each(math.erf, x)


def erfc(x: Array) -> Array:
    return _of_each(math.erfc, x)


def _of_each(function: Callable[[float], float], x: Array) -> Array:
    """This takes a third of the time of `np.vectorize`."""
    values = np.asarray(x, np.float64)
    results = np.fromiter(map(function, values.ravel().data), np.float64, values.size)
    return results.reshape(values.shape)
