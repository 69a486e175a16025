"""`Variations`: numbers the variations of an example, with the likeliest finds first."""

import functools
import itertools
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from opconform.inputs.seeds import generator
from opconform.model.function_op import FunctionOp
from opconform.model.sample import DEFAULT_KINDS
from opconform.trial.specimen import Specimen
from opconform.varying import calls
from opconform.varying.change import Change
from opconform.varying.dimensions import Dimension, free_dimensions
from opconform.varying.integer_values import integer_changes
from opconform.varying.probing import Usage, usage_of
from opconform.varying.redrawn import redrawing
from opconform.varying.sizes import Sizes, smaller_example
from opconform.varying.subject import Subject
from opconform.varying.values import NAN_IN_DATA, Values
from opconform_reference.core.dtypes import DType

# Changes are applied in this order, so that a change of size does not cut a pattern off.
_ORDER = ("redrawn", "sizes", "dtypes", "settings", "values", "special", "layouts", "far")
_ATTEMPTS = 8


@dataclass(frozen=True)
class Options:
    kinds: Collection[str] = DEFAULT_KINDS
    settings: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    dtypes: Sequence[DType] = ()
    seed: str = "0"
    fixed: Collection[int] = ()  # as in `Subject`
    any_sign: bool = False  # as in `Subject`
    may_shrink: bool = True  # a large example is made small before it is varied

    def __post_init__(self) -> None:
        for dtype in (each for each in self.dtypes if not each.is_float):
            raise ValueError(f"dtypes: only float arguments are converted, and not to {dtype}")


@dataclass(frozen=True)
class Variation:
    number: int
    changes: tuple[Change, ...]  # the one that it was made for comes first
    specimen: Specimen
    work: int

    @property
    def id(self) -> str:
        return f"v{self.number}"

    @property
    def description(self) -> str:
        return "; ".join(x.description for x in self.changes) or "the example is only cut smaller"


