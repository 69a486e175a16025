"""Hands out each sample's trials, having planned the next few ahead of time if they are small.

Small samples are quicker to plan in a row, while the code for that is in the processor's caches,
and cost nothing if a worker is busy meanwhile.
"""

import contextlib
from collections.abc import Sequence

from opconform.model.sample import Fill, Sample
from opconform.target.target import Target
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform_reference.core.op import USERS

_SMALL = 2**13  # elements
_BATCH = 32


class Lookahead:
    def __init__(self) -> None:
        self._order: list[tuple[Sample, list[Target]]] = []
        self._places: dict[int, int] = {}  # by the sample's identity
        self._ready: dict[int, dict[Target, Trial]] = {}  # by place
        self._place = -1

    def expect(self, turns: Sequence[tuple[Sample, Target]]) -> None:
        """Note each sample and target, in the order in which they are likely to be asked for."""
        for sample, target in turns:
            place = self._places.setdefault(id(sample), len(self._order))
            if place == len(self._order):
                self._order.append((sample, []))
            self._order[place][1].append(target)

    def get(self, sample: Sample, target: Target, in_batches: bool) -> Trial:
        """Return the trial of a sample on a target.

        Its targets share its arrays until the next sample.
        """
        place = self._places.get(id(sample))
        if place is None or target not in self._order[place][1]:
            return Trial(MaterializedSample(sample), target)
        if place != self._place:
            self._ready.pop(self._place, None)
            self._place = place
        if place not in self._ready:
            self._ready = {place: self._trials_at(place)}
            if in_batches:
                self.plan(_BATCH)
        # A sample that pytest runs twice must call the target twice.
        self._ready[place][target].responses = []
        return self._ready[place][target]

    def plan(self, count: int = 1) -> None:
        for place in range(self._place + 1, min(self._place + 1 + count, len(self._order))):
            if place not in self._ready:
                trials = self._ready[place] = self._trials_at(place)
                for trial in trials.values() if _can_come_early(self._order[place][0]) else ():
                    # Whatever goes wrong will do so again, in the sample's own turn.
                    with contextlib.suppress(Exception):
                        trial.plan()

    def _trials_at(self, place: int) -> dict[Target, Trial]:
        sample, targets = self._order[place]
        materialized = MaterializedSample(sample)
        return {target: Trial(materialized, target) for target in targets}


def _can_come_early(sample: Sample) -> bool:
    """Return whether a sample can be planned early.

    It can't if a user's code or file is involved, since a fixture may have to run first.
    """
    if not sample.op or sample.op.domain == USERS or sample.expect or sample.error:
        return False
    if sample.variation:
        return False
    if not all(isinstance(each.content, Fill) for each in sample.inputs if each):
        return False
    return max(sum(sample.sizes), sample.max_output_size) <= _SMALL
