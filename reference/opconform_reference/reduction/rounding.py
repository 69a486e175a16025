"""Roundings in the Reduce ops that ONNX defines as a sum and then a root or a logarithm."""

from typing import Any

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.bounds import finite
from opconform_reference.context import Context
from opconform_reference.dtypes import FORMATS, Array, limits, round_to, ulp
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.reduction.axes import Result


def storing_error(values: Array, ctx: Context, uncertainty: Any = 0.0) -> Array:
    """What an intermediate loses in a half type. In wider types it is a rounding like any other."""
    if ctx.dtype not in ("float16", "bfloat16"):
        return np.zeros(np.shape(values))
    values = np.asarray(values)
    if_known = np.abs(finite(round_to(values, ctx.dtype) - values))
    at_most = ulp(finite(np.abs(values) + uncertainty), ctx.dtype) / 2
    return np.asarray(np.minimum(if_known + uncertainty, at_most))


def overflows(total: Array, x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Array:
    """Where a sum of finite terms does not fit the dtype, though its root or logarithm would."""
    too_large = np.abs(total) > min(limits(ctx.dtype)[1], ctx.largest)
    return np.asarray(too_large & np.isfinite(x).all(axes, keepdims=keepdims))


def in_data_type(y: Array, error: Array, advisory: Any, ctx: Context) -> Result:
    """A real result. ONNX does not say how it becomes an integer: either neighbour is right."""
    if ctx.dtype in FORMATS:
        return Bounded(y, error, advisory=advisory)
    least, greatest = limits(ctx.dtype)
    top = np.nextafter(float(greatest + 1), 0)
    value, low, high = (
        np.asarray(np.clip(finite(each), least, top)).astype(ctx.dtype)
        for each in (np.trunc(y), np.floor(y - error), np.ceil(y + error))
    )
    return Expected(value, between=(low, high), advisory=advisory | ~((y >= least) & (y <= top)))
