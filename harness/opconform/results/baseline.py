"""What has changed since an earlier report."""

from collections.abc import Sequence
from typing import NamedTuple

from opconform.model.result import FAILING, JUDGED, Result
from opconform.results.report import Report

CHANGES = ("newly failing", "fixed", "newly excused", "no longer judged")
_EXCUSED = ("known", "differs")


class Change(NamedTuple):
    what: str  # one of CHANGES
    before: Result | None
    now: Result | None

    @property
    def latest(self) -> Result:
        latest = self.now or self.before
        assert latest
        return latest

    @property
    def statuses(self) -> str:
        return " to ".join(each.status if each else "absent" for each in (self.before, self.now))


class Comparison(NamedTuple):
    """What has changed since a baseline, and the words that name that baseline to a reader."""

    baseline: str
    changes: list[Change]


def compare(report: Report, baseline: Report, file_name: str) -> Comparison:
    """Compare a report with a baseline, which is named by its file, its targets and its seed."""
    versions = baseline.versions
    names = sorted({result.target for result in baseline.results})
    targets = [f"{name} {versions.get(name) or ''}".strip() for name in names]
    about = ", ".join([*targets, f"seed {baseline.seed}"])
    return Comparison(f"{file_name} ({about})", changes(baseline.results, report.results))


def changes(baseline: Sequence[Result], results: Sequence[Result]) -> list[Change]:
    """Return what has changed since a baseline.

    Two reports of one target each are compared even if the target's name has changed.
    """
    by_name = any(len({each.target for each in side}) > 1 for side in (baseline, results))
    old, new = (
        {(x.id, x.target if by_name else ""): x for x in side} for side in (baseline, results)
    )
    pairs = ((old.get(key), new.get(key)) for key in sorted(old.keys() | new.keys()))
    return [Change(what, before, now) for before, now in pairs if (what := _change(before, now))]


def _change(before: Result | None, now: Result | None) -> str | None:
    was, status = (each.status if each else None for each in (before, now))
    if status in FAILING:
        return None if was in FAILING else "newly failing"
    if status == "passed":
        return "fixed" if was in (*FAILING, *_EXCUSED) else None
    if status in _EXCUSED:
        return None if was in _EXCUSED else "newly excused"
    return "no longer judged" if was in (*JUDGED, *FAILING) else None
