"""Generated values: each fill, moved into the domain of the operand that it is for."""

import functools
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.tensors import patterns
from opconform_reference import dtypes
from opconform_reference.dtypes import Array, DType, dtype_of
from opconform_reference.operand import Domain, Drawing, Operand


@dataclass(frozen=True)
class Fill:
    name: str = "uniform"
    arguments: tuple[Any, ...] = ()


def draw(fill: Fill, operand: Operand, drawing: Drawing) -> Array:
    """An operand's values, in its dtype."""
    dtype = drawing.dtype
    if fill.name == "constant":
        constant = np.array(fill.arguments[0], np.float64 if dtype.is_float else dtype)
        return np.full(drawing.shape, dtypes.cast(constant, dtype))
    declared = operand.domain(drawing) if callable(operand.domain) else operand.domain
    domain = _within_dtype(declared or _ANYTHING, dtype)
    if domain.strict and fill.name in ("special", "exhaustive", "normal") and not fill.arguments:
        fill = Fill()
    if drawing.ranged and not domain.strict:
        domain = _within_dtype(Domain(nonzero=domain.nonzero), dtype)
    with np.errstate(all="ignore"):
        values = _generate(fill, domain, drawing)
        if operand.adjust and values.size:
            values = operand.adjust(dtypes.widen(dtypes.cast(values, dtype)), drawing)
    return np.asarray(dtypes.cast(values, dtype), order="C")


_ANYTHING = Domain()

# What an op's rules for shapes and domains raise on invalid input, which its reference then names.
HOOK_ERRORS = (ValueError, LookupError, TypeError, ArithmeticError)


def _generate(fill: Fill, domain: Domain, drawing: Drawing) -> Array:
    if 0 in drawing.shape:
        return np.zeros(drawing.shape)
    match fill.name:
        case "uniform":
            return _uniform(domain, drawing, *fill.arguments)
        case "special":
            return patterns.special(_uniform(domain, drawing), drawing)
        case "exhaustive":
            values = patterns.exhaustive(drawing)
            return values if drawing.dtype.is_float else _without_zeros(values, domain, drawing)
        case "normal":
            mean, deviation = fill.arguments or (0, 1 if drawing.dtype.is_float else 4)
            values = np.asarray(drawing.rng.normal(mean, deviation, drawing.shape))
        case "spike":
            values = patterns.spike(_uniform(domain, drawing), drawing, *fill.arguments)
        case "extremes":
            values = patterns.extremes(domain, drawing)
        case name if name in patterns.OF_SUMS:
            return patterns.OF_SUMS[name](drawing, *fill.arguments)
        case name:
            values = patterns.SIMPLE[name](drawing)
    return _confined(values, domain, drawing)


def _uniform(domain: Domain, drawing: Drawing, low: Any = None, high: Any = None) -> Array:
    dtype, rng = drawing.dtype, drawing.rng
    if low is None:
        low, high = domain.usual or _usual_range(domain, dtype)
    least, greatest = dtype.limits
    low, high = max(low, least), min(high, greatest + 1)
    if dtype.is_float:
        share = np.asarray(rng.random(drawing.shape))
        values = low * (1 - share) + high * share  # high - low might overflow
        # Rounding must not reach the end of the range.
        first, last = _representable(low, math.nextafter(high, low), dtype)
        values = np.minimum(np.maximum(values, first), last)
        if domain.low <= first and last <= domain.high:
            return _without_zeros(values, domain, drawing)
    else:
        low, high = math.ceil(low), math.ceil(high)
        values = rng.integers(low, high, drawing.shape, np.int64 if low < 0 else np.uint64)
    return _confined(values, domain, drawing)


def _usual_range(domain: Domain, dtype: DType) -> tuple[Any, Any]:
    """[-1, 1) or [-8, 8), shifted into the domain."""
    half, end = (1, domain.high) if dtype.is_float else (8, domain.high + 1)
    low = max(min(-half, end - 2 * half), domain.low)
    return low, min(low + 2 * half, end)


def _confined(values: Array, domain: Domain, drawing: Drawing) -> Array:
    """Values below the domain are mirrored into it; what is still outside goes to its ends."""
    low, high = domain.low, domain.high
    if values.dtype.kind == "f":
        values = np.where(values < low, low + (low - values), values) if low >= 0 else values
        if not drawing.dtype.is_float:
            # float64 may round the greatest integer up, out of the dtype.
            values, high = np.rint(values), min(high, math.nextafter(high + 1, -math.inf))
        values = np.clip(values, low, high)
    else:
        least, greatest = dtype_of(values).limits
        values = np.clip(values, max(low, least), min(high, greatest))
    return _without_zeros(np.asarray(values), domain, drawing)


def _without_zeros(values: Array, domain: Domain, drawing: Drawing) -> Array:
    if not domain.nonzero:
        return np.asarray(values)
    zeros = dtypes.cast(values, drawing.dtype) == 0
    return np.where(zeros, min(1, domain.high) or -1, values)


@functools.lru_cache(maxsize=1024)
def _within_dtype(domain: Domain, dtype: DType) -> Domain:
    """The domain with ends that are values of the dtype."""
    least, greatest = dtype.limits
    low, high = max(domain.low, least), min(domain.high, greatest)
    if not dtype.is_float:
        low, high = math.ceil(low), math.floor(high)
        return replace(domain, low=low, high=max(low, high))
    low, high = _representable(float(low), float(high), dtype)
    return replace(domain, low=low, high=high, least=max(domain.least, dtype.min_normal))


@functools.lru_cache(maxsize=1024)
def _representable(low: float, high: float, dtype: DType) -> tuple[float, float]:
    """The first and last values of a float dtype from `low` to `high`, or else the nearest."""
    ends = np.array([low, high], np.float64)
    low_gap, high_gap = dtypes.ulp(ends, dtype)
    first, last = math.ceil(low / low_gap) * low_gap, math.floor(high / high_gap) * high_gap
    return (float(first), float(last)) if first <= last else (low, high)
