"""The changes of a float argument's values, special ones included."""

import itertools
from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.random import Generator

from opconform.trial.specimen import Specimen
from opconform.varying.change import Change, listed, name_of, with_values
from opconform.varying.probing import Usage, usage_of
from opconform.varying.subject import Subject
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array

# From an argument's values, as a matrix whose rows run along its last axis, other values.
Edit = Callable[[Array, Generator], Array]
_MOST_ALONE = 4  # arguments that get changes of their own
NAN_IN_DATA = "has a NaN"


def _spread(rows: Array) -> float:
    finite = rows[np.isfinite(rows)]
    return float(finite.std()) or 1.0 if finite.size else 1.0


def _times(factor: float) -> Edit:
    return lambda rows, rng: rows * factor


def _plus(offset: float) -> Edit:
    return lambda rows, rng: rows + offset


def _mixed_signs(rows: Array, rng: Generator) -> Array:
    return rng.standard_normal(rows.shape) * max(_spread(rows), np.abs(rows).mean())


def _zero_rows(rows: Array, rng: Generator) -> Array:
    if len(rows) == 1:
        rows[0, : -(-rows.shape[1] // 2)] = 0
    else:
        rows[[0, -1] if len(rows) > 2 else 0] = 0
    return rows


def _equal_rows(rows: Array, rng: Generator) -> Array:
    rows[::2] = rows[::2, :1]
    return rows


def _ties(rows: Array, rng: Generator) -> Array:
    step = 2.0 ** np.round(np.log2(_spread(rows) / 2))
    rows = np.round(rows / step) * step
    rows[np.arange(len(rows)), rng.integers(rows.shape[1], size=len(rows))] = rows.max(-1)
    return rows


def _dominant(rows: Array, rng: Generator) -> Array:
    places = np.resize([-1, 0, rng.integers(rows.shape[1])], len(rows))
    rows[np.arange(len(rows)), places] = 128 * _spread(rows) * rng.choice([1, 1, -1], len(rows))
    return rows


def _uneven_rows(rows: Array, rng: Generator) -> Array:
    return np.asarray(rows * 2.0 ** rng.integers(-10, 7, (len(rows), 1)))


def _masked(where: Callable[[Array, Generator], Array]) -> Edit:
    return lambda rows, rng: np.where(where(rows, rng), -np.inf, rows)


def _start_of_rows(rows: Array, rng: Generator) -> Array:
    length = rows.shape[1]
    ends = np.resize([length - 1, length // 2, 0, 1], len(rows))
    return np.asarray(np.arange(length) < np.minimum(ends, length - 1)[:, None])


def _scattered(rows: Array, rng: Generator) -> Array:
    # Arguments of one shape get one pattern, so that their infinities meet.
    chance = np.random.default_rng(rows.shape).random(rows.shape)
    return np.asarray((chance < 0.3) & (chance < chance.max(-1, keepdims=True)))


def _first_row(rows: Array, rng: Generator) -> Array:
    return np.asarray(np.arange(len(rows))[:, None] == 0)


def _one(value: float) -> Edit:
    def edit(rows: Array, rng: Generator) -> Array:
        rows[len(rows) // 2, rng.integers(rows.shape[1])] = value
        return rows

    return edit


def _at(constant: float) -> Edit:
    return lambda rows, rng: np.where(rng.random(rows.shape) < 0.3, constant, rows)


# Each is applied to all the float arguments at once, and then to each alone.
_EDITS: dict[str, Edit] = {
    "16 times as large": _times(16),
    "zero in whole rows": _zero_rows,
    "full of ties": _ties,
    "negative throughout": lambda rows, rng: -np.abs(rows) - _spread(rows),
    "1,024 times as small": _times(2.0**-10),
    "dominated by one element in each row": _dominant,
    "lowered by 100": _plus(-100),
    "raised by 100": _plus(100),
    "256 times as large": _times(256),
    "equal along whole rows": _equal_rows,
    "of another scale in each row": _uneven_rows,
    "zero throughout": _times(0),
    "positive throughout": lambda rows, rng: np.abs(rows) + _spread(rows),
}
_MASKS: dict[str, Edit] = {
    "-inf at the start of each row": _masked(_start_of_rows),
    "-inf in scattered places": _masked(_scattered),
    "-inf in a whole row": _masked(_first_row),
}


class Values:
    def __init__(self, subject: Subject, base: Specimen) -> None:
        self._subject, self._base = subject, base
        self._floats = [n for n in subject.domains if n not in subject.kept and all(base.shapes[n])]
        # A module's parameters get the changes that suit them, and its inputs all the others.
        self._data = [n for n in self._floats if n not in subject.fixed]

    def away_from_constants(self) -> list[Change]:
        """Return changes that move parameters off 0 and 1, which hide most mistakes with them."""
        constants = [n for n in self._floats if self._subject.domains[n].is_constant]

        def signed(rows: Array, rng: Generator) -> Array:
            return np.asarray(rows + rng.standard_normal(rows.shape) * (abs(rows.flat[0]) or 1))

        def positive(rows: Array, rng: Generator) -> Array:
            return np.asarray((abs(rows.flat[0]) or 1) * rng.uniform(0.25, 1.75, rows.shape))

        changes: list[Change] = []
        for position in constants:
            # A variance or a second moment must stay positive, even where no NaN shows it.
            is_signed = self._is_valid(self._change([position], "", lambda rows, rng: -4 - rows))
            edits = (signed, positive) if is_signed else (positive,)
            found = (self._change([position], "random, and no longer constant", x) for x in edits)
            changes += itertools.islice(filter(self._is_valid, found), 1)
        return changes

    def _is_valid(self, change: Change) -> bool:
        changed = change.apply(self._base, np.random.default_rng(0))
        return bool(changed and self._subject.valid_outcome(changed))

    def changes(self) -> Iterator[Change]:
        """Yield the ordinary changes, with those first that find the most."""
        data = self._data
        if not data:
            return
        yield self._change(data, "drawn again, with both signs", _mixed_signs)
        yield from (self._change(data[:1], *each) for each in list(_EDITS.items())[:4])
        for pair in itertools.combinations(data[:3], 2):
            yield from self._between(*pair)
        yield from (self._change(data[:1], *each) for each in list(_EDITS.items())[4:])
        if len(data) > 1:
            for description, edit in _EDITS.items():
                for positions in (data, *([n] for n in data[1:_MOST_ALONE])):
                    yield self._change(positions, description, edit)
        if parameters := [n for n in self._floats if n not in data]:
            yield self._change(parameters, "drawn again, with both signs", _mixed_signs)

    def at_constants(self, usage: Usage) -> Iterator[Change]:
        for position in self._data:
            for constant in usage.compared_with.get(position, ())[:3]:
                yield self._change([position], f"{constant:g} in many places", _at(constant))

    def special(self, usage: Usage) -> Iterator[Change]:
        if any(usage.unread.get(n, np.zeros(0)).any() for n in self._floats):
            yield Change(
                "special", "NaN is in the elements that the reference never reads", self._unread
            )
        data = [n for n in self._data if not self._subject.domains[n].normalized]
        shapes = self._base.shapes
        # A vector beside a matrix is a weight or a bias, which nobody masks.
        maskable = [n for n in data if len(shapes[n]) > 1] or data
        alike = [[m for m in maskable if shapes[m] == shapes[n]] for n in maskable]
        groups = [*([n] for n in maskable[:_MOST_ALONE]), *(x for x in alike if len(x) > 1)]
        for description, edit in _MASKS.items():
            for positions in dict.fromkeys(map(tuple, groups)):
                yield self._change(positions, description, edit, "special")
        for position in data[:_MOST_ALONE]:
            yield self._change([position], "infinite in one place", _one(np.inf), "special")
        # Kernels differ on the gradient of a comparison with NaN, and none is wrong.
        if data and not any(spec.grad for spec, _ in self._base.given):
            change = self._change(data[:1], "", _one(np.nan), "special")
            yield change._replace(description=f"{change.arguments[0]} {NAN_IN_DATA}")

    def _unread(self, specimen: Specimen, rng: Generator) -> Specimen | None:
        if not self._subject.probe(specimen):
            return None
        masks = {n: mask for n, mask in usage_of(specimen).unread.items() if n in self._floats}
        values = {n: dtypes.widen(np.asarray(specimen.arrays[n])) for n in masks if masks[n].any()}
        changed = {n: np.where(masks[n], np.nan, x) for n, x in values.items()}
        return with_values(specimen, changed) if changed else None

    def _between(self, first: int, second: int) -> Iterator[Change]:
        names = tuple(name_of(self._base, n) for n in (first, second))
        raised, lowered = (self._change([n], "", _plus(d)) for n, d in ((first, 6), (second, -6)))

        def opposed(specimen: Specimen, rng: Generator) -> Specimen | None:
            changed = raised.apply(specimen, rng)
            return changed and lowered.apply(changed, rng)

        def tied(specimen: Specimen, rng: Generator) -> Specimen | None:
            a, b = (dtypes.widen(np.asarray(specimen.arrays[n])) for n in (first, second))
            if a.shape != b.shape:
                return None
            rows = np.arange(a.size).reshape(a.shape) // (a.shape[-1] if a.ndim > 1 else 1)
            return with_values(specimen, {second: np.where(rows % 2, b, a)})

        domains, shapes = self._subject.domains, self._base.shapes
        if shapes[first] == shapes[second] and domains[first] == domains[second]:
            yield Change("values", f"{names[1]} equals {names[0]} in many places", tied, names)
        # Their products, such as attention's scores, are then all very negative.
        yield Change("values", f"{names[0]} is raised and {names[1]} lowered by 6", opposed, names)

    def _change(
        self, positions: Sequence[int], description: str, edit: Edit, kind: str = "values"
    ) -> Change:
        def apply(specimen: Specimen, rng: Generator) -> Specimen | None:
            changed = {}
            for position in positions:
                array = np.asarray(specimen.arrays[position])
                domain = self._subject.domains[position]
                if not array.size:
                    return None
                rows = dtypes.widen(array).reshape(-1, array.shape[-1] if array.ndim else 1)
                values, dtype = edit(rows.copy(), rng), dtypes.dtype_of(array)
                if kind == "values":
                    # Zero may be outside a domain that is positive, as it is for a scale.
                    if domain.sign and rows.all():
                        values = np.where(values == 0, rows, values)
                    values = np.clip(domain.holding(values), *dtype.limits)
                    values = np.where(np.isfinite(rows), values, rows)
                elif not dtype.has_infinity or domain.sign == 1:
                    return None
                changed[position] = values.reshape(array.shape)
            return with_values(specimen, changed)

        names = [name_of(self._base, n) for n in positions]
        subject = listed(names if len(names) <= 4 else [*names[:3], "others"])
        verb = "are" if len(names) > 1 else "is"
        return Change(kind, f"{subject} {verb} {description}", apply, tuple(names))
