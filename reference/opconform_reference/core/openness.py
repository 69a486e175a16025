"""The elements that a specification leaves open, and the values that correct kernels give there.

A reference returns one value for each element. Where reasonable formulas disagree, it also names
the other values. A kernel that gives one of those is reported as `differs`, and any other value
fails:

    Bounded(y, error, advisory=may_be(np.isnan(x), 0.0) | may_be(is_subnormal, -np.inf))
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from opconform_reference.core.dtypes import Array, Shape


class Alternative(NamedTuple):
    """Where the mask `where` is set, a kernel may give anything from `low` to `high`.

    All three broadcast to the output. The ends are rounded to the output's dtype before they are
    compared, and an end that is NaN stands for NaN alone.
    """

    where: Any
    low: Any
    high: Any


@dataclass(frozen=True)
class Openness:
    """The other results that a kernel may give for one output. Combine two with `|`."""

    alternatives: tuple[Alternative, ...] = ()
    # The specification can be read in ways that differ in shape, or that forbid the input.
    unsettled: bool = False

    # This makes NumPy pass `mask | openness` to `__ror__`, and not apply it to each element.
    __array_ufunc__ = None

    def __or__(self, other: Any) -> "Openness":
        right = as_openness(other)
        return Openness(self.alternatives + right.alternatives, self.unsettled or right.unsettled)

    __ror__ = __or__

    def __bool__(self) -> bool:
        return self.unsettled or any(np.any(each.where) for each in self.alternatives)

    def mask(self, shape: Shape) -> Array:
        """Return which elements of an output of this shape are open."""
        is_open = np.zeros(shape, bool)
        for each in self.alternatives:
            is_open |= each.where
        return is_open

    def only(self, where: Any) -> "Openness":
        """Return the same openness, for the elements in the mask `where` alone."""
        kept = (each._replace(where=each.where & where) for each in self.alternatives)
        return Openness(tuple(kept), self.unsettled)

    def moved(self, shape: Shape, move: Callable[[Array], Array]) -> "Openness":
        """Return the openness after `move`, such as a reshape, is applied to the output.

        `shape` is the output's shape before the move.
        """
        moved = (
            Alternative(*(move(np.broadcast_to(part, shape)) for part in each))
            for each in self.alternatives
        )
        return Openness(tuple(moved), self.unsettled)


SETTLED = Openness()


def may_be(where: Any, *values: Any, error: Any = None) -> Openness:
    """In the mask `where`, a kernel may also give any of `values`, to within `error`."""
    if not np.any(where):
        return SETTLED
    if error is None:
        return Openness(tuple(Alternative(where, value, value) for value in values))
    margin = np.where(np.isfinite(error), error, 0.0)
    return Openness(tuple(Alternative(where, value - margin, value + margin) for value in values))


def may_lie_between(where: Any, one_end: Any, other_end: Any) -> Openness:
    """In the mask `where`, a kernel may also give anything between two ends, in either order."""
    if not np.any(where):
        return SETTLED
    low, high = np.minimum(one_end, other_end), np.maximum(one_end, other_end)
    return Openness((Alternative(where, low, high),))


def may_be_anything(where: Any) -> Openness:
    """In the mask `where`, no value can be ruled out. This is the last resort."""
    return may_lie_between(where, -np.inf, np.inf) | may_be(where, np.nan)


def unsettled(condition: Any = True) -> Openness:
    """If the condition holds, a kernel may refuse the input, or give a result of another shape.

    A result of the reference's shape must still have the reference's values, or other open ones.
    """
    return Openness(unsettled=bool(condition))


def as_openness(advisory: Any) -> Openness:
    """Convert a `Bounded.advisory` to an `Openness`. A plain mask allows any value where set."""
    if isinstance(advisory, Openness):
        return advisory
    return SETTLED if advisory is None else may_be_anything(np.asarray(advisory, bool))
