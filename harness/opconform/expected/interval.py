"""`Interval`: the values that a kernel may hold for each element of a tensor."""

import functools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any

import numpy as np

from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.outputs import Expected

# A bound below this allows for underflow alone.
UNDERFLOW_ONLY = 2.0**-100

# The bits of `Interval.specials`, and the values that they stand for.
_NO_BITS, NAN, PLUS_INFINITY, MINUS_INFINITY = np.array([0, 1, 2, 4], np.uint8)
SPECIALS = {NAN: np.nan, PLUS_INFINITY: np.inf, MINUS_INFINITY: -np.inf}


@dataclass(frozen=True)
class Interval:
    """Each element lies from `low` to `high`. Where the ends are NaN, it is NaN.

    The ends are float64 for a float tensor, and of the tensor's own dtype otherwise.
    """

    low: Array
    high: Array
    # For each element, bits for NaN and the infinities, which it may be without anything between.
    specials: Any = _NO_BITS
    _: KW_ONLY
    # An index is no quantity: each element must be that of one of these, not just between them.
    choices: tuple[Array, ...] = ()
    # Given a kernel's indices, returns which are right. It knows more than `choices` can list.
    accepts: Callable[[Array], Array] | None = None

    @property
    def is_point(self) -> bool:
        return self.low is self.high

    @property
    def is_float(self) -> bool:
        return self.low.dtype.kind == "f"

    @property
    def ends(self) -> tuple[Array, ...]:
        return (self.low,) if self.is_point else (self.low, self.high)

    def middle_and_radius(self) -> tuple[Array, Array]:
        """Return both as float64. An interval with one infinite end has an infinite radius."""
        low, high = np.asarray(self.low, np.float64), np.asarray(self.high, np.float64)
        radius = np.where(low < high, high / 2 - low / 2, 0.0)
        return np.where(np.isinf(radius), 0.0, low + radius), radius

    @property
    def is_unbounded(self) -> bool:
        """Whether some element may be any number up to an infinity."""
        reaches = self.is_float and (np.isinf(self.low) | np.isinf(self.high))
        return bool(np.any(reaches & (self.low < self.high)))

    def differs_from(self, other: "Interval") -> Array:
        has_same_ends = same(self.low, other.low) & same(self.high, other.high)
        return np.asarray(~has_same_ends | (self.specials != other.specials))

    def simplified(self) -> "Interval":
        """Return a point if the ends are equal, since later steps need no rule for a point."""
        if self.is_point or np.any(self.specials) or not same(self.low, self.high).all():
            return self
        return point(self.low)

    def moved(self, move: Callable[[Array], Array]) -> "Interval":
        """Follow the elements through a reshape, slice or the like."""
        if self.is_point:
            return point(move(self.low))
        specials = np.broadcast_to(self.specials, self.low.shape)
        return Interval(move(self.low), move(self.high), move(specials))

    def widened(self, margin: Array) -> "Interval":
        """Move the finite ends outwards. A margin that is NaN rules nothing out."""
        if np.isfinite(margin).all():
            low, high = np.asarray(self.low - margin), np.asarray(self.high + margin)
            return Interval(low, high, self.specials)
        margin = np.where(np.isnan(margin), np.inf, margin)
        low = np.where(np.isfinite(self.low), self.low - margin, self.low)
        high = np.where(np.isfinite(self.high), self.high + margin, self.high)
        return Interval(low, high, self.specials | NAN * (np.isinf(margin) & (low < high)))

    def as_special(self, bit: np.uint8) -> "Interval":
        """Return the interval with one of the `SPECIALS` in each element that may be it."""
        if not np.any(where := self.specials & bit):
            return self
        return Interval(*(np.where(where, SPECIALS[bit], end) for end in (self.low, self.high)))


def same(a: Array, b: Array) -> Array:
    equal: Array = (a == b) | ((a != a) & (b != b))
    return equal


def point(values: Array) -> Interval:
    values = np.asarray(values)
    return Interval(values, values)


def hull(intervals: Iterable[Interval]) -> Interval:
    """Return the least interval that holds all of these."""
    return functools.reduce(_hull_of_two, intervals)


def hull_of_outputs(results: Iterable[Sequence[Interval]]) -> list[Interval]:
    """Return the hull of each output of a step, over several results for them."""
    return list(functools.reduce(lambda a, b: list(map(_hull_of_two, a, b)), results))


def _hull_of_two(a: Interval, b: Interval) -> Interval:
    low, high = np.asarray(np.fmin(a.low, b.low)), np.asarray(np.fmax(a.high, b.high))
    specials = a.specials | b.specials
    if a.is_float and (one_is_nan := np.isnan(a.low) != np.isnan(b.low)).any():
        specials = specials | NAN * one_is_nan
    return replace(a, low=low, high=high, specials=specials)


def union(*intervals: Interval) -> Interval:
    """Return the hull of separate cases. An infinity does not take in the numbers below it."""
    if not any(x.is_float and np.isinf(x.low).any() for x in intervals):
        return hull(intervals)
    has_numbers = np.logical_or.reduce([~_is_special(x) for x in intervals])
    parts = []
    for x in intervals:
        apart = has_numbers & _is_special(x)
        bits = np.where(np.isnan(x.low), NAN, np.where(x.low > 0, PLUS_INFINITY, MINUS_INFINITY))
        low, high = (np.where(apart, np.nan, end) for end in (x.low, x.high))
        parts.append(Interval(low, high, x.specials | bits * apart))
    return replace(hull(parts), specials=np.bitwise_or.reduce([x.specials for x in parts]))


def _is_special(x: Interval) -> Array:
    return np.asarray(np.isnan(x.low) | (np.isinf(x.low) & (x.low == x.high)))


def anything_where_nan(found: Interval) -> Interval:
    """Open the results that an infinite end made NaN, which says nothing of the numbers within."""
    if not found.is_float:
        return found
    is_lost = np.isnan(found.low) | np.isnan(found.high) | (found.specials & NAN != 0)
    low, high = np.where(is_lost, -np.inf, found.low), np.where(is_lost, np.inf, found.high)
    return Interval(low, high, found.specials | NAN * is_lost)


def allowed_by(expected: Expected) -> Interval:
    """Return the values that pass for a step's output, before it is rounded to its dtype."""
    value = expected.value
    if expected.between:
        return Interval(*map(np.asarray, expected.between))
    if expected.error is None:
        return point(value)
    error = expected.error
    if not value.all():
        # An exact zero stays one: pushed below, it would make a square root NaN.
        error = np.where((value == 0) & (error <= UNDERFLOW_ONLY), 0.0, error)
    return Interval(np.asarray(value - error), np.asarray(value + error))


def plausible_for(expected: Expected) -> Interval:
    """Return the values that pass, together with those that the specification leaves open."""
    right = allowed_by(expected)
    others = []
    for where, *ends in expected.advisory.alternatives if expected.advisory else ():
        if not right.is_float:
            ends = [_as_integers(np.asarray(end), expected.dtype) for end in ends]
        low, high = ends
        others.append(Interval(np.where(where, low, right.low), np.where(where, high, right.high)))
    return union(right, *others)


def _as_integers(values: Array, dtype: DType) -> Array:
    if values.dtype.kind == "f":
        least, greatest = dtype.limits
        values = np.clip(np.nan_to_num(values), least, np.nextafter(float(greatest + 1), 0))
        values = np.trunc(values)
    return values.astype(dtype.holder.numpy)
