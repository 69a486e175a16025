"""What is said of a run as a whole: its summary, and whether it passes."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from opconform.model.result import FAILING, JUDGED, STATUSES, Result
from opconform.results.causes import Cause, group_by_cause
from opconform.results.known import stale_entries
from opconform.results.report import Report
from opconform.wording import count, shorten

_REASONS_SHOWN = 3
CAUSES_SHOWN = 20


class Note(NamedTuple):
    text: str
    fails: bool


def closing_notes(report: Report) -> list[Note]:
    """Return the notes that only a whole run can give. A shard leaves them to `merge`."""
    if report.shard[1] > 1:
        return []
    notes = []
    statuses = {result.status for result in report.results} | set(report.fixture_checks or ())
    if statuses and statuses.isdisjoint(("passed", "failed")):
        notes.append(Note("No sample passed, so the run does not pass.", True))
    run = report.run or {}
    # Where only some samples ran, the others may be the ones that an entry is for.
    if report.complete and not run.get("narrowed"):
        notes += [
            Note(f"stale known failure: {name} no longer fails as it says", bool(run.get("strict")))
            for name in stale_entries(report.results)
        ]
    return notes


def all_notes(report: Report) -> list[Note]:
    """Return the closing notes, and those that pytest gives in its own words while it runs."""
    gaps = [] if report.complete else report.gaps or ["the run was cut short"]
    notes = [Note(f"incomplete: {gap}", True) for gap in gaps]
    notes += [Note(f"also failed: {name}", True) for name in report.other_failures]
    tests = report.run["selected"]["tests"]["count"] if report.run else 0
    if report.complete and report.shard[1] == 1 and not (report.results or tests):
        notes.append(Note("Nothing was selected, so the run does not pass.", True))
    return notes + closing_notes(report)


def passes(report: Report) -> bool:
    failing = any(result.status in FAILING for result in report.results)
    return not failing and not any(note.fails for note in all_notes(report))


def headline(report: Report) -> str:
    failing = sum(result.status in FAILING for result in report.results)
    judged = sum(result.status in JUDGED for result in report.results)
    if failing:
        cut_short = "" if report.complete else ", in an incomplete run"
        return f"{count(failing, 'sample')} failed{cut_short}"
    if not report.complete:
        return "the run is incomplete"
    if not passes(report):
        return "the run does not pass"
    return f"{count(judged, 'sample')} judged, and none failed"


def by_target(results: Sequence[Result]) -> dict[str, list[Result]]:
    targets = sorted({result.target for result in results})
    return {target: [each for each in results if each.target == target] for target in targets}


def ops_judged(results: Sequence[Result]) -> int:
    ops = {x.op for x in results if x.status in JUDGED and "+" not in x.op and not x.nodes}
    ops.update(op for x in results for _, op, status, *_ in x.nodes or () if status in JUDGED)
    return len(ops)


def _causes(heading: str, causes: Sequence[Cause]) -> Iterator[str]:
    def samples(some: Sequence[Cause]) -> str:
        return count(sum(len(cause.results) for cause in some), "sample")

    yield f"  {heading}: {samples(causes)}, of {count(len(causes), 'cause')}"
    for cause in causes[:CAUSES_SHOWN]:
        title = shorten(cause.title, 160)
        yield f"    {cause.ops}, {samples([cause])}: {title}, as in {cause.example.id}"
    if rest := causes[CAUSES_SHOWN:]:
        others = count(len(rest), "other cause")
        yield f"    and {samples(rest)} of {others}: the report has them all"


def summarize(results: Sequence[Result]) -> Iterator[str]:
    """Yield a few lines of summary for each target."""
    for target, own in by_target(results).items():
        statuses = Counter(result.status for result in own)
        counts = ", ".join(f"{statuses[name]} {name}" for name in STATUSES if statuses[name])
        yield f"{target}: {counts} ({count(ops_judged(own), 'op')} judged)"
        causes = group_by_cause(result for result in own if result.status in FAILING)
        for heading, group in itertools.groupby(causes, lambda cause: cause.heading):
            yield from _causes(heading, list(group))
        nearest = max(own, key=lambda result: result.tolerance_used or 0.0)
        if nearest.tolerance_used:
            yield f"  most tolerance used: {nearest.tolerance_used:.0%}, by {nearest.id}"
        if unsure := [result for result in own if result.status == "inconclusive"]:
            yield f"  {len(unsure)} inconclusive, such as {unsure[0].id}: {unsure[0].message}"
        reasons = Counter(result.message for result in own if result.status == "unsupported")
        for reason, times in reasons.most_common(_REASONS_SHOWN):
            first_line = reason.partition("\n")[0]
            yield f"  {times} unsupported: {shorten(first_line, 100)}"
        if len(reasons) > _REASONS_SHOWN:
            yield f"  and {count(len(reasons) - _REASONS_SHOWN, 'other reason')}: -rs lists them"
