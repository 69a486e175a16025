"""Cast."""

import math
from typing import Literal

import numpy as np

from opconform_reference.core.bounds import is_float, subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.conversion import conversions, saturated
from opconform_reference.core.dtypes import ALL, BF16, CLASSIC, FP8, Array, DType, round_to
from opconform_reference.core.flushing import if_flushed
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.ops.quantize import op


def convertible(fill_ctx: FillContext) -> ValueRange:
    to = fill_ctx.attrs["to"]
    low, high = to.limits
    if to.is_float:
        return ValueRange(low, high, least=to.min_subnormal / 4)
    if to == "bool" or not fill_ctx.dtype.is_float:
        return ValueRange()
    return ValueRange(low, math.nextafter(high + 1, 0), least=0.25, usual=(max(low, -100), 100))


@op(
    "Cast",
    {9: CLASSIC, 13: CLASSIC | BF16, 19: ALL, 21: ALL, 23: ALL, 24: ALL},
    value_range=convertible,
    added={"saturate": 19, "round_mode": 24},
)
def cast(
    x: Array,
    *,
    to: DType,
    saturate: bool = True,
    round_mode: Literal["up", "down", "nearest"] = "up",
    ctx: Context,
) -> Expected:
    """`round_mode` concerns only float8_e8m0, which is not among our dtypes."""
    if to.is_float:
        return _to_float(x, to, saturate, ctx)
    if to == "bool":
        return Expected(x != 0, advisory=if_flushed(lambda x: x != 0, x, ctx=ctx))
    if not is_float(x):
        return Expected(x.astype(to))  # the high bits are discarded
    # Out of range the result is undefined. Ours saturates, as Arm and the GPUs do.
    low, high = to.limits
    whole, end = np.trunc(x), float(high + 1)
    in_range = (whole >= low) & (whole < end)
    if in_range.all():
        return Expected(whole.astype(to))
    # A kernel that clamps before it converts turns NaN into either limit.
    clamped = may_be(np.isnan(x), *np.array([low, high], to))
    return Expected(saturated(x, to), advisory=may_be(~in_range, *conversions(x, to)) | clamped)


def narrowed(x: Array, to: DType, saturate: bool) -> Array:
    """Round to a float dtype under ONNX's rules for overflow, and return float64."""
    y = round_to(x, to)
    if to in FP8 and saturate:
        return np.asarray(np.clip(y, *to.limits))
    return y if to.has_infinity else np.where(np.isinf(y), np.nan, y)


def _to_float(x: Array, to: DType, saturate: bool, ctx: Context) -> Expected:
    y = narrowed(x, to, saturate)
    wide = x.astype(np.float64)
    if to == "float64":
        return Expected(y, to, advisory=may_be(subnormal(wide, ctx), 0.0))
    openness = may_be(subnormal(wide, ctx.working_in("float32")) & (y != 0), 0.0)
    if to in FP8:
        # A cast to the same dtype may be dropped, and then saturates nothing.
        openness |= may_be(np.isinf(wide) & np.isfinite(y) & (to == ctx.dtype), wide)
    elif ctx.dtype == "float64" or not is_float(x):
        # ONNX prescribes the rounding only for float8. Few processors narrow anything but float32
        # or float64, and rounding twice can fall the other way.
        for first in (round_to(x, "float32"), wide, round_to(wide, "float32")):
            twice = round_to(first, to)
            openness |= may_be((twice != y) & ~np.isnan(y), twice)
    return Expected(y, to, advisory=openness)
