"""Hands out each sample's arrays, having made the next few ahead of time if they are small.

Small samples are quicker to prepare in a row, while the code for that is in the processor's
caches, and cost nothing if a worker is busy meanwhile.
"""

import contextlib
import math
from collections.abc import Sequence

from opconform.casefile.sample import Sample, shapes_of
from opconform.run.expectation import Prepared
from opconform.tensors.fills import Fill
from opconform_reference.op import USERS

_SMALL = 2**13  # elements
_BATCH = 32


class Lookahead:
    def __init__(self) -> None:
        self._order: Sequence[Sample] = ()
        self._places: dict[int, int] = {}  # by the sample's identity
        self._ready: dict[int, Prepared] = {}  # by place
        self._place = -1

    def expect(self, samples: Sequence[Sample]) -> None:
        """The samples, in the order in which they are likely to be asked for."""
        self._order = list({id(sample): sample for sample in samples}.values())
        self._places = {id(sample): place for place, sample in enumerate(self._order)}

    def get(self, sample: Sample, in_batches: bool) -> Prepared:
        """The same until another is asked for, so that several targets share it."""
        place = self._places.get(id(sample))
        if place is None:
            return Prepared(sample)
        if place != self._place:
            self._ready.pop(self._place, None)
            self._place = place
        if place not in self._ready:
            self._ready = {place: Prepared(sample)}
            if in_batches:
                self.prepare(_BATCH)
        return self._ready[place]

    def prepare(self, count: int = 1) -> None:
        for place in range(self._place + 1, min(self._place + 1 + count, len(self._order))):
            if place not in self._ready:
                prepared = self._ready[place] = Prepared(self._order[place])
                # Whatever goes wrong will do so again, in the sample's own turn.
                with contextlib.suppress(Exception):
                    if _can_come_early(prepared.sample):
                        prepared.is_vacuous()  # which needs all the rest


def _can_come_early(sample: Sample) -> bool:
    """Not if a user's code or file is involved: a fixture may have to run first."""
    op, shapes = sample.op, shapes_of(sample.inputs)
    if not op or op.domain == USERS or sample.expect or sample.error:
        return False
    if not all(isinstance(each.content, Fill) for each in sample.inputs if each):
        return False
    size = sum(math.prod(shape) for shape in shapes if shape is not None)
    return max(size, op.growth(shapes, sample.attrs) if op.growth else 0) <= _SMALL
