"""Looks for a smaller sample that is valid, and that fails in the same way."""

import hashlib
import time
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from opconform.execute.in_process import Executor
from opconform.model.sample import WrittenTensor
from opconform.reproduce.failure import Failure, failure_of
from opconform.reproduce.simpler_graphs import smaller_graphs
from opconform.reproduce.simpler_inputs import (
    fewer_settings,
    plainer_calls,
    plainer_values,
    smaller_sequences,
    smaller_shapes,
)
from opconform.reproduce.structure import structure_of
from opconform.trial.materialized import MaterializedSample
from opconform.trial.specimen import Specimen
from opconform.varying.in_case_files import expect_without_values
from opconform.varying.judging import CLEAR_MARGIN
from opconform_reference.core.outputs import tensors_of

MOST_ATTEMPTS = 1000
MOST_SECONDS = 30.0

Progress = Callable[[Specimen, int], None]
Move = Callable[[Specimen], Iterator[Specimen]]


def shrink(start: Specimen, failure: Failure, executor: Executor, progress: Progress) -> Specimen:
    """Return the smallest input found that fails in the same way.

    After each attempt, `progress` is called with the smallest so far and the number of attempts.
    """
    free = _without_written_values(start)
    # A failure of a random output has no worst element, and shows less surely in fewer draws.
    if free is None or (failure.way.kind == "value" and not failure.mismatch.tensor):
        return start
    search = _Search(free, failure, executor, progress)
    if not search.fails_alike(free):
        return start
    moves: Sequence[Move] = (
        smaller_graphs,
        plainer_calls,
        fewer_settings,
        smaller_sequences,
        smaller_shapes,
    )
    plainer: Move = plainer_values
    if structure := structure_of(free):
        moves, plainer = (plainer_calls, structure.smaller_shapes), structure.plainer_values
    while any([search.exhaust(move) for move in moves]) or search.exhaust(plainer):  # noqa: C419
        pass
    return search.best


def _without_written_values(specimen: Specimen) -> Specimen | None:
    """Return the specimen without `expect`, or None if the reference can't take its place."""
    sample = specimen.sample
    tensors = [each for each in sample.expect if isinstance(each, WrittenTensor)]
    limits = [sample.tolerance, *(each.tolerance for each in tensors if each.tolerance)]
    # A share of the elements that may be wrong means something else in a smaller tensor.
    by_share = any(x.mismatch or any(y.mismatch for _, y in x.by_dtype) for x in limits)
    expect = expect_without_values(sample)
    return None if sample.error or by_share or expect is None else specimen.changed(expect=expect)


def _fits_its_layouts(specimen: Specimen) -> bool:
    """A broadcast tensor has room for one row, so a kernel would not see any other."""
    rows = (x for spec, x in specimen.given if spec.layout == "broadcast" and x.ndim)
    return all(row.tobytes() == x[0].tobytes() for x in rows for row in x)


def _corners(materialized: MaterializedSample) -> set[str] | None:
    """Return what is special about the true result; None if the input is invalid."""
    try:
        tensors = [
            each for output in materialized.reference_outputs() for each in tensors_of(output)
        ]
    except Exception:
        return None
    found = {
        "nan": any(np.isnan(each.value).any() for each in tensors if each.dtype.is_float),
        "infinity": any(np.isinf(each.value).any() for each in tensors if each.dtype.is_float),
        "empty": any(not each.value.size for each in tensors),
        "open": any(each.advisory is not None for each in tensors),
    }
    return {name for name, present in found.items() if present}


class _Search:
    def __init__(
        self, start: Specimen, failure: Failure, executor: Executor, progress: Progress
    ) -> None:
        self.best, self.executor, self.progress = start, executor, progress
        self.way, self.margin = failure.way, min(failure.margin, CLEAR_MARGIN)
        self.corners = _corners(start.materialized()) or set()
        self.deadline = time.monotonic() + MOST_SECONDS
        self.tried = {_fingerprint(start)}

    def exhaust(self, move: Move) -> bool:
        """Take such steps while there are any, and return whether there was one."""
        start = self.best
        while found := next(filter(self.fails_alike, self._untried(move)), None):
            self.best = found
        return self.best is not start

    def _untried(self, move: Move) -> Iterator[Specimen]:
        for candidate in move(self.best):
            if len(self.tried) > MOST_ATTEMPTS or time.monotonic() > self.deadline:
                return
            if (fingerprint := _fingerprint(candidate)) not in self.tried:
                self.tried.add(fingerprint)
                self.progress(self.best, len(self.tried) - 1)
                yield candidate

    def fails_alike(self, candidate: Specimen) -> bool:
        materialized = candidate.materialized()
        # A corner that the first sample did not reach may hold another fault, or none at all.
        corners = _corners(materialized)
        if corners is None or not (corners <= self.corners and _fits_its_layouts(candidate)):
            return False
        failure = failure_of(materialized, self.executor)
        return bool(failure and failure.way == self.way and failure.margin >= self.margin)


def _fingerprint(specimen: Specimen) -> bytes:
    sample = specimen.sample
    specs = [spec and (spec.name, spec.shape, spec.layout) for spec in sample.inputs]
    about = specs, sample.attrs, sorted(sample.written_attrs), sample.graph, sample.calling
    digest = hashlib.sha256(repr(about).encode())
    for _, array in specimen.given:
        digest.update(array.tobytes())
    return digest.digest()
