"""Compares one tensor's values, a block at a time, and describes what is wrong with them."""

import math
from dataclasses import dataclass

import numpy as np

from opconform.compare.diagnosis import diagnose
from opconform.compare.elements import Measure, flat_part, is_plausible, measure, part_of
from opconform.compare.screen import surely_close, surely_within_rtol
from opconform.wording import shorten, show
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array
from opconform_reference.core.outputs import Expected
from opconform_reference.core.tolerance import Tolerance

# Elements, such that the temporaries stay in cache: of the exact test, and of the quick one.
BLOCK, SCREENED = 2**14, 2**16
LARGEST_DIAGNOSED = 2**22


@dataclass
class Tally:
    """What was found among a tensor's elements."""

    wrong: int = 0
    binding: int = 0  # wrong, and not left open by the specification
    used: float = 0.0  # the greatest share of the tolerance that a right element needed
    max_error: tuple[bool, float] = (False, 0.0)  # whether it is binding, and its absolute size
    worst: int = 0  # a flat index
    _rank_of_worst: tuple[bool, float, float] = (False, -1.0, -1.0)

    def add(self, start: int, actual: Array, expected: Expected, tolerance: Tolerance) -> None:
        found = measure(actual, expected, tolerance)
        all_right = bool(found.right.all())
        self.used = max(self.used, found.most_used(all_right or found.right))
        if all_right:
            return
        wrong = ~found.right
        binding = wrong if expected.advisory is None else wrong & ~is_plausible(actual, expected)
        self.wrong += int(np.count_nonzero(wrong))
        self.binding += int(np.count_nonzero(binding))
        error = found.distance
        if tolerance.kind == "ulp":
            error = measure(actual, expected, Tolerance("exact")).distance
        # Elements that are left open count only where no other is wrong.
        telling, is_binding = (binding, True) if binding.any() else (wrong, False)
        self.max_error = max(self.max_error, (is_binding, float(error[telling].max())))
        self._note_worst(start, found, telling, is_binding)

    def _note_worst(self, start: int, found: Measure, candidates: Array, binding: bool) -> None:
        times = np.where(candidates, np.nan_to_num(found.times_the_limit(), nan=np.inf), -1.0)
        distance = np.where(times == times.max(), found.distance, -1.0)
        rank = binding, float(times.max()), float(distance.max())
        if rank > self._rank_of_worst:
            self._rank_of_worst, self.worst = rank, start + int(distance.argmax())


def tally(actual: Array, expected: Expected, tolerance: Tolerance, headroom: bool) -> Tally:
    """Count a tensor's wrong elements, and find the worst.

    Without `headroom`, `used` is not measured, and blocks that are plainly right are skipped.
    """
    found = Tally()
    scratch = np.empty((2, min(actual.size, SCREENED)), actual.dtype)
    rtol_suffices = True  # once a block has needed `atol`, the others are likely to as well
    for first in range(0, actual.size, SCREENED):
        run = slice(first, min(first + SCREENED, actual.size))
        if not headroom:
            block = flat_part(actual, run), flat_part(expected.value, run), tolerance, scratch
            rtol_suffices = rtol_suffices and surely_within_rtol(*block)
            if rtol_suffices or surely_close(*block):
                continue
        for start in range(run.start, run.stop, BLOCK):
            part = slice(start, start + BLOCK)
            found.add(start, flat_part(actual, part), part_of(expected, part), tolerance)
    return found


def zeros_would_pass(expected: Expected, tolerance: Tolerance) -> bool:
    """Return whether the tolerance is so wide that all zeros pass for a result that is not."""
    value = expected.value
    if expected.dtype == "string" or expected.law:
        return False
    if not value.size or (expected.error is None and tolerance.kind == "auto"):
        return False
    if tolerance.kind == "auto" and not tolerance.mismatch and expected.error is not None:
        # Settled at once in nearly every sample: some element is plainly not zero.
        least, error = expected.dtype.min_subnormal, expected.error
        if abs(value.item(0)) - error.item(0) > least:
            return False
        parts = (slice(start, start + BLOCK) for start in range(0, value.size, BLOCK))
        if any((np.abs(flat_part(value, x)) - flat_part(error, x) > least).any() for x in parts):
            return False
    rounded = expected.rounded()
    if tolerance.kind == "exact" or not dtypes.widen(rounded).any():
        return False
    wrong = tally(np.zeros_like(rounded), expected, tolerance, headroom=True).wrong
    return wrong <= tolerance.mismatch * value.size


def describe(actual: Array, expected: Expected, tolerance: Tolerance, worst: int) -> list[str]:
    """Describe the worst element, and what the wrong ones have in common, if anything."""
    one = slice(worst, worst + 1)
    got, want = flat_part(actual, one), part_of(expected, one)
    found = measure(got, want, tolerance)
    index = tuple(map(int, np.unravel_index(worst, actual.shape))) if actual.ndim else None
    limit, distance = float(np.ravel(found.limit)[0]), float(found.distance[0])
    text = f"got {_number(got)}, expected {_number(want.rounded())}"
    if tolerance.kind == "ulp" and math.isfinite(distance):
        text += f" ({distance:,.0f} ULPs away; the limit is {tolerance.ulp:,})"
    elif limit > 0 and math.isfinite(distance):
        text += f" +- {limit:.2g} ({_ratio(distance / limit)} times the limit)"
    lines = [f"worst at {show(index)}: {text}" if index else text]
    if actual.ndim and actual.size <= LARGEST_DIAGNOSED and expected.dtype != "string":
        if pattern := diagnose(actual, expected, measure(actual, expected, tolerance)):
            lines.append(f"pattern: {pattern}")
    if expected.eager is not None and tolerance.kind == "auto":
        lines.append(_describe_eager(flat_part(expected.eager, one), want))
    if expected.estimate and tolerance.kind == "auto":
        lines.append(f"note: the limit is an estimate, because {expected.estimate}")
    return lines


def _describe_eager(eager: Array, want: Expected) -> str:
    """Say how the reference itself does at an element, which tells a bug from a tight limit."""
    found = measure(eager, want, want.tolerance)
    text = f"reference: run as it is, it gives {_number(eager)} there"
    if not found.right[0]:
        return f"{text}, which is wrong too. So suspect the limit, or the reference's own accuracy"
    times = float(np.ravel(found.times_the_limit())[0])
    return f"{text}, which is {times:.2g} times the limit from the truth" if times else text


def _number(one: Array) -> str:
    """Format one element with as many digits as tell it from its neighbours."""
    if one.dtype == object:
        return shorten(repr(one[0]), 200)
    narrow = dtypes.name_of(one.dtype) in dtypes.NARROW
    return f"{float(one[0]):.4g}" if narrow else str(one[0])


def _ratio(times: float) -> str:
    return f"{times:.3g}" if times < 999 else f"{times:.1e}".replace("e+0", "e").replace("e+", "e")
