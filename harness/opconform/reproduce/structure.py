"""Shrinks a sample of a user's op whose inputs have a structure, such as a table of pages.

Its reference may take inputs that the kernel's contract forbids, such as a repeated slot. So the
sizes are cut as variations cut them, and only floats that are free get plainer values.
"""

from collections.abc import Iterator

import numpy as np

from opconform.reproduce.simpler_inputs import plainer_values, shorter_lengths
from opconform.trial.specimen import Specimen
from opconform.varying.dimensions import free_dimensions, resized
from opconform.varying.subject import Subject
from opconform_reference.core import dtypes
from opconform_reference.core.op import USERS


class Structure:
    def __init__(self, subject: Subject) -> None:
        self._subject = subject
        self._dimensions = free_dimensions(subject, subject.example) if subject.outcome else []

    def smaller_shapes(self, specimen: Specimen) -> Iterator[Specimen]:
        for dimension in sorted(self._dimensions, key=lambda each: -each.size_in(specimen)):
            for smaller in shorter_lengths(dimension.size_in(specimen)):
                for from_end in (False, True):
                    cut = resized(self._subject, specimen, {dimension: smaller}, from_end)
                    if cut and self._subject.valid_outcome(cut):
                        yield cut

    def plainer_values(self, specimen: Specimen) -> Iterator[Specimen]:
        for plainer in plainer_values(specimen):
            if all(self._allows(n, specimen, plainer) for n in range(len(specimen.arrays))):
                yield plainer

    def _allows(self, position: int, before: Specimen, after: Specimen) -> bool:
        old, new = before.arrays[position], after.arrays[position]
        if old is None or new is None or old.tobytes() == new.tobytes():
            return True
        domain = self._subject.domains.get(position)
        if not domain or domain.normalized or position in self._subject.kept:
            return False
        values = dtypes.widen(new)
        return np.array_equal(domain.holding(values), values)


def structure_of(specimen: Specimen) -> Structure | None:
    """Return None if any input that the reference takes is as good as another."""
    sample = specimen.sample
    if not sample.op or sample.op.domain != USERS or sample.graph:
        return None
    subject = Subject(specimen)
    for position, (spec, array) in enumerate(zip(sample.inputs, specimen.arrays, strict=True)):
        if spec and array is not None:
            domain = subject.domains.get(position)
            # Infinities and NaN alone make no table.
            is_table = position in subject.kept and np.isfinite(dtypes.widen(array)).all()
            if spec.keep or is_table or not domain or domain.normalized:
                return Structure(subject)
    return None
