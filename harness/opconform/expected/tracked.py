"""`Tracked`: a tensor of a program, with its value, its error and what is left open about it."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from opconform.expected.interval import SPECIALS, Interval, point
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array, DType, dtype_of
from opconform_reference.core.openness import may_be, may_be_anything, may_lie_between, unsettled
from opconform_reference.core.outputs import Expected


@dataclass(frozen=True)
class Tracked:
    value: Array  # in the program as it is written, before this tensor is rounded to its dtype
    dtype: DType
    right: Interval  # what right kernels may make, before they round it
    plausible: Interval | None = None  # the same with open elements, if any reach this tensor
    is_computed: bool = False  # it comes from arithmetic, so storing it rounds it
    is_independent: bool = False  # its elements are as if drawn one by one from one distribution
    is_unsettled: bool = False  # as in `Openness`
    is_in_doubt: bool = False  # right kernels may give any values
    estimate: str = ""  # why `right` is an estimate, if it is one
    own: Expected | None = None  # the step's own account of an output that inherited nothing

    @staticmethod
    def given(array: Array, is_independent: bool = False) -> "Tracked":
        """Return an input, which every kernel gets exactly."""
        value, dtype = np.asarray(dtypes.widen(array)), dtype_of(array)
        return Tracked(value, dtype, point(value), is_independent=is_independent)

    def before_rounding(self) -> "Tracked":
        """Return an input as any of the values that round to it."""
        if not self.dtype.is_float:
            return self
        margin = np.maximum(self.dtype.unit * np.abs(self.value), self.dtype.min_subnormal / 2)
        return replace(self, right=self.right.widened(margin), is_computed=True)

    def moved(self, move: Callable[[Array], Array]) -> "Tracked":
        """Follow the elements through a reshape, slice or the like."""
        plausible = self.plausible and self.plausible.moved(move)
        return replace(
            self, value=move(self.value), right=self.right.moved(move), plausible=plausible
        )

    def expected(self) -> Expected:
        """Return what a kernel's output is compared with."""
        if self.own:
            return self.own
        right, plausible = self.right, self.plausible or self.right
        openness = unsettled(self.is_unsettled) | may_be_anything(self.is_in_doubt)
        for bit, special in SPECIALS.items():
            openness |= may_be(plausible.specials & bit != 0, special)
        if self.plausible:
            is_open = plausible.differs_from(right)
            openness |= may_lie_between(is_open, plausible.low, plausible.high)
        advisory = openness.moved(self.value.shape, np.asarray) or None
        tensor = Expected(self.value, self.dtype, advisory=advisory, estimate=self.estimate)
        if right.accepts or right.choices:
            return replace(tensor, accepts=right.accepts or functools.partial(_is_among, right))
        if right.is_point and not self.is_computed:
            return tensor
        tensor = replace(tensor, between=(right.low, right.high))
        if not self.dtype.is_float:
            return tensor
        error = np.asarray(right.high - self.value)
        np.maximum(error, self.value - right.low, out=error)
        error[~np.isfinite(self.value)] = 0.0
        return replace(tensor, error=error)


def _is_among(interval: Interval, actual: Array) -> Array:
    return np.asarray(np.logical_or.reduce([actual == choice for choice in interval.choices]))
