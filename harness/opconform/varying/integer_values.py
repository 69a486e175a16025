"""The changes of an integer argument's values, all of which keep its structure."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import Generator

from opconform.trial.specimen import Specimen
from opconform.varying.change import Change, name_of, with_values
from opconform.varying.integers import redrawn
from opconform.varying.probing import Usage
from opconform.varying.subject import Subject
from opconform_reference.core.dtypes import Array

Edit = Callable[[Array, Generator], Array | None]
_MOST_MARKERS = 2  # an argument that is compared with more numbers is being sorted into groups


def integer_changes(subject: Subject, base: Specimen, usage: Usage) -> Iterator[Change]:
    roles = [about.role for about in subject.integers.values()]
    for position, about in subject.integers.items():
        values = base.arrays[position]
        assert values is not None
        if position in subject.kept or position in subject.fixed or not values.size:
            continue
        edits: dict[str, Edit] = {}
        constants = usage.compared_with.get(position, ())
        if about.role in ("indices", "lengths") and len(constants) <= _MOST_MARKERS:
            for marker in (int(x) for x in constants if x < 0 or x not in values):
                is_single = marker >= 0 and bool(about.distinct)
                edits[f"is {marker} in some places"] = _marked(marker, is_single, 0.4)
                if not is_single:
                    edits[f"is {marker} throughout"] = _marked(marker, is_single, 1.0)
        # Two such arguments may depend on each other, in ways that the reference does not check.
        is_alone = roles.count("lengths") + roles.count("offsets") == 1
        if about.role == "lengths" and is_alone and values.min() > 0:
            edits["is smaller"] = lambda x, rng, y=about: redrawn(x, y, 1, int(x.max()), rng)  # type: ignore[misc]
            edits["starts with 1"] = _first_is_one
        if about.role == "offsets" and is_alone and values[0] == 0 and len(values) > 2:
            if (
                int(np.diff(values).max()) not in _numbers_in(base)
                and values[-1] == about.fixed_size
            ):
                edits["marks off uneven sequences"] = _uneven_offsets
        if about.role == "indices" and about.bound and "lengths" not in roles:
            edits["starts with its greatest and ends with 0"] = _ends_swapped(about.is_sorted)
        if about.role == "data" and values.dtype != bool and np.ptp(values.astype(float)) > 200:
            edits["is at the ends of its range"] = _extremes
        for description, edit in edits.items():
            yield _change(name_of(base, position), position, description, edit)


def _numbers_in(specimen: Specimen) -> list[int]:
    return [value for value in specimen.sample.attrs.values() if isinstance(value, int)]


def _marked(marker: int, is_single: bool, share: float) -> Edit:
    def edit(values: Array, rng: Generator) -> Array | None:
        chance = rng.random(values.shape)
        if values.dtype.kind == "u" and marker < 0:
            return None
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
