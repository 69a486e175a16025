"""Relates a failure to the known failures of its op, whose entries name other samples.

A variation may well reach a known fault from a sample that no entry names. But most entries say
only that some samples have wrong values, and taking that for any wrong value of the op would hide
every new fault there. So an entry excuses another sample only if it states a test of its cause.
"""

import functools
from collections.abc import Sequence

from opconform import bundled
from opconform.casefile.read.sample_builder import Settings
from opconform.model.result import Result
from opconform.model.sample import Sample
from opconform.results.known import Entry
from opconform.runner import LoadedTarget, Runner
from opconform.searching.symptoms import symptoms_of
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform.trial.verdict import is_right_at

_MOST_WITNESSES = 6  # of an entry's own samples, that are run to see how it fails


class Precedents:
    def __init__(
        self, runner: Runner, loaded: LoadedTarget, samples: Sequence[Sample], settings: Settings
    ) -> None:
        self._runner, self._loaded, self._settings = runner, loaded, settings
        self._samples = samples
        self._bundled = functools.cache(self._load_bundled)
        self._named = functools.cache(self._samples_by_entry)
        self._symptoms: dict[str, frozenset[str]] = {}

    def excuse(self, result: Result, materialized: MaterializedSample) -> Entry | None:
        """Return an entry whose `raises`, `accumulate` or `compute` accounts for the failure."""
        loaded = self._loaded
        trial = Trial(materialized, loaded.target)
        right_at = functools.partial(is_right_at, trial, loaded.executor)
        for entry, samples in self._named(materialized.sample.holds):
            by_words = result.kind == "exception" and entry.raises
            by_precision = result.kind == "value" and any(entry.precision)
            if by_words or (by_precision and any(x.dtype == result.dtype for x in samples)):
                if not entry.limit_exceeded(result, right_at):
                    return entry
        return None

    def lookalike(self, result: Result, sample: Sample, symptoms: frozenset[str]) -> Entry | None:
        """Return an entry whose own samples fail with these symptoms too. That is no proof."""
        for entry, samples in self._named(sample.holds) if symptoms else ():
            if result.kind in entry.kinds:
                alike = sorted(samples, key=lambda x: x.dtype != result.dtype)[:_MOST_WITNESSES]
                if symptoms <= frozenset().union(*map(self._symptoms_of, alike)):
                    return entry
        return None

    def _symptoms_of(self, witness: Sample) -> frozenset[str]:
        if witness.id not in self._symptoms:
            result, materialized = self._runner.run(witness, self._loaded)
            found = result.status == "known" and symptoms_of(materialized, self._loaded.executor)
            self._symptoms[witness.id] = found or frozenset()
        return self._symptoms[witness.id]

    def _samples_by_entry(self, ops: frozenset[str]) -> list[tuple[Entry, list[Sample]]]:
        """Return each entry with the samples that it names, of those that hold no other op."""
        if not self._loaded.known:
            return []
        every = [*self._samples, *(x for op in sorted(ops) for x in self._bundled(op))]
        samples = {x.id: x for x in every if x.holds <= ops and not x.error}.values()
        pairs = ((x, [y for y in samples if x.covers(y.id)]) for x in self._loaded.known)
        return [(entry, named) for entry, named in pairs if named]

    def _load_bundled(self, op: str) -> list[Sample]:
        files = bundled.bundled_files([op], graphs=False)
        return [x for path in files for x in bundled.load_bundled(path, self._settings, "full")]
