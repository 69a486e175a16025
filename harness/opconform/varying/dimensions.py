"""Works out from the reference which sizes of an example are tied together, and which are free."""

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from opconform.inputs.seeds import generator
from opconform.trial.specimen import Specimen
from opconform.varying.change import listed, name_of, with_values
from opconform.varying.integers import keeps_structure, redrawn
from opconform.varying.probing import Outcome
from opconform.varying.subject import Subject
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array

Axis = tuple[int, int]  # an input's position, and one of its axes
_MOST_SUBSETS = 64  # that are tried among axes of one size


@dataclass(frozen=True)
class Dimension:
    """Axes that must change together. Each has its `multiples` times the dimension's size."""

    axes: tuple[Axis, ...]
    multiples: tuple[int, ...]
    settings: tuple[str, ...] = ()  # those that hold the first axis's size

    @classmethod
    def of(cls, axes: Sequence[Axis], settings: tuple[str, ...] = ()) -> "Dimension":
        """Return the dimension of axes that are all of one size."""
        return cls(tuple(axes), (1,) * len(axes), settings)

    def size_in(self, specimen: Specimen) -> int:
        position, axis = self.axes[0]
        return specimen.shapes[position][axis] // self.multiples[0]

    def describe(self, specimen: Specimen, size: int) -> str:
        """Return a phrase such as "axis 1 of x has size 67", which leaves out the tied axes."""
        position, axis = self.axes[0]
        return f"axis {axis} of {name_of(specimen, position)} has size {size * self.multiples[0]:,}"


def resized(
    subject: Subject, specimen: Specimen, sizes: Mapping[Dimension, int], from_end: bool = False
) -> Specimen | None:
    """Return the specimen with these sizes, or None if its integers can't keep their structure.

    Tensors are cut at their ends, or `from_end` at their starts. New floats are drawn from the old.
    """
    shapes, attrs = [list(shape) for shape in specimen.shapes], dict(specimen.sample.attrs)
    moves: dict[int, int] = {}  # for a size in the example, the least that it has become
    for dimension, size in sizes.items():
        for (position, axis), multiple in zip(dimension.axes, dimension.multiples, strict=True):
            shapes[position][axis] = new = size * multiple
            old = subject.example.shapes[position][axis]
            moves[old] = min(new, moves.get(old, new))
        for name in dimension.settings:
            old, new = (n * dimension.multiples[0] for n in (dimension.size_in(specimen), size))
            attrs[name] = _replaced(attrs[name], old, new)
    if sum(map(math.prod, shapes)) > subject.most_work:
        return None
    rng, changed = generator(f"resize/{shapes}"), {}
    for position, (array, shape) in enumerate(zip(specimen.arrays, shapes, strict=True)):
        if array is None or (array.shape == tuple(shape) and position in subject.domains):
            continue
        values = _cut_or_repeated(array, shape, from_end)
        if position in subject.domains:
            changed[position] = _floats(subject, position, array, values, rng)
        elif (integers := _integers(subject, position, values, moves, rng)) is not None:
            changed[position] = integers
        else:
            return None
    return with_values(specimen, changed).changed(attrs=attrs)


def _replaced(value: Any, old: int, new: int) -> Any:
    if isinstance(value, tuple | list):
        return type(value)([new if each == old else each for each in value])
    return new


def _cut_or_repeated(array: Array, shape: Sequence[int], from_end: bool) -> Array:
    for axis, (old, new) in enumerate(zip(array.shape, shape, strict=True)):
        if old != new:
            start = max(old - new, 0) * from_end
            array = array.take((start + np.arange(new)) % old, axis)
    return array


def _floats(
    subject: Subject, position: int, old: Array, values: Array, rng: np.random.Generator
) -> Array:
    if position in subject.kept:
        return values
    values = dtypes.widen(values).copy()
    if any(new > size for new, size in zip(values.shape, old.shape, strict=True)):
        # Repeats would hide a kernel that reads the wrong block, so the new part is drawn afresh.
        inner = tuple(slice(size) for size in old.shape)
        drawn = dtypes.widen(rng.choice(old.ravel(), values.shape))
        drawn *= rng.uniform(0.75, 1, values.shape) if old.min() != old.max() else 1
        drawn[inner], values = values[inner], drawn
    domain = subject.domains[position]
    return domain.holding(values) if domain.normalized else values


def _integers(
    subject: Subject,
    position: int,
    values: Array,
    moves: Mapping[int, int],
    rng: np.random.Generator,
) -> Array | None:
    about, original = subject.integers[position], subject.example.arrays[position]
    assert original is not None
    if about.role in ("data", "offsets") or position in subject.kept:
        return values if keeps_structure(values, about) else None
    greatest = int(original.max())
    if about.role == "indices":
        high = moves.get(about.bound, about.bound) if about.bound else greatest + 1
        is_fine = high == (about.bound or high) and keeps_structure(values, about)
        is_fine &= not about.is_permutation or values.size == high
        return values if is_fine else redrawn(values, about, 0, high, rng)
    # A length may have to shrink with the first size that is no less than it.
    sizes = sorted(size for shape in subject.example.shapes for size in shape if size >= greatest)
    high = min(greatest, moves.get(sizes[0], greatest)) if sizes else greatest
    if int(values.max()) <= high and keeps_structure(values, about):
        return values
    return redrawn(values, about, min(max(int(original.min()), 0), 1), high + 1, rng)


