"""The changes of size: to 1, to primes, to both sides of powers of two, and to long."""

import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from opconform.trial.specimen import Specimen
from opconform.varying.change import Change
from opconform.varying.dimensions import (
    Dimension,
    describe_sizes,
    equal_axes,
    resized,
    whole_group,
)
from opconform.varying.probing import MOST_WORK
from opconform.varying.subject import Subject

SMALL = 2**19  # the work of an example that is quick enough to vary as it is
_PRIMES = (2, 3, 5, 7, 11, 13, 19, 23, 37, 43, 67, 71, 101, 131, 197, 263, 521, 1031)
# Past the usual blocks, the greatest int16, and the 65,536 at which many kernels start to loop.
_LONG = (67, 263, 1031, 4099, 16411, 33013, 70001)


def smaller_example(subject: Subject) -> Specimen:
    """Return the example, with its sizes halved until it is quick to judge.

    Halving keeps the divisibility that kernels often need. The last axes keep 64 elements, and the
    others 16, for as long as anything else can shrink.
    """
    specimen, outcome = subject.example, subject.outcome
    assert outcome
    if outcome.work <= SMALL:
        return specimen
    groups = (whole_group(subject, specimen, x) for x in equal_axes(subject, specimen).values())
    dimensions, work = list(filter(None, groups)), outcome.work
    for least in (256, 64, 16, 2):
        for dimension in sorted(dimensions, key=lambda each: -each.size_in(specimen)):
            is_last = any(axis == len(specimen.shapes[n]) - 1 for n, axis in dimension.axes)
            size = old = dimension.size_in(specimen)
            while size // 2 >= max(least, 64 * is_last):
                size //= 2
            smaller = resized(subject, specimen, {dimension: size}) if size < old else None
            if work > SMALL and smaller and (found := subject.valid_outcome(smaller)):
                specimen, work = smaller, found.work
    return specimen


class Sizes:
    def __init__(self, subject: Subject, base: Specimen, dimensions: Sequence[Dimension]) -> None:
        self._subject, self._base = subject, base
        self.dimensions = sorted(dimensions, key=lambda each: -each.size_in(base))
        self._step = functools.cache(self._least_step)

    def changes(self) -> Iterator[Change]:
        """Yield the changes, with those first that find the most."""
        if not self.dimensions:
            return
        yield from (self.all_odd(np.random.default_rng(0), factor) for factor in (0.8, 1.5))
        # Many kernels refuse odd sizes. Three times a power of two passes most such checks.
        for dimension in self.dimensions:
            if (size := dimension.size_in(self._base)) % 64 == 0:
                yield self._change({dimension: size * 3 // 2})
        for candidates in (self._above_and_one, self._long, self._below_and_small):
            per_dimension = (map(self._change, candidates(each)) for each in self.dimensions)
            for row in itertools.zip_longest(*per_dimension):
                yield from filter(None, row)

    def all_odd(self, rng: np.random.Generator, factor: float = 0.8) -> Change:
        """Give every dimension a prime size of its own, near `factor` times the one that it has."""
        sizes: dict[Dimension, int] = {}
        for dimension in self.dimensions:
            step, size = self._step(dimension), dimension.size_in(self._base)
            free = [prime * step for prime in _PRIMES if prime * step not in sizes.values()]
            near = sorted({*free} - {size}, key=lambda other: abs(np.log(other / size / factor)))[
                :2
            ]
            for candidate in rng.permutation(near).tolist():
                if self._is_valid({**sizes, dimension: candidate}):
                    sizes[dimension] = candidate
                    break
        return self._change(sizes)

    def any_size(self, rng: np.random.Generator) -> Change:
        """Return a random change: of all dimensions, or of one."""
        if rng.random() < 0.5:
            return self.all_odd(rng)
        dimension = self.dimensions[rng.integers(len(self.dimensions))]
        most = max(2 * dimension.size_in(self._base), 12) // self._step(dimension)
        size = int(2 ** rng.uniform(0, np.log2(most + 1)))
        return self._change({dimension: size * self._step(dimension)})

    def _above_and_one(self, dimension: Dimension) -> Iterator[dict[Dimension, int]]:
        step, size = self._step(dimension), dimension.size_in(self._base)
        yield {dimension: step}
        yield {dimension: 2 ** size.bit_length() + step}

    def _below_and_small(self, dimension: Dimension) -> Iterator[dict[Dimension, int]]:
        step, size = self._step(dimension), dimension.size_in(self._base)
        scaled = size * 3 // 2 if size % 64 else size // 2
        for other in dict.fromkeys((scaled, size - step, 3 * step, size + step, 2 * size)):
            if other > 0 and other != size:
                yield {dimension: other}

    def _long(self, dimension: Dimension) -> Iterator[dict[Dimension, int]]:
        """Yield the longest sizes: beside round ones, which all kernels take, and tiny odd ones."""
        yield from self._longest(dimension, of_last=32, of_others=2)
        if len(self.dimensions) > 1:
            yield from self._longest(dimension, of_last=3, of_others=1)

    def _longest(
        self, dimension: Dimension, of_last: int, of_others: int
    ) -> Iterator[dict[Dimension, int]]:
        """Yield the longest size that the reference has time for, while the others are short."""
        sizes: dict[Dimension, int] = {}
        for other in (each for each in self.dimensions if each is not dimension):
            is_last = any(axis == len(self._base.shapes[n]) - 1 for n, axis in other.axes)
            short = max(of_last if is_last else of_others, self._step(other))
            if short < other.size_in(self._base) and self._is_valid({**sizes, other: short}):
                sizes[other] = short
        # Only a PyTorch reference's work can be watched, and another's may grow as a square.
        is_watched = getattr(self._base.sample.op, "arrays", "") == "torch"
        longest, size, step = None, dimension.size_in(self._base), self._step(dimension)
        work, growth = 0.0, 1.0
        for length in _LONG[: None if is_watched else 3]:
            candidate = {**sizes, dimension: -(-length // step) * step}
            if length <= size:
                continue
            if work * growth > 2 * MOST_WORK:
                break
            grown = resized(self._subject, self._base, candidate)
            if not (outcome := grown and self._subject.valid_outcome(grown)):
                break
            longest, growth, work = (
                candidate,
                outcome.work / (work or outcome.work or 1),
                outcome.work,
            )
        if longest:
            yield {dimension: longest[dimension], **longest}

    def _least_step(self, dimension: Dimension) -> int:
        """Return the number that the dimension's size must be a multiple of."""
        size = dimension.size_in(self._base)
        divisors = (n for n in range(1, size) if size % n == 0)
        is_step = (n for n in divisors if any(self._runs({dimension: size + d}) for d in (n, -n)))
        return next(is_step, size)

    def _runs(self, sizes: Mapping[Dimension, int]) -> bool:
        changed = resized(self._subject, self._base, sizes)
        return bool(changed and min(sizes.values()) > 1 and self._subject.probe(changed))

    def _is_valid(self, sizes: Mapping[Dimension, int]) -> bool:
        changed = resized(self._subject, self._base, sizes)
        return bool(changed and self._subject.valid_outcome(changed))

    def _change(self, sizes: Mapping[Dimension, int]) -> Change:
        def apply(specimen: Specimen, rng: np.random.Generator) -> Specimen | None:
            return resized(self._subject, specimen, sizes) if sizes else None

        return Change("sizes", describe_sizes(self._base, sizes), apply)
