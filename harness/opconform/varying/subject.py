"""`Subject`: an example, with what is known about the values that each argument may take."""

import functools
from collections.abc import Collection

from opconform.trial.specimen import Specimen
from opconform.varying.floats import Domain, domain_of
from opconform.varying.integers import Integers, integers_of, lowering_shows
from opconform.varying.probing import MOST_WORK, Outcome, outcome_of
from opconform_reference.core import dtypes
from opconform_reference.core.containers import is_numeric_tensor


class Subject:
    """The inputs in `fixed` keep their shapes, as a module's parameters must.

    With `any_sign`, every positive argument may turn negative. By default only the first may, since
    a later one is often a scale, a rate or a probability.
    """

    def __init__(self, example: Specimen, fixed: Collection[int] = (), any_sign: bool = False):
        self.example, self.fixed = example, frozenset(fixed)
        self.outcome = outcome_of(example)
        self.most_work = max(MOST_WORK, 2 * self.outcome.work if self.outcome else 0)
        given = {
            n: x for n, x in enumerate(example.arrays) if x is not None and is_numeric_tensor(x)
        }
        floats = [n for n, x in given.items() if dtypes.dtype_of(x).is_float]
        self.domains: dict[int, Domain] = {
            n: domain_of(given[n], any_sign or n == floats[0]) for n in floats
        }
        marked = {n for n, spec in enumerate(example.sample.inputs) if spec and spec.keep}
        self.kept = marked | {n for n, domain in self.domains.items() if domain.is_structured}

    @functools.cached_property
    def integers(self) -> dict[int, Integers]:
        assert self.outcome
        return {
            position: integers_of(self.example, position, self.outcome, self.probe)
            for position, array in enumerate(self.example.arrays)
            if array is not None and position not in self.domains
        }

    def probe(self, specimen: Specimen) -> Outcome | None:
        return outcome_of(specimen, self.most_work)

    def valid_outcome(self, specimen: Specimen, allows_nan: bool = False) -> Outcome | None:
        """Return the reference's outcome, unless the specimen is no fair test of a kernel."""
        assert self.outcome
        outcome = self.probe(specimen)
        if outcome is None or (outcome.has_nan and not (allows_nan or self.outcome.has_nan)):
            return None
        if specimen.shapes != self.example.shapes:
            # A length must still fit its tensor, which the reference may not check.
            for position in (n for n, x in self.integers.items() if x.has_effect):
                if not lowering_shows(specimen, position, outcome, self.probe):
                    return None
        return outcome
