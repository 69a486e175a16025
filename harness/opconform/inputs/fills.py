"""Generated values: each fill, moved into the valid range of the operand that it is for."""

import functools
import math
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.inputs import patterns
from opconform.inputs.words import words
from opconform.model.sample import Fill
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType, dtype_of
from opconform_reference.core.operand import FillContext, Operand, ValueRange


def draw(fill: Fill, operand: Operand, fill_ctx: FillContext) -> Array:
    """Return an operand's values, in its dtype."""
    dtype = fill_ctx.dtype
    if dtype == "string":
        is_constant = fill.name == "constant"
        return (
            np.full(fill_ctx.shape, fill.arguments[0], object) if is_constant else words(fill_ctx)
        )
    if fill.name == "constant":
        constant = np.array(fill.arguments[0], np.float64 if dtype.is_float else dtype.holder)
        return np.full(fill_ctx.shape, dtypes.cast(constant, dtype))
    if fill.name in patterns.RELATED:
        return _related(fill.name, fill.arguments[0], fill_ctx)
    declared = (
        operand.value_range(fill_ctx) if callable(operand.value_range) else operand.value_range
    )
    value_range = _within_dtype(declared or _ANYTHING, dtype)
    if (
        value_range.strict
        and fill.name in ("special", "exhaustive", "normal")
        and not fill.arguments
    ):
        fill = Fill()
    if fill_ctx.ranged and not value_range.strict:
        value_range = _within_dtype(ValueRange(nonzero=value_range.nonzero), dtype)
    with np.errstate(all="ignore"):
        values = _generate(fill, value_range, fill_ctx)
        if operand.adjust and values.size:
            values = operand.adjust(dtypes.widen(dtypes.cast(values, dtype)), fill_ctx)
    return np.asarray(dtypes.cast(values, dtype), order="C")


_ANYTHING = ValueRange()
# Numbers from -1 to 1 would leave some of their bits zero.
_DRAWN_AS_CODES = dtypes.SUB_BYTE | dtypes.E8M0


def _related(name: str, size: int, fill_ctx: FillContext) -> Array:
    """Return the values as they are drawn: moving them into a range would break their structure."""
    if problem := patterns.shape_problem(name, size, fill_ctx.shape):
        raise ValueError(problem)
    return np.asarray(dtypes.cast(patterns.RELATED[name](fill_ctx, size), fill_ctx.dtype))


def _generate(fill: Fill, value_range: ValueRange, fill_ctx: FillContext) -> Array:
    if 0 in fill_ctx.shape:
        return np.zeros(fill_ctx.shape)
    match fill.name:
        case "uniform":
            return _uniform(value_range, fill_ctx, *fill.arguments)
        case "special":
            return patterns.special(_uniform(value_range, fill_ctx), fill_ctx)
        case "exhaustive":
            values = patterns.exhaustive(fill_ctx)
            return (
                values if fill_ctx.dtype.is_float else _without_zeros(values, value_range, fill_ctx)
            )
        case "normal":
            mean, deviation = fill.arguments or (0, 1 if fill_ctx.dtype.is_float else 4)
            values = np.asarray(fill_ctx.rng.normal(mean, deviation, fill_ctx.shape))
        case "spike":
            values = patterns.spike(_uniform(value_range, fill_ctx), fill_ctx, *fill.arguments)
        case "quantized":
            values = patterns.quantized(fill_ctx, *fill.arguments)
        case "extremes":
            values = patterns.extremes(value_range, fill_ctx)
        case name if name in patterns.OF_SUMS:
            return patterns.OF_SUMS[name](fill_ctx, *fill.arguments)
        case name:
            values = patterns.SIMPLE[name](fill_ctx)
    return _confined(values, value_range, fill_ctx)


def _uniform(
    value_range: ValueRange, fill_ctx: FillContext, low: Any = None, high: Any = None
) -> Array:
    dtype, rng = fill_ctx.dtype, fill_ctx.rng
    if low is None and not value_range.usual and dtype.is_float and dtype in _DRAWN_AS_CODES:
        return _confined(patterns.codes(fill_ctx), value_range, fill_ctx)
    if low is None:
        low, high = value_range.usual or _usual_range(value_range, dtype)
    least, greatest = dtype.limits
    low, high = max(low, least), min(high, greatest + 1)
    if dtype.is_float:
        share = np.asarray(rng.random(fill_ctx.shape))
        values = low * (1 - share) + high * share  # high - low might overflow
        # Rounding must not reach the end of the range.
        first, last = _representable(low, math.nextafter(high, low), dtype)
        values = np.minimum(np.maximum(values, first), last)
        if value_range.low <= first and last <= value_range.high:
            return _without_zeros(values, value_range, fill_ctx)
    else:
        low, high = math.ceil(low), math.ceil(high)
        values = rng.integers(low, high, fill_ctx.shape, np.int64 if low < 0 else np.uint64)
    return _confined(values, value_range, fill_ctx)


def _usual_range(value_range: ValueRange, dtype: DType) -> tuple[Any, Any]:
    """Return [-1, 1) for floats or [-8, 8) for integers, shifted into the valid range."""
    half, end = (1, value_range.high) if dtype.is_float else (8, value_range.high + 1)
    low = max(min(-half, end - 2 * half), value_range.low)
    return low, min(low + 2 * half, end)


def _confined(values: Array, value_range: ValueRange, fill_ctx: FillContext) -> Array:
    """Move values into the valid range: mirror those below it, and clip what is still outside."""
    low, high = value_range.low, value_range.high
    if values.dtype.kind == "f":
        values = np.where(values < low, low + (low - values), values) if low >= 0 else values
        if not fill_ctx.dtype.is_float:
            # float64 may round the greatest integer up, out of the dtype.
            values, high = np.rint(values), min(high, math.nextafter(high + 1, -math.inf))
        values = np.clip(values, low, high)
    else:
        least, greatest = dtype_of(values).limits
        values = np.clip(values, max(low, least), min(high, greatest))
    return _without_zeros(np.asarray(values), value_range, fill_ctx)


def _without_zeros(values: Array, value_range: ValueRange, fill_ctx: FillContext) -> Array:
    if not value_range.nonzero:
        return np.asarray(values)
    zeros = dtypes.cast(values, fill_ctx.dtype) == 0
    return np.where(zeros, min(1, value_range.high) or -1, values)


@functools.lru_cache(maxsize=1024)
def _within_dtype(value_range: ValueRange, dtype: DType) -> ValueRange:
    """Return the range with its ends moved inwards to values of the dtype."""
    least, greatest = dtype.limits
    low, high = max(value_range.low, least), min(value_range.high, greatest)
    if not dtype.is_float:
        low, high = math.ceil(low), math.floor(high)
        return replace(value_range, low=low, high=max(low, high))
    low, high = _representable(float(low), float(high), dtype)
    return replace(value_range, low=low, high=high, least=max(value_range.least, dtype.min_normal))


@functools.lru_cache(maxsize=1024)
def _representable(low: float, high: float, dtype: DType) -> tuple[float, float]:
    """Return the first and last values of a float dtype from `low` to `high`, or the nearest."""
    ends = np.array([low, high], np.float64)
    low_gap, high_gap = dtypes.ulp(ends, dtype)
    first, last = math.ceil(low / low_gap) * low_gap, math.floor(high / high_gap) * high_gap
    return (float(first), float(last)) if first <= last else (low, high)
