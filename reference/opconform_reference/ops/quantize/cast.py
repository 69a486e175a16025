"""Cast and CastLike."""

import math
from typing import Literal

import numpy as np

from opconform_reference.core.bounds import is_float, subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.conversion import conversions, saturated
from opconform_reference.core.dtypes import (
    BF16,
    CLASSIC,
    E8M0,
    FP6,
    FP8,
    SMALL_INTEGERS,
    SUB_BYTE,
    Array,
    DType,
    round_to,
    since,
    ulp,
)
from opconform_reference.core.flushing import if_flushed
from opconform_reference.core.openness import may_be, may_be_anything, may_lie_between
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.quantize import op

VERSIONS = {6: CLASSIC, 9: CLASSIC, 13: CLASSIC | BF16, **since(19), 28: since(25)[25] | FP6}


def convertible(fill_ctx: FillContext) -> ValueRange:
    to = fill_ctx.attrs.get("to") or fill_ctx.dtype_at(1)
    low, high = to.limits
    if to in E8M0:
        return ValueRange(low, high, least=low, usual=(2.0**-6, 8))
    if to.is_float:
        whole = (low, high) if to.bits < 8 else None  # so that every code comes out
        return ValueRange(low, high, least=to.min_subnormal / 4, usual=whole)
    if to == "bool" or not fill_ctx.dtype.is_float:
        return ValueRange()
    if to in SMALL_INTEGERS:
        return ValueRange(low, high, least=0.25, usual=(low, high))
    return ValueRange(low, math.nextafter(high + 1, 0), least=0.25, usual=(max(low, -100), 100))


@op(
    "Cast",
    VERSIONS,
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
    if to in SUB_BYTE | E8M0:
        require(to in VERSIONS[ctx.since], f"Cast-{ctx.since} has no {to}")
    if to in E8M0:
        return _to_power_of_two(x.astype(np.float64), to, saturate, round_mode, ctx)
    if to in SMALL_INTEGERS:
        return _to_small_integer(x, to)
    if to.is_float:
        return _to_float(x, to, saturate, ctx)
    if to == "bool":
        return Expected(x != 0, to, advisory=if_flushed(lambda x: x != 0, x, ctx=ctx))
    if not is_float(x):
        return Expected(x.astype(to), to)  # the high bits are discarded
    # Out of range the result is undefined. Ours saturates, as Arm and the GPUs do.
    low, high = to.limits
    whole, end = np.trunc(x), float(high + 1)
    in_range = (whole >= low) & (whole < end)
    if in_range.all():
        return Expected(whole.astype(to))
    # A kernel that clamps before it converts turns NaN into either limit.
    clamped = may_be(np.isnan(x), *np.array([low, high], to))
    return Expected(saturated(x, to), advisory=may_be(~in_range, *conversions(x, to)) | clamped)


_LIKE = {15: CLASSIC | BF16, **since(19)}


@op(
    "CastLike",
    _LIKE,
    operands={"target_type": Operand(_LIKE, shape=lambda shapes, attrs: (1,))},
    value_range=convertible,
    added={"saturate": 19, "round_mode": 24},
)
def cast_like(
    x: Array,
    target_type: Array,
    *,
    saturate: bool = True,
    round_mode: Literal["up", "down", "nearest"] = "up",
    ctx: Context,
) -> Expected:
    return cast(x, to=ctx.dtype_at(1), saturate=saturate, round_mode=round_mode, ctx=ctx)


def _to_small_integer(x: Array, to: DType) -> Expected:
    """ONNX's page on int4 rounds a float to the nearest, but its own code cuts the fraction off."""
    low, high = to.limits

    def wrapped(whole: Array) -> Array:
        return np.asarray((whole.astype(np.int8) - low) % 2**to.bits + low, to.holder)

    if not is_float(x):
        return Expected(wrapped(x), to)
    nearest, cut = np.rint(x), np.trunc(x)
    y, other = (wrapped(np.fmod(np.nan_to_num(each), 128)) for each in (nearest, cut))
    in_range = (nearest >= low) & (nearest <= high)
    return Expected(
        y, to, advisory=may_be(y != other, other) | may_lie_between(~in_range, low, high)
    )


def _to_power_of_two(x: Array, to: DType, saturate: bool, mode: str, ctx: Context) -> Expected:
    """Cast to float8_e8m0fnu, which has only positive powers of two and NaN."""
    low, high = to.limits
    below = ulp(x, to)
    goes_up = x >= 1.5 * below if mode == "nearest" else (x > below) & (mode == "up")
    clamped = np.where(np.isnan(x), np.nan, np.clip(np.where(goes_up, 2 * below, below), low, high))
    outside = (x < low) | (x > high)
    y = clamped if saturate else np.where(outside, np.nan, clamped)
    # The table's range may be meant before the rounding or after it.
    rounds_into_range = outside & (x >= low / 2) & (x < 2 * high)
    flushed = subnormal(x, ctx.working_in("float32"))
    openness = may_be(rounds_into_range & (not saturate), clamped)
    openness |= may_be(flushed, low, 2 * low, low if saturate else np.nan)
    return Expected(y, to, advisory=openness | may_be_anything(np.signbit(x) & ~np.isnan(x)))


def narrowed(x: Array, to: DType, saturate: bool) -> Array:
    """Round to a float dtype under ONNX's rules for overflow, and return float64."""
    y = round_to(x, to)
    if not to.has_nan:  # it always saturates
        return np.where(np.isnan(y), 0.0, np.clip(y, *to.limits))
    if to in FP8 and saturate:
        return np.asarray(np.clip(y, *to.limits))
    return y if to.has_infinity else np.where(np.isinf(y), np.nan, y)


def _to_float(x: Array, to: DType, saturate: bool, ctx: Context) -> Expected:
    y = narrowed(x, to, saturate)
    wide = x.astype(np.float64)
    if to == "float64":
        return Expected(y, to, advisory=may_be(subnormal(wide, ctx), 0.0))
    openness = may_be(subnormal(wide, ctx.working_in("float32")) & (y != 0), 0.0)
    if not to.has_nan:
        # ONNX's tests turn NaN into 0, and its page on float4 into the largest value.
        openness |= may_be(np.isnan(wide), *to.limits)
    elif to in FP8:
        if to.endswith("fnuz") and ctx.since < 24:  # opset 24 changed this entry of the table
            openness |= may_be(np.isinf(wide), y)
            y = np.where(np.isinf(wide), np.nan, y)
        # A cast to the same dtype may be dropped, and then saturates nothing.
        openness |= may_be(np.isinf(wide) & np.isfinite(y) & (to == ctx.dtype), wide)
    elif ctx.dtype == "float64" or not is_float(x):
        # ONNX prescribes the rounding only for float8. Few processors narrow anything but float32
        # or float64, and rounding twice can fall the other way.
        for first in (round_to(x, "float32"), wide, round_to(wide, "float32")):
            twice = round_to(first, to)
            openness |= may_be((twice != y) & ~np.isnan(y), twice)
    return Expected(y, to, advisory=openness)