class Variations:
    """Each variation depends only on the example, the options and its number."""

    def __init__(self, example: Specimen, options: Options) -> None:
        self.options = options
        # Written values were for the example alone, and so was any pattern of its fills.
        sample = replace(example.sample, expect=(), variation=None, is_varied=True)
        self.subject = Subject(Specimen(sample, example.arrays), options.fixed, options.any_sign)

    @functools.cached_property
    def base(self) -> Specimen:
        """The example that the changes are applied to, which is smaller if sizes may vary."""
        may_shrink = self.options.may_shrink and "sizes" in self.options.kinds
        subject = self.subject
        return smaller_example(subject) if may_shrink and subject.outcome else subject.example

    @property
    def is_smaller(self) -> bool:
        return self.base is not self.subject.example

    @functools.cached_property
    def dimensions(self) -> list[Dimension]:
        return free_dimensions(self.subject, self.base) if "sizes" in self.options.kinds else []

    def get(self, number: int) -> Variation | None:
        """Return a variation, or None if no valid one was found for it. Number 0 is the base."""
        if not self.subject.outcome or not self._changes:
            return None
        if number == 0:
            return self.combined(0, [])
        rounds, place = divmod(number - 1, len(self._changes))
        if rounds and not (self.dimensions or {"values", "special"} & {*self._by_kind}):
            return None  # nothing is random, so a second round would repeat the first
        for attempt in range(_ATTEMPTS):
            rng = generator(f"{self.options.seed}/{number}/{attempt}")
            main = self._changes[place if attempt < 2 else rng.integers(len(self._changes))]
            others = [] if attempt == 1 else self._company(main, rng, bool(rounds or attempt))
            if found := self.combined(number, [main, *others, *self._always]):
                return found
        return None

    def alone(self, variation: Variation) -> Variation | None:
        """Return a variation with only the change that it was made for."""
        changes = [*variation.changes[:1], *self._always]
        is_simpler = len({*changes}) < len(variation.changes)
        return self.combined(variation.number, changes) if is_simpler else None

    def impossible(self) -> list[Change]:
        """Return the settings and dtypes that were asked for, and that the reference refuses."""
        asked = calls.asked_settings(self.options.settings)
        asked += calls.other_dtypes(self.base, self.options.dtypes)
        return [x for x in asked if not self.combined(0, [x])] if self.subject.outcome else []

    def at_full_size(self) -> "Variations":
        """Return the variations that start from the example as it is."""
        return Variations(self.subject.example, replace(self.options, may_shrink=False))

    def combined(self, number: int, changes: Sequence[Change]) -> Variation | None:
        """Return the base with these changes, if that is valid."""
        specimen: Specimen | None = self.base
        for change in sorted(dict.fromkeys(changes), key=self._rank):
            rng = generator(f"{self.options.seed}/{number}/{change.description}")
            with np.errstate(all="ignore"):
                specimen = specimen and change.apply(specimen, rng)
        allows_nan = any(each.description.endswith(NAN_IN_DATA) for each in changes)
        if not (specimen and (outcome := self.subject.valid_outcome(specimen, allows_nan))):
            return None
        return Variation(number, tuple(dict.fromkeys(changes)), specimen, outcome.work)

    def _rank(self, change: Change) -> tuple[int, bool, bool]:
        kind = _ORDER.index(change.kind) if change.kind in _ORDER else len(_ORDER)
        # What is unread depends on all the other values.
        return kind, change not in self._always, not change.arguments

    @functools.cached_property
    def _values(self) -> Values:
        return Values(self.subject, self.base)

    @functools.cached_property
    def _sizes(self) -> Sizes:
        return Sizes(self.subject, self.base, self.dimensions)

    @functools.cached_property
    def _always(self) -> list[Change]:
        return self._values.away_from_constants() if "values" in self.options.kinds else []

    @functools.cached_property
    def _by_kind(self) -> dict[str, list[Change]]:
        subject, base, options, values = self.subject, self.base, self.options, self._values
        usage = usage_of(base) if {"values", "special"} & {*options.kinds} else Usage()
        kinds = {*options.kinds, *["settings"] * bool(options.settings)}
        makers: dict[str, Callable[[], Iterable[Change]]] = {
            "values": lambda: _in_turn(
                values.changes(), integer_changes(subject, base, usage), values.at_constants(usage)
            ),
            "sizes": self._sizes.changes,
            "settings": lambda: itertools.chain(
                calls.asked_settings(options.settings),
                calls.settings(subject, base) if "settings" in options.kinds else (),
            ),
            "layouts": lambda: calls.layouts(subject, base),
            "special": lambda: values.special(usage),
            "repeats": calls.repeats,
            "aliasing": lambda: calls.aliasing(subject, base),
            "far": lambda: calls.far(subject, base),
        }
        found = {kind: list(make()) for kind, make in makers.items() if kind in kinds}
        found["dtypes"] = list(calls.other_dtypes(base, options.dtypes))
        if "special" in found:  # most functions have no defined result for most of these
            found["special"] = [x for x in found["special"] if self.combined(0, [x])]
        if not isinstance(base.sample.op, FunctionOp | None) and {"values", "sizes"} <= {*found}:
            found["redrawn"] = [redrawing(turn, kinds) for turn in range(8)]
        return {kind: changes for kind, changes in found.items() if changes}

    @functools.cached_property
    def _changes(self) -> list[Change]:
        """Every change once. Values take two turns in each round, since there are most of them."""
        lists = [iter(changes) for changes in self._by_kind.values()]
        return list(_in_turn(*lists, *lists[: "values" in self._by_kind])) or self._always[:1]

    def _company(self, main: Change, rng: np.random.Generator, is_late: bool) -> list[Change]:
        """Return changes to go with the main one. Many bugs need two things at once."""
        chances = {"values": 0.2, "settings": 0.15, "special": 0.1, "layouts": 0.0, "dtypes": 0.4}
        if is_late:
            chances |= {"values": 0.6, "settings": 0.5, "special": 0.2, "layouts": 0.2}
        elif main.kind == "layouts":  # a layout often selects a kernel of its own
            chances["settings"] = 0.7
        if main.kind == "redrawn":  # it may change any shape, and the others' plans with it
            return []
        others, wants_tails = [], main.kind in ("values", "special") and not is_late
        may_resize = main.kind != "sizes" and self.dimensions
        if may_resize and rng.random() < (0.95 if wants_tails else 0.6):
            others.append(self._sizes.all_odd(rng) if wants_tails else self._sizes.any_size(rng))
        for kind, chance in chances.items():
            changes = self._by_kind.get(kind)
            if changes and (kind != main.kind or is_late) and rng.random() < chance:
                others.append(changes[rng.integers(len(changes))])
        return others


def _in_turn(*sources: Iterable[Change]) -> Iterator[Change]:
    return filter(None, itertools.chain(*itertools.zip_longest(*sources)))
