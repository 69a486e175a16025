"""Estimates of error from runs with noise, for where no worst case is known or it is too wide.

In each run, every uncertain element is put at one end of its interval. Independent noise grows as
the root of a sum's length, but bias grows as the length. So half of the random runs give equal
values equal noise, and further runs move a whole tensor one way.
"""

import contextlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from opconform.expected.interval import Interval, hull_of_outputs
from opconform.expected.step_reference import Operands, StepReference
from opconform.inputs.seeds import generator
from opconform_reference.core.dtypes import Array
from opconform_reference.core.validity import InvalidInput

RANDOM_RUNS, BIASED_RUNS = 16, 8
RUNS = range(RANDOM_RUNS + BIASED_RUNS)
# A real rounding error is about 0.4 of its bound, so five times the runs' root mean square is 12
# deviations. Student's t with 16 degrees of freedom exceeds that with a chance of 2e-9.
RANDOM_FACTOR, FARTHEST_FACTOR = 5, 2
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


def pick(interval: Interval, run: int, seed: str) -> Array:
    """Return the values that a tensor has in one run."""
    if interval.choices:
        return interval.choices[run % len(interval.choices)]
    if interval.is_point:
        return interval.low
    rng, low = generator(f"{seed}/{run}"), interval.low
    if run >= RANDOM_RUNS:
        # Down, up, towards zero or away from it: first alike for all tensors, then at random.
        way = run - RANDOM_RUNS if run < RANDOM_RUNS + 4 else rng.integers(4)
        upwards = ((low < 0) & (way >= 2)) ^ bool(way % 2)
    elif run % 2:
        upwards = rng.integers(2, size=low.shape, dtype=bool)
    else:
        bits = np.asarray(low, np.float64).view(np.uint64) ^ rng.integers(2**63, dtype=np.uint64)
        for _ in range(2):
            bits = (bits ^ (bits >> np.uint64(32))) * _GOLDEN
        upwards = bits >= 2**63
    return np.where(upwards, interval.high, low)


def reach(centres: Sequence[Array], runs: Iterable[tuple[int, Sequence[Array]]]) -> list[Array]:
    """Return how far a kernel may be from each centre, given what each numbered run gave."""
    random, farthest = ([np.zeros(each.shape) for each in centres] for _ in range(2))
    for run, results in runs:
        for index, (centre, result) in enumerate(zip(centres, results, strict=True)):
            off = np.where(result == centre, 0.0, np.abs(result - centre.astype(np.float64)))
            if run < RANDOM_RUNS:
                random[index] = np.hypot(random[index], off)
            # A bias, or a decision that only one run takes the other way, is not averaged.
            farthest[index] = np.maximum(farthest[index], off)
    scale = RANDOM_FACTOR / RANDOM_RUNS**0.5
    pairs = zip(random, farthest, strict=True)
    return [np.maximum(scale * rms, FARTHEST_FACTOR * most) for rms, most in pairs]


def valid_runs(run_once: Callable[[int], Sequence[Array]]) -> Iterator[tuple[int, Sequence[Array]]]:
    """Yield each run's number and results, except where noise made a step's input invalid."""
    for run in RUNS:
        with contextlib.suppress(InvalidInput):
            yield run, run_once(run)


def sampled(reference: StepReference, operands: Operands, seed: str) -> list[Interval]:
    """Estimate the intervals of one step that has no rule."""
    seen = reference.intervals([_middle(x) if x else None for x in operands])
    centres = [_middle(each) for each in seen]
    own = list(seen)

    def run_once(run: int) -> list[Array]:
        pairs = zip(reference.step.inputs, operands, strict=True)
        picked = [pick(x, run, f"{seed}/{name}") if x else None for name, x in pairs]
        tensors = reference.tensors(picked)
        seen[:] = hull_of_outputs([seen, list(map(reference.interval, tensors))])
        return [each.value for each in tensors]

    reaches = reach(centres, valid_runs(run_once))
    # Integers get no numeric tolerance: they may be what some run gave.
    widened = [x.widened(far) if x.is_float else x for x, far in zip(own, reaches, strict=True)]
    return hull_of_outputs([seen, widened])


def _middle(interval: Interval) -> Array:
    if interval.choices or not interval.is_float or interval.is_point:
        return interval.choices[0] if interval.choices else interval.low
    return interval.middle_and_radius()[0]


def narrowed(worst_case: Interval, estimate: Interval, where: Array | bool = True) -> Interval:
    """Return the part of the worst case that the estimate allows too, in the mask `where`."""
    low = np.where(where & (estimate.low > worst_case.low), estimate.low, worst_case.low)
    high = np.where(where & (estimate.high < worst_case.high), estimate.high, worst_case.high)
    return replace(worst_case, low=low, high=high)
