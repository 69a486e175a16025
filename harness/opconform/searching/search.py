"""`Search`: runs variations on one target, and sorts what goes wrong by cause."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from opconform.casefile.read.sample_builder import Settings
from opconform.model.result import FAILING, JUDGED, Result
from opconform.model.sample import DEFAULT_KINDS, Sample
from opconform.results.causes import cause_key, problem_of
from opconform.runner import NO_VARIATION, LoadedTarget, Runner
from opconform.searching.precedents import Precedents
from opconform.searching.rotation import Seat, rotation
from opconform.searching.symptoms import symptoms_of
from opconform.trial.materialized import MaterializedSample

Group = Literal["new", "lookalike", "refused", "known", "error"]
_NOT_FOR_RUNTIMES = ("layouts", "repeats", "aliasing", "far")
_LONG_ENOUGH = 32  # variations in a turn; if none of so many exists, there are no more


@dataclass
class Finding:
    """The failures of one cause, with the one whose input is the smallest."""

    group: Group
    result: Result
    materialized: MaterializedSample
    symptoms: frozenset[str] = frozenset()
    reason: str = ""  # that of the known failure which it is, or looks like
    count: int = 0


class Search:
    """`kinds` stands in for each case's `vary`."""

    def __init__(
        self,
        runner: Runner,
        loaded: LoadedTarget,
        examples: Sequence[Sample],
        precedents: Precedents,
        settings: Settings,
        kinds: tuple[str, ...] = (),
    ) -> None:
        self._runner, self._loaded, self._settings = runner, loaded, settings
        self._examples, self._kinds = examples, kinds
        self._precedents = precedents
        self.findings: dict[object, Finding] = {}
        self.statuses: Counter[str] = Counter()
        self.examples_tried = self.variations_judged = 0

    def run(self, seconds: float) -> Iterator[Finding | None]:
        """Search until time or variations run out. After each sample, yield its cause if new."""
        deadline = time.monotonic() + seconds
        for seat in rotation(self._examples, self._settings.seed):
            for result, materialized in self._turn(seat):
                yield self._note(result, materialized)
                if time.monotonic() > deadline:
                    return

    def _turn(self, seat: Seat) -> Iterator[tuple[Result, MaterializedSample]]:
        example = seat.example
        if not seat.drawn:
            self.examples_tried += 1
            result, materialized = self._runner.run(example, self._loaded)
            yield result, materialized
            # Its variations would only say the same again, and a crash or a hang is slow.
            if result.status in (*FAILING, "unsupported") or result.kind in ("crash", "timeout"):
                seat.is_retired = True
                return
        kinds = self._kinds or example.case.vary or DEFAULT_KINDS
        if self._loaded.target.runtime and not (example.op and example.graph):
            kinds = tuple(kind for kind in kinds if kind not in _NOT_FOR_RUNTIMES)
        numbers, exists = seat.numbers(), False
        for number in numbers:
            sample = example.varied(number, kinds, self._settings.max_bytes)
            result, materialized = self._runner.run(sample, self._loaded)
            exists |= result.message != NO_VARIATION
            self.variations_judged += result.status in JUDGED
            yield result, materialized
        seat.is_retired = not exists and len(numbers) >= _LONG_ENOUGH

    def _note(self, result: Result, materialized: MaterializedSample) -> Finding | None:
        finding = self._finding(result, materialized)
        if result.message != NO_VARIATION:
            self.statuses[finding.group if finding else result.status] += 1
        if not finding:
            return None
        cause = () if finding.group == "known" else cause_key(result)
        key = finding.group, finding.reason, finding.symptoms, cause
        first = self.findings.setdefault(key, finding)
        first.count += 1
        if sum(materialized.sample.sizes) < sum(first.materialized.sample.sizes):
            first.result, first.materialized = result, materialized
        return finding if first is finding else None

    def _finding(self, result: Result, materialized: MaterializedSample) -> Finding | None:
        if result.status == "error":
            return Finding("error", result, materialized)
        if result.status == "known":
            return Finding("known", result, materialized, reason=problem_of(result))
        is_refusal = result.status == "differs" and result.kind == "exception"
        # A target may well refuse an input that the specification does not clearly allow.
        if not (result.status == "failed" or (is_refusal and not materialized.ambiguity)):
            return None
        if entry := self._precedents.excuse(result, materialized):
            return Finding("known", result, materialized, reason=entry.reason)
        if is_refusal:
            return Finding("refused", result, materialized)
        if result.kind not in ("value", "shape"):
            return Finding("new", result, materialized)
        symptoms = symptoms_of(materialized, self._loaded.executor)
        if entry := self._precedents.lookalike(result, materialized.sample, symptoms):
            return Finding("lookalike", result, materialized, reason=entry.reason)
        return Finding("new", result, materialized, symptoms)
