"""Finds out what an integer argument is, so that its variations keep its structure."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from opconform.trial.specimen import Specimen
from opconform.varying.change import with_values
from opconform.varying.floats import TELLING
from opconform.varying.probing import Outcome
from opconform_reference.core.dtypes import Array

Probe = Callable[[Specimen], Outcome | None]
Distinct = Literal["", "rows", "all"]  # where no value is repeated


@dataclass(frozen=True)
class Integers:
    """The `role` of an argument is one of these:

    - "data": a mask or quantized values, which may be cut and repeated like floats.
    - "offsets": a rising list from 0 or up to a size, or counts that add up to a size.
    - "indices": the reference refuses one that is too large. `bound` is the size that it indexes.
    - "lengths": any other. The reference may silently ignore the part of one that is too large.
    """

    role: Literal["data", "offsets", "indices", "lengths"]
    distinct: Distinct = ""
    is_sorted: bool = False
    is_permutation: bool = False
    bound: int | None = None
    total: int | None = None  # for offsets: the size that they divide up
    fixed_sizes: tuple[int, ...] = ()  # for offsets: that, and their number of parts
    has_effect: bool = False  # for lengths: lowering the greatest changes the example's result


def integers_of(example: Specimen, position: int, outcome: Outcome, probe: Probe) -> Integers:
    values = example.arrays[position]
    assert values is not None
    if values.itemsize < 4 or not values.size or np.abs(values.astype(float)).max() >= 2**24:
        return Integers("data")
    sizes = sorted({size for _, array in example.given for size in array.shape})
    is_list = values.ndim == 1 and len(values) > 1
    is_sorted = is_list and _is_sorted(values)
    distinct, greatest = _where_distinct(values), int(values.max())

    def is_refused(value: int) -> bool:
        return probe(_with_greatest(example, position, value)) is None

    if is_sorted and values[0] == 0 and greatest in sizes:
        return _offsets(greatest, len(values) - 1)
    if is_list and greatest < values.sum() in sizes:
        if is_refused(greatest + 1) or distinct != "all" or greatest >= len(values):
            return _offsets(int(values.sum()), len(values))
    if is_refused(max(greatest, *(array.size for _, array in example.given)) + 1):
        bound = next((n for n in sizes if n > greatest and is_refused(n)), None)
        bound = bound if bound and not is_refused(bound - 1) else None
        if bound or greatest not in sizes:
            is_permutation = distinct == "all" and values.shape == (bound,)
            return Integers("indices", distinct, is_sorted, is_permutation, bound)
    # They may be only the ends of the parts, or only their starts, or leave some padding over.
    if is_sorted and np.diff(values).max() > 1 and (values[0] == 0 or greatest in sizes):
        total = next((size for size in sizes if size >= greatest), greatest)
        return _offsets(total, len(values), len(values) - int(values[0] == 0))
    has_effect = lowering_shows(example, position, outcome, probe)
    # They may be boundaries to search, or the ids of segments. A few can be in order by chance.
    must_rise = is_sorted and len(values) >= TELLING and values[0] < greatest
    return Integers("lengths", distinct, bool(must_rise), has_effect=has_effect)


def _offsets(total: int, *parts: int) -> Integers:
    return Integers("offsets", total=total, fixed_sizes=(total, *parts))


def _where_distinct(values: Array) -> Distinct:
    valid = values[values >= 0]
    if len(np.unique(valid)) == valid.size:
        return "all"
    return "rows" if values.ndim > 1 and np.diff(np.sort(values), axis=-1).all() else ""


def lowering_shows(specimen: Specimen, position: int, outcome: Outcome, probe: Probe) -> bool:
    """Return whether the greatest length counts in full. One past its tensor's end does not."""
    values = specimen.arrays[position]
    assert values is not None
    if not values.size:
        return False
    lowered = probe(_with_greatest(specimen, position, int(values.max()) - 1))
    return lowered is None or not lowered.equals(outcome)


def _with_greatest(specimen: Specimen, position: int, value: int) -> Specimen:
    values = np.array(specimen.arrays[position])
    values.flat[values.argmax()] = min(value, np.iinfo(values.dtype).max)
    return with_values(specimen, {position: values})


def redrawn(
    values: Array, about: Integers, low: int, high: int, rng: np.random.Generator
) -> Array | None:
    """Return integers from `low` to below `high`, with the same structure, if there are enough.

    The last valid value is among them. Negative ones are markers, and stay.
    """
    shape, count = values.shape, high - low
    group = {"all": values.size, "rows": shape[-1] if shape else 1, "": 1}[about.distinct]
    if count < group or (about.is_permutation and count != values.size):
        return None
    rows = [rng.choice(count, group, replace=False) for _ in range(min(values.size // group, 4096))]
    drawn = np.resize(np.array(rows), math.prod(shape))
    if drawn.size and count - 1 not in drawn:
        drawn[rng.integers(drawn.size)] = count - 1
    drawn = np.sort(drawn) if about.is_sorted else drawn
    return np.where(values < 0, values, low + drawn.reshape(shape)).astype(values.dtype)


def keeps_structure(values: Array, about: Integers) -> bool:
    valid = values[values >= 0]
    if about.distinct == "all" and len(np.unique(valid)) < valid.size:
        return False
    if about.distinct == "rows" and not np.diff(np.sort(values), axis=-1).all():
        return False
    return not about.is_sorted or _is_sorted(values)


def _is_sorted(values: Array) -> bool:
    return bool((values[:-1] <= values[1:]).all())  # differences would wrap if they are unsigned
