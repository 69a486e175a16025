"""A quick test, in the arrays' own precision, that passes nothing that the exact one would fail."""

import numpy as np

from opconform.compare.tolerance import Tolerance
from opconform_reference.dtypes import FORMATS, Array, name_of

_MARGIN = 1 - 2.0**-20  # more than the few roundings below can add


def surely_close(actual: Array, expected: Array, tolerance: Tolerance) -> bool:
    """False says nothing: the elements must then be judged exactly."""
    if actual.dtype != expected.dtype:
        return False
    name = name_of(actual.dtype)
    if tolerance.kind != "close" or name not in ("float32", "float64"):
        return bool((actual == expected).all())
    form = FORMATS[name]
    atol = min(tolerance.atol * _MARGIN, form.max)
    rtol = min(tolerance.rtol * _MARGIN, form.max) if tolerance.rtol >= form.min_normal else 0.0
    distance = np.subtract(actual, expected)
    np.abs(distance, out=distance)
    limit = np.abs(expected)
    limit *= rtol
    if atol >= form.min_normal:
        limit += atol
    else:
        np.maximum(limit, form.min_subnormal, out=limit)
    # Strictly less, so that an infinite distance fails an infinite limit.
    return bool((distance < limit).all())
