"""The changes of an integer argument's values, all of which keep its structure."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.random import Generator

from opconform.trial.specimen import Specimen
from opconform.varying.change import Change, name_of, with_values
from opconform.varying.integers import Integers, redrawn
from opconform.varying.probing import Usage
from opconform.varying.subject import Subject
from opconform_reference.core.dtypes import Array, dtype_of

Edit = Callable[[Array, Generator], Array | None]
_MOST_MARKERS = 2  # an argument that is compared with more numbers is being sorted into groups


def integer_changes(subject: Subject, base: Specimen, usage: Usage) -> Iterator[Change]:
    for position, about in subject.integers.items():
        values = np.asarray(base.arrays[position])
        if position in subject.kept or position in subject.fixed or not values.size:
            continue
        markers = _markers(values, about, usage.compared_with.get(position, ()))
        for description, edit in (*markers, *_edits(subject, base, values, about)):
            yield _change(name_of(base, position), position, description, edit)


def _markers(
    values: Array, about: Integers, constants: Sequence[float]
) -> Iterator[tuple[str, Edit]]:
    """Yield edits that put in the numbers that the reference treats specially, such as -1."""
    if about.role not in ("indices", "lengths") or len(constants) > _MOST_MARKERS:
        return
    low, high = dtype_of(values).limits
    for marker in (int(x) for x in constants if low <= x <= high and (x < 0 or x not in values)):
        is_single = marker >= 0 and bool(about.distinct)
        yield f"is {marker} in some places", _marked(marker, is_single, 0.4)
        if not is_single:
            yield f"is {marker} throughout", _marked(marker, is_single, 1.0)


def _edits(
    subject: Subject, base: Specimen, values: Array, about: Integers
) -> Iterator[tuple[str, Edit]]:
    roles = [each.role for each in subject.integers.values()]
    # Two such arguments may depend on each other, in ways that the reference does not check.
    is_alone = roles.count("lengths") + roles.count("offsets") == 1
    if about.role == "lengths" and is_alone and values.min() > 0:
        yield "is smaller", lambda x, rng: redrawn(x, about, 1, int(x.max()), rng)
        yield "starts with 1", _first_is_one
    if about.role == "offsets" and is_alone and len(values) > 2:
        # A setting that bounds the longest sequence, such as `max_seqlen`, would have to follow.
        is_stated = any(np.diff(values).max() <= n < values[-1] for n in _numbers_in(base))
        if values[0] == 0 and values[-1] == about.total and not is_stated:
            yield "marks off uneven sequences", _uneven_offsets
    if about.role == "indices" and about.bound and "lengths" not in roles:
        yield "starts with its greatest and ends with 0", _ends_swapped(about.is_sorted)
    if about.role == "data" and values.dtype != bool and np.ptp(values.astype(float)) > 200:
        yield "is at the ends of its range", _extremes


def _numbers_in(specimen: Specimen) -> list[int]:
    return [value for value in specimen.sample.attrs.values() if isinstance(value, int)]


def _marked(marker: int, is_single: bool, share: float) -> Edit:
    def edit(values: Array, rng: Generator) -> Array:
        chance = rng.random(values.shape)
        return np.where(chance <= max(chance.min(), share * (not is_single)), marker, values)

    return edit


def _first_is_one(values: Array, rng: Generator) -> Array | None:
    if (values == 1).any():
        return None
    values.flat[0] = 1
    return values


def _uneven_offsets(values: Array, rng: Generator) -> Array | None:
    """The first sequence gets one element, and the others random lengths."""
    total, inner = int(values[-1]), len(values) - 3
    if total - 2 < inner:
        return None
    cuts = np.sort(rng.choice(total - 2, inner, replace=False)) + 2
    return np.array([0, 1, *cuts, total])


def _ends_swapped(is_sorted: bool) -> Edit:
    """Swapping two values everywhere keeps whatever was distinct."""

    def edit(values: Array, rng: Generator) -> Array | None:
        if is_sorted or values.min() < 0:
            return None
        for place, wanted in ((0, values.max()), (-1, 0)):
            old = values.flat[place]
            values = np.where(values == old, wanted, np.where(values == wanted, old, values))
        return values

    return edit


def _extremes(values: Array, rng: Generator) -> Array:
    return np.asarray(rng.choice([values.min(), values.max()], values.shape, p=[0.2, 0.8]))


def _change(name: str, position: int, description: str, edit: Edit) -> Change:
    def apply(specimen: Specimen, rng: Generator) -> Specimen | None:
        values = edit(np.array(specimen.arrays[position]), rng)
        return None if values is None else with_values(specimen, {position: values})

    return Change("values", f"{name} {description}", apply, (name,))
