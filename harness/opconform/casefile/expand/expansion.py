"""Expands a case into samples: one for each combination of its variables."""

import itertools
import math
from collections.abc import Iterable, Iterator
from functools import cached_property

from opconform.casefile.expand.axes import computed_axes, listed_axes, sets_an_axis
from opconform.casefile.expand.inheritance import CaseKeys
from opconform.casefile.expand.naming import canonical, sample_name
from opconform.casefile.expand.variables import Exclusions, define_variables, read_exclusions
from opconform.casefile.read.models import ModelBuilder
from opconform.casefile.read.sample_builder import SampleBuilder, Settings
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.substitution import (
    Bindings,
    has_faulty_expression,
    mark_expressions,
    references,
    substitute,
    why_undefined,
)
from opconform.model.mistakes import Mistake
from opconform.model.sample import Case, Sample

_WITH_VARIABLES = ("inputs", "attrs", "axes", "expect", "tolerance", "graph", "model", "dims")
_DEFAULTS = ("shape", "dtype", "fill", "layout")
_PROBES = 1000  # combinations to try before a variable is said to have no effect
_ENOUGH_FAILURES = 200  # later samples of a broken case seldom show anything new


class Expansion:
    """One case with its variables, which are checked as soon as it is made."""

    def __init__(self, case: Case, start: Node, keys: CaseKeys, settings: Settings) -> None:
        self.case, self.start, self.keys, self.settings = case, start, keys, settings
        self.fields = fields = dict(keys.fields)
        self.source = start.source
        self.variables = define_variables(keys)
        self.exclusions = Exclusions()
        defined = {**self.variables, **({"axes": None} if "axes" in fields else {})}
        for key in fields.keys() & _WITH_VARIABLES:
            fields[key] = mark_expressions(fields[key], frozenset(defined))
        if "exclude" in fields:
            with self.source:
                inherited = "exclude" not in keys.own
                self.exclusions = read_exclusions(fields["exclude"], defined, inherited)
        # Beside a misspelt or misplaced use, a variable only seems to have no effect.
        misplaced = self._used(fields.keys() - set(_WITH_VARIABLES))
        if self._used() <= defined.keys() and not misplaced:
            self._drop_what_has_no_effect()
        for node in (self.fields[key] for key in _WITH_VARIABLES if key in self.fields):
            for reference in references(node):
                if not reference.variables <= defined.keys():
                    reference.report(why_undefined(reference, defined))

    @property
    def size(self) -> int:
        """How many combinations there are, if all have as many axes as the first."""
        combinations = math.prod(len(each.values) for each in self.variables.values())
        for bindings in itertools.islice(self._combinations(self.variables), _PROBES):
            if bindings not in self.exclusions:
                return combinations * max(len(self._axes(bindings)), 1)
        return combinations

    def samples(self, prefix: str) -> Iterator[Sample]:
        failures = made = 0
        for bindings in self._combinations(self.variables):
            # Working out the axes reads the inputs, which an excluded value may not allow.
            if bindings in self.exclusions:
                continue
            for bound, named in self._axes(bindings):
                if bound in self.exclusions:
                    continue
                builder = self._builder(bound)
                name = sample_name(self.case.name, named)
                if sample := builder.sample(prefix, name, self._seed(named)):
                    made += 1
                    yield sample
                elif (failures := failures + 1) > _ENOUGH_FAILURES:
                    return
        if not made and not self.source.mistakes:
            at = self.fields.get("exclude") or self.fields.get("axes") or self.start
            at.report(f"the case {self.case.name!r} is left without samples")

    def _combinations(self, names: Iterable[str]) -> Iterator[Bindings]:
        order = sorted(names, key=lambda name: (name != "shape", name != "dtype", name))
        for values in itertools.product(*(self.variables[name].values for name in order)):
            yield dict(zip(order, values, strict=True))

    def _seed(self, bindings: Bindings) -> str:
        op = self.fields["op"].spelling if "op" in self.fields else ""
        variables = sorted(f"{name}={canonical(value)}" for name, value in bindings.items())
        return "/".join([str(self.settings.seed), op, self.case.name, *variables])

    def _axes(self, bindings: Bindings) -> list[tuple[Bindings, Bindings]]:
        """Return the bindings for each value of `$axes`: one set to read the sample, one to name
        it.
        """
        if "axes" not in self.fields:
            return [(bindings, bindings)]
        with self.source:
            node = substitute(self.fields["axes"], bindings)
            # Whatever reads `$axes` must make do without, while its values are worked out.
            builder = self._builder({**bindings, "axes": node.holding(None)})
            graph = self.fields.get("graph")
            attr = builder.op.axes_attr or ("axis" if graph and sets_an_axis(graph) else None)
            if isinstance(node.value, str | dict):
                reports = self.source.reports
                legal, rank = builder.legal_axes()
                if self.source.reports > reports or not builder.is_readable():
                    return [(builder.bindings, bindings)]  # the rank is unknown; check the rest
                values = computed_axes(node, attr, legal, rank, self._seed(bindings))
            else:
                values = [(each, each) for each in listed_axes(node, attr)]
            return [({**bindings, "axes": x}, {**bindings, "axes": name}) for x, name in values]
        return []

    def _builder(self, bindings: Bindings) -> SampleBuilder:
        builder = ModelBuilder if "model" in self.fields else SampleBuilder
        return builder(self.case, self.start, self.fields, bindings, self.settings)

    def _used(self, keys: Iterable[str] = _WITH_VARIABLES) -> set[str]:
        return {name for key in keys if key in self.fields for name in self.fields[key].variables}

    def _drop_what_has_no_effect(self) -> None:
        if "axes" in self.fields and "axes" in self.variables:
            self.fields["axes"].report("$axes is defined twice: by `axes` and in `matrix`")
        if "axes" in self.fields and "axes" not in self._used() and not self._sets_an_attr():
            why = "the op has no `axes` or `axis` attr, or `attrs` sets it"
            self._drop("axes", self.fields.pop("axes"), "axes", why)
        if "dims" in self.keys.own and "dims" in self.fields and "model" not in self.fields:
            self.fields["dims"].report("`dims` sets the sizes of a `model`, and this case has none")
        has_own_attrs = "attrs" in self.keys.own and "attrs" in self.fields
        if has_own_attrs and "graph" in self.fields and "op" not in self.fields:
            self.fields["attrs"].report("a graph without `op` has no attrs: they go in its nodes")
        used = self._used()
        unused = [
            name for name in self.variables if name not in used and not self._is_implied(name)
        ]
        for name in unused:
            variable = self.variables.pop(name)
            why = f"no input takes its {name} from it" if name in _DEFAULTS else "nothing reads it"
            why = "`opset` is given too" if name == "opset" else why
            self._drop(name, variable.at, variable.key, why)

    def _drop(self, name: str, at: Node, key: str, why: str) -> None:
        # Beside a faulty expression, a variable may only seem to have no effect.
        if key in self.keys.own and not self._has_faulty_expression:
            at.report(f"the variable ${name} has no effect: {why}")

    @cached_property
    def _has_faulty_expression(self) -> bool:
        return any(map(has_faulty_expression, self.fields.values()))

    def _is_implied(self, name: str) -> bool:
        """Return whether a variable that nothing names has an effect all the same."""
        if name == "opset":
            distance, key = self.keys.distance, self.variables[name].key
            return "opset" not in self.fields or distance[key] < distance["opset"]
        if name not in _DEFAULTS:
            return False
        try:
            drafts = self._drafts(("inputs", "graph"))
            return any(
                not builder.is_readable() or builder.uses_default(name) for builder in drafts
            )
        except Mistake:
            return True  # reading the samples will report it

    def _sets_an_attr(self) -> bool:
        try:
            return any(
                not builder.is_readable()
                or (builder.op.axes_attr and builder.op.axes_attr not in builder.given_attrs)
                for builder in self._drafts(("attrs",))
            )
        except Mistake:
            return True

    def _drafts(self, keys: Iterable[str]) -> Iterator[SampleBuilder]:
        """Yield builders that differ in the variables that these keys use, and in the opset."""
        firsts = {name: each.values[0] for name, each in self.variables.items() if each.values}
        if "axes" in self.fields:
            firsts["axes"] = self.fields["axes"].holding(None)
        varied = self._combinations((self._used(keys) | {"opset"}) & self.variables.keys())
        if not all(each.values for each in self.variables.values()):
            raise self.start.mistake("a variable has no values")
        return (self._builder({**firsts, **each}) for each in itertools.islice(varied, _PROBES))
