"""Roundings in the Reduce ops that ONNX defines as a sum and then a root or a logarithm."""

from typing import Any

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.conversion import conversions, saturated
from opconform_reference.core.dtypes import Array, DType, round_to, ulp
from opconform_reference.core.openness import SETTLED, Openness, may_be, may_lie_between
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.ops.reduction.axes import Result


def storing_error(values: Array, ctx: Context, uncertainty: Any = 0.0) -> Array:
    """Return the error of storing values, known to within `uncertainty`, in a half type.

    It is 0 for wider types, whose bounds already count that rounding.
    """
    if ctx.dtype not in ("float16", "bfloat16"):
        return np.zeros(np.shape(values))
    values = np.asarray(values)
    if_known = np.abs(finite(round_to(values, ctx.dtype) - values))
    at_most = ulp(finite(np.abs(values) + uncertainty), ctx.dtype) / 2
    return np.asarray(np.minimum(if_known + uncertainty, at_most))


def overflows(total: Array, x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Array:
    """Return where a sum of finite terms overflows, though its root or logarithm might not."""
    too_large = np.abs(total) > min(ctx.dtype.limits[1], ctx.largest)
    return np.asarray(too_large & np.isfinite(x).all(axes, keepdims=keepdims))


def overflowed_sum(where: Array, terms: Array, axes: Ints, keepdims: bool) -> Openness:
    """Return what a sum of these terms may be in the mask `where`, in which it may overflow."""
    if not where.any():
        return SETTLED
    if terms.dtype.kind == "f":
        return may_be(where, np.inf, np.nan)
    wrapped = terms.sum(axes, terms.dtype, keepdims=keepdims)
    ends = np.iinfo(terms.dtype)
    return may_be(where, wrapped, ends.min, ends.max)


def in_data_type(y: Array, error: Array, advisory: Openness, ctx: Context) -> Result:
    """Return a real result in the data's dtype.

    ONNX does not say how it becomes an integer, so either neighbour is right.
    """
    if ctx.dtype.is_float:
        return Bounded(y, error, advisory=advisory)
    value, low, high = (
        saturated(each, ctx.dtype)
        for each in (np.trunc(y), np.floor(y - error), np.ceil(y + error))
    )
    advisory |= may_be(~_fits(y, ctx.dtype), y, error=error)
    return Expected(value, between=(low, high), advisory=as_integers(advisory, ctx.dtype))


def as_integers(advisory: Openness, dtype: DType) -> Openness:
    """Return the integers that open real values can become, rounded either way or converted."""
    integers = SETTLED
    for where, *ends in advisory.alternatives:
        low, high = (np.asarray(end, np.float64) for end in ends)
        meets = where & (high >= dtype.limits[0]) & (low <= float(dtype.limits[1]))
        inside = saturated(np.floor(low), dtype), saturated(np.ceil(high), dtype)
        integers |= may_lie_between(meets, *inside)
        for end in (low, high):
            integers |= may_be(where & ~_fits(end, dtype), *conversions(end, dtype))
    return integers


def _fits(y: Array, dtype: DType) -> Array:
    least, greatest = dtype.limits
    return np.asarray((y >= least) & (y < float(greatest + 1)))