def equal_axes(subject: Subject, specimen: Specimen) -> dict[int, list[Axis]]:
    """Return the axes that may be free, by their size.

    An axis of size 1 is not among them, since a kernel may take it for broadcast.
    """
    spelled = {size for about in subject.integers.values() for size in about.fixed_sizes}
    groups: dict[int, list[Axis]] = {}
    for position, shape in enumerate(specimen.shapes):
        about = subject.integers.get(position)
        if position in subject.fixed or (about and about.role == "offsets"):
            continue
        for axis, size in enumerate(shape):
            # The pattern of a table or a mask is likely to lie along its last axis.
            is_pattern = position in subject.kept and axis == len(shape) - 1
            if size > 1 and size not in spelled and not is_pattern:
                groups.setdefault(size, []).append((position, axis))
    return groups


def whole_group(subject: Subject, specimen: Specimen, axes: Sequence[Axis]) -> Dimension | None:
    """Return equal axes as one dimension, with the settings that must follow them.

    Returns None if a setting equals their size but need not follow. The kernel may rely on it.
    """
    dimension = Dimension.of(axes)
    size = dimension.size_in(specimen)
    settings = tuple(
        name
        for name, value in specimen.sample.attrs.items()
        if name not in ("dim", "axis") and _holds(value, size) and size > 2
    )
    if not settings:
        return dimension
    doubled = resized(subject, specimen, {dimension: 2 * size})
    return None if doubled and subject.probe(doubled) else replace(dimension, settings=settings)


def _holds(value: Any, size: int) -> bool:
    return (
        size in value if isinstance(value, tuple | list) else type(value) is int and value == size
    )


def free_dimensions(subject: Subject, specimen: Specimen) -> list[Dimension]:
    """Return the smallest sets of axes that the reference lets grow together."""
    outcome = subject.probe(specimen)
    assert outcome
    growth = _Growth(subject, specimen, outcome)
    dimensions, tied = [], []
    for size, axes in equal_axes(subject, specimen).items():
        if not (whole := whole_group(subject, specimen, axes)):
            continue
        rest = list(axes)
        for subset in () if whole.settings else _subsets(axes):
            others = [axis for axis in rest if axis not in subset]
            if {*subset} < {*rest} and growth.may_differ(subset, others):
                dimensions.append(Dimension.of(subset))
                rest = others
        remainder = Dimension.of(rest, whole.settings)
        if growth.may_change(remainder):
            dimensions.append(remainder)
        else:
            tied.append((size, rest))
    dimensions += growth.batch_of_one()
    # What is left may be tied in a ratio, as a head's size is to that of its rotary table.
    for groups in _subsets(tied, least=2):
        unit = math.gcd(*(size for size, _ in groups))
        multiples = {axis: size // unit for size, axes in groups for axis in axes}
        dimension = Dimension(tuple(multiples), tuple(multiples.values()))
        is_new = not any(axis in multiples for each in dimensions for axis in each.axes)
        if is_new and growth.may_change(dimension):
            dimensions.append(dimension)
    return dimensions


@dataclass(frozen=True)
class _Growth:
    """Asks the reference which sizes of a specimen may change. `outcome` is the specimen's."""

    subject: Subject
    specimen: Specimen
    outcome: Outcome

    def may_change(self, dimension: Dimension) -> bool:
        # Where too few distinct indices are left for it to grow, it may be able to shrink.
        changed = self._scaled(dimension, 2) or self._scaled(dimension, 0.5)
        return bool(changed and self.subject.probe(changed))

    def may_differ(self, axes: Sequence[Axis], others: Sequence[Axis]) -> bool:
        """Return whether some axes need not keep the size that they share with the others.

        A reference may let sizes differ by accident. It may zip a batch, flatten the pages of two
        caches, or treat keys and values side by side.
        """
        found = self._doubled(axes)
        if not found or found.equals(self.outcome):
            return False
        if _parts_twins(self.specimen, axes) and found.shapes == self.outcome.shapes:
            return False
        if self.outcome.written or any(axis == 0 for _, axis in axes):
            # Caches, and batches, may differ only if some result depends on both sizes.
            peers = [each for each in others if each[1] in {axis for _, axis in axes}]
            theirs = self._doubled(peers) or self._doubled(others)
            shared = theirs and found.differences(self.outcome) & theirs.differences(self.outcome)
            return bool(shared)
        return True

    def batch_of_one(self) -> list[Dimension]:
        """Return all leading axes of size 1 as one dimension, if the result grows with them."""
        held = {*self.subject.fixed, *self.subject.kept}
        axes = [
            (position, 0)
            for position, shape in enumerate(self.specimen.shapes)
            if position not in held and len(shape) > 1 and shape[0] == 1
        ]
        found = self._doubled(axes)
        return [Dimension.of(axes)] if found and found.shapes != self.outcome.shapes else []

    def _doubled(self, axes: Sequence[Axis]) -> Outcome | None:
        doubled = self._scaled(Dimension.of(axes), 2) if axes else None
        return self.subject.probe(doubled) if doubled else None

    def _scaled(self, dimension: Dimension, factor: float) -> Specimen | None:
        size = int(factor * dimension.size_in(self.specimen))
        return resized(self.subject, self.specimen, {dimension: size}) if size else None


def _parts_twins(specimen: Specimen, axes: Sequence[Axis]) -> bool:
    """Return whether it is one axis of one input, and another input has the same shape."""
    (position, _), shapes = axes[0], specimen.shapes
    return len(axes) == 1 and shapes.count(shapes[position]) > 1


def _subsets(items: Sequence[Any], least: int = 1) -> Iterator[tuple[Any, ...]]:
    every = (x for n in range(least, len(items) + 1) for x in itertools.combinations(items, n))
    return itertools.islice(every, _MOST_SUBSETS)


def describe_sizes(specimen: Specimen, sizes: Mapping[Dimension, int]) -> str:
    return listed([dimension.describe(specimen, size) for dimension, size in sizes.items()])
