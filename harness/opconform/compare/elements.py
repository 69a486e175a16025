"""Judges each element of a tensor that has the right dtype and shape.

Callers silence NumPy's floating-point warnings: infinities and NaN are ordinary here.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.outputs import Expected
from opconform_reference.core.tolerance import Tolerance


class Measure(NamedTuple):
    """For each element. `distance` and `limit` are in ULPs under a tolerance in ULPs."""

    right: Array
    distance: Array  # 0 where NaN meets NaN or an infinity itself, and infinite where it doesn't
    error: Array | float  # what the tolerance allows
    rounding: Array | float = 0.0  # what the output's own rounding adds to that

    def most_used(self, where: Array | bool = True) -> float:
        """Return the least share of the tolerance under which these elements, all right, would
        pass.
        """
        shares = (self.distance - self.rounding) / self.error
        return min(float(np.fmax.reduce(shares, None, initial=0.0, where=where)), 1.0)

    @property
    def limit(self) -> Array | float:
        return self.error + self.rounding

    def times_the_limit(self) -> Array:
        return np.where(self.distance == 0, 0.0, self.distance / self.limit)


def measure(actual: Array, expected: Expected, tolerance: Tolerance) -> Measure:
    if expected.dtype == "string":
        is_same = np.asarray(actual == expected.value)
        return Measure(is_same, np.where(is_same, 0.0, np.inf), 0.0)
    if tolerance.kind == "auto" and expected.between and expected.error is not None:
        return _bounded_on_each_side(actual.astype(np.float64), expected, *expected.between)
    if tolerance.kind == "auto" and expected.between:
        return _between(actual, expected, *expected.between)
    if not expected.dtype.is_float:
        return _integers(dtypes.widen(actual), dtypes.widen(expected.value), tolerance)
    got = actual.astype(np.float64)
    if tolerance.kind == "auto" and expected.error is not None:
        return _bounded(got, expected.value, expected.error, expected.dtype)
    want = dtypes.round_to(expected.value, expected.dtype)
    same = _same(got, want, expected.dtype)
    comparable = np.isfinite(got) & np.isfinite(want)
    limit: Array | float
    if tolerance.kind == "ulp":
        places = (_place_among_floats(each, expected.dtype) for each in (got, want))
        steps = _integer_distance(*places)
        within, distance, limit = steps <= tolerance.ulp, steps, float(tolerance.ulp)
    else:
        distance, limit = np.abs(got - want), tolerance.atol + tolerance.rtol * np.abs(want)
        # Halved, a distance between finite values can't overflow.
        halved = np.abs(got / 2 - want / 2) <= tolerance.atol / 2 + tolerance.rtol * np.abs(
            want / 2
        )
        within = np.where(np.isinf(distance), halved, distance <= limit)
    distance = np.where(same, 0.0, np.where(comparable, distance, np.inf))
    return Measure(same | (comparable & within), distance, np.where(comparable, limit, 0.0))


def is_plausible(actual: Array, expected: Expected) -> Array:
    """Return which elements are left open and hold a value that an honest formula gives."""
    got, dtype = dtypes.widen(actual), expected.dtype
    plausible = np.zeros(got.shape, bool)
    for where, low, high in expected.advisory.alternatives if expected.advisory else ():
        if dtype == "string" and np.asarray(low).dtype != object:
            plausible |= where  # ends that are numbers rule no text out
            continue
        if dtype.is_float:
            low, high = (dtypes.round_to(np.asarray(x, np.float64), dtype) for x in (low, high))
            plausible |= where & (_same(got, low, dtype) | _same(got, high, dtype))
        plausible |= where & (low <= got) & (got <= high)
    return plausible


def part_of(expected: Expected, part: slice) -> Expected:
    """Return the values and limits of a run of the elements, in row-major order."""

    def cut(array: Array | None) -> Array | None:
        return None if array is None else flat_part(array, part)

    between, advisory = expected.between, expected.advisory
    return Expected(
        flat_part(expected.value, part),
        expected.dtype,
        cut(expected.error),
        between and (flat_part(between[0], part), flat_part(between[1], part)),
        advisory and advisory.moved(expected.value.shape, lambda x: flat_part(x, part)),
        tolerance=expected.tolerance,
    )


def flat_part(array: Array, part: slice) -> Array:
    """Return a slice of an array in row-major order, without copying the rest of the array."""
    if array.flags.c_contiguous:
        return array.reshape(-1)[part]
    # Copying whole rows is several times quicker than `array.flat`.
    (start, stop, _), row = part.indices(array.size), array.size // len(array)
    first, last = start // row, (stop - 1) // row
    within = slice(start - first * row, stop - first * row)
    if row <= stop - start:
        return array[first : last + 1].reshape(-1)[within]
    return flat_part(array[first], within) if first == last else array.flat[part]


def _bounded(got: Array, value: Array, error: Array, dtype: DType) -> Measure:
    distance = np.abs(got - value)
    rounding = dtypes.ulp(value, dtype) / 2
    right = distance <= error
    if right.all():
        return Measure(right, distance, error, rounding)
    low, high = dtypes.round_to(value - error, dtype), dtypes.round_to(value + error, dtype)
    right = ((low <= got) & (got <= high)) | _same(got, low, dtype) | _same(got, high, dtype)
    comparable = np.isfinite(distance)
    # Just past a power of two, rounding reaches twice as far on one side as on the other.
    if not (fits := right == (distance <= error + rounding)).all():
        rounding = np.where(fits, rounding, dtypes.ulp(np.nextafter(got, value), dtype) / 2)
    rounding = np.where(comparable, rounding, 0.0)
    overflowed = np.isinf(low) | np.isinf(high)
    distance = np.where(comparable, distance, np.inf)
    distance = np.where(right & (overflowed | ~comparable), 0.0, distance)
    return Measure(right, distance, error, rounding)


def _bounded_on_each_side(got: Array, expected: Expected, low: Array, high: Array) -> Measure:
    value, dtype = expected.value, expected.dtype
    error = np.where(np.isfinite(value), np.where(got > value, high - value, value - low), 0.0)
    found = _bounded(got, value, error, dtype)
    if found.right.all():
        return found
    # An intermediate may overflow in the graph as it is written, and not in a fused kernel.
    inside = (dtypes.round_to(low, dtype) <= got) & (got <= dtypes.round_to(high, dtype))
    distance = np.where(inside & ~found.right, 0.0, found.distance)
    return found._replace(right=found.right | inside, distance=distance)


def _same(got: Array, want: Array, dtype: DType) -> Array:
    same: Array = (got == want) | (np.isnan(got) & np.isnan(want))
    if not dtype.has_infinity:
        # It has no infinity: overflow is NaN in one library, and saturates in another.
        saturated = got == np.copysign(dtype.max, want)
        same |= np.isinf(want) & (np.isnan(got) | saturated)
    if not dtype.has_nan:
        same |= np.isnan(want)  # no code stands for it
    return same


def _between(actual: Array, expected: Expected, low: Array, high: Array) -> Measure:
    got = dtypes.widen(actual)
    nominal = measure(actual, replace(expected, between=None, error=None), Tolerance("exact"))
    right = nominal.right | ((low <= got) & (got <= high))
    value = expected.value.astype(np.float64)
    reach = np.where(got > expected.value, high - value, value - low)
    # A near-tie that went the other way is no sign of drift.
    return Measure(right, np.where(right, 0.0, nominal.distance), np.nan_to_num(reach))


def _integers(actual: Array, want: Array, tolerance: Tolerance) -> Measure:
    distance = _integer_distance(actual, want)
    if tolerance.kind in ("auto", "exact"):
        return Measure(distance == 0, distance.astype(np.float64), 0.0)
    limit = tolerance.ulp + tolerance.atol + tolerance.rtol * np.abs(want.astype(np.float64))
    right = (limit >= 2.0**64) | (distance <= np.asarray(limit).astype(np.uint64))
    return Measure(right, distance.astype(np.float64), limit)


def _integer_distance(a: Array, b: Array) -> Array:
    """Return abs(a - b) exactly. The wrapping of uint64 makes it right for any two int64."""
    wide_a, wide_b = a.astype(np.uint64), b.astype(np.uint64)
    return np.where(a > b, wide_a - wide_b, wide_b - wide_a)


def _place_among_floats(values: Array, dtype: DType) -> Array:
    """Return each value's position among the dtype's values, counted outwards from zero."""
    bits = dtypes.cast(np.abs(values), dtype).view(f"u{dtype.itemsize}").astype(np.int64)
    return np.where(values < 0, -bits, bits)
