"""Quick tests, in the arrays' own precision, that pass nothing that the exact one would fail."""

import numpy as np

from opconform_reference.core.dtypes import Array, dtype_of
from opconform_reference.core.tolerance import Tolerance

_MARGIN = 1 - 2.0**-20  # more than the few roundings below can add


def surely_within_rtol(
    actual: Array, expected: Array, tolerance: Tolerance, scratch: Array
) -> bool:
    """Return True if every element is right by `rtol` alone, which takes half the work to tell."""
    if actual.dtype != expected.dtype or actual.dtype not in ("float32", "float64"):
        return False
    # The quotient is rounded too.
    reach = tolerance.rtol * _MARGIN - 4 * float(np.finfo(actual.dtype).eps)
    if tolerance.kind != "close" or not 0 < reach < 1:
        return False
    ratio = np.divide(actual, expected, out=scratch[0, : actual.size])
    return float(ratio.max()) - 1 <= reach and 1 - float(ratio.min()) <= reach


def surely_close(actual: Array, expected: Array, tolerance: Tolerance, scratch: Array) -> bool:
    """Return True if every element is plainly right. After False, they must be judged exactly.

    `scratch` has two rows of the arrays' dtype, at least as long as they are.
    """
    if actual.dtype != expected.dtype:
        return False
    name = dtype_of(actual)
    if tolerance.kind != "close" or name not in ("float32", "float64"):
        return bool((actual == expected).all())
    form = name
    atol = min(tolerance.atol * _MARGIN, form.max) if tolerance.atol >= form.min_normal else 0.0
    rtol = min(tolerance.rtol * _MARGIN, form.max) if tolerance.rtol >= form.min_normal else 0.0
    excess, relative = scratch[0, : actual.size], scratch[1, : actual.size]
    np.abs(np.subtract(actual, expected, out=excess), out=excess)
    np.multiply(np.abs(expected, out=relative), rtol, out=relative)
    if not atol:
        np.maximum(relative, form.min_subnormal, out=relative)  # so that equal zeros pass
    # An infinity or a NaN on either side makes the maximum infinite or NaN.
    return bool(np.subtract(excess, relative, out=excess).max() < atol)
