"""Holds a test's expected values against the reference, and finds the tolerance that they need.

They were computed in finite precision, so they are off the true values as a kernel's are.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.compare.elements import measure
from opconform.compare.outputs import Mismatch, compare
from opconform_reference.core import dtypes
from opconform_reference.core.bounds import finite
from opconform_reference.core.outputs import Expected, Output, with_tolerance
from opconform_reference.core.tolerance import AUTO, Tolerance


def disagreement(values: Sequence[Any], truth: Sequence[Output], own: Tolerance) -> str | None:
    """Describe how values differ from the reference's, beyond both tolerances."""
    for index, (value, true) in enumerate(zip(values, truth, strict=False)):
        if value is None:
            continue
        if isinstance(true, Expected) and getattr(value, "shape", None) == true.value.shape:
            if true.dtype.is_float and not true.law and isinstance(value, np.ndarray):
                with np.errstate(all="ignore"):
                    close = measure(value, true, own).right
                given = dtypes.widen(value)
                true = replace(true, value=np.where(close, given, true.value))
                if true.between:
                    low, high = (np.where(close, given, end) for end in true.between)
                    true = replace(true, between=(low, high))
        try:
            compare([value], with_tolerance([true], AUTO))
        except Mismatch as mismatch:
            return "; ".join([f"output {index}: {mismatch.summary}", *mismatch.details[:1]])
    return None


def tolerance_for(value: Any, true: Output) -> dict[str, float] | None:
    """Return a tolerance that passes every kernel that the bound does, or None if `auto` does."""
    if not isinstance(true, Expected) or not value.size or true.dtype == "string":
        return None
    written, is_float = value.astype(np.float64), true.dtype.is_float
    with np.errstate(all="ignore"):
        if true.between:
            ends = (np.abs(finite(end.astype(np.float64) - written)) for end in true.between)
            needed = np.maximum(*ends)
            if not needed.any():
                return None
        elif not is_float:
            return None
        else:
            off, step = (
                np.abs(finite(written - true.value)),
                dtypes.ulp(finite(written), true.dtype),
            )
            if (off <= step).all():
                return None
            needed = off + step + (0 if true.error is None else true.error)
    if not is_float:
        return {"atol": float(needed.max())}
    size = np.abs(finite(written))
    needed = np.where(np.isfinite(written), needed, 0.0)
    # The larger elements set the relative part; what the smaller ones need beyond it is absolute.
    large = (size >= np.median(size)) & (size >= size.max() / 16) & (size > 0)
    rtol = _rounded_up(np.max(needed[large] / size[large], initial=0.0))
    return {"atol": _rounded_up(np.max(needed - rtol * size, initial=0.0)), "rtol": rtol}


def _rounded_up(number: float) -> float:
    """Round a number up to two significant digits."""
    if not number:
        return 0.0
    exponent = math.floor(math.log10(number)) - 1
    return float(f"{math.floor(number / 10.0**exponent) + 1}e{exponent}")
