"""Drafts known-failure entries for a report's failures: few globs, and none over another sample."""

import bisect
import fnmatch
import glob
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from packaging.version import InvalidVersion, Version

from opconform.casefile.expand.naming import safe
from opconform.model.result import JUDGED, Result
from opconform.results.causes import Cause, group_by_cause, problem_of
from opconform.results.report import Report
from opconform.results.summary import by_target
from opconform.wording import count

_LONGEST_QUOTE = 100


def draft_entries(report: Report) -> list[dict[str, Any]]:
    entries = []
    for target, own in by_target(report.results).items():
        judged = sorted(result.id for result in own if result.status in JUDGED)
        for cause in group_by_cause(x for x in own if x.status == "failed" and x.kind):
            entry = {
                "match": _cover(cause.results, judged),
                "kind": cause.example.kind,
                "reason": _reason(cause),
                "max_error": _max_error(cause.results),
                "raises": _common_words(cause) if cause.example.kind == "exception" else None,
                "when": {"target": glob.escape(target), **_version(report.versions.get(target))},
            }
            entries.append({key: value for key, value in entry.items() if value is not None})
    return entries


def _cover(failed: Sequence[Result], judged: Sequence[str]) -> list[str]:
    """Return globs that match all the failed ids and no other judged one, the widest first."""
    ours = {result.id for result in failed}
    left, chosen = set(ours), []
    candidates = Counter(each for result in failed for each in _globs(result))
    for (start, rest), times in candidates.most_common():
        if times < 2 or not left:
            break
        pattern = glob.escape(start) + rest
        matches = re.compile(fnmatch.translate(pattern)).match
        first, last = (bisect.bisect_left(judged, start + end) for end in ("", "\U0010ffff"))
        near = judged[first:last]
        if all(name in ours for name in near if matches(name)):
            if len(covered := {name for name in near if name in left and matches(name)}) > 1:
                chosen.append(pattern)
                left -= covered
    return sorted(chosen) + sorted(map(glob.escape, left))


def _globs(result: Result) -> Iterator[tuple[str, str]]:
    """Yield globs that match a result by file, by case or by one part, each as prefix and rest."""
    folder, slash, name = result.id.rpartition("/")
    starts = {folder + slash: name}
    if name.startswith(case := f"{safe(result.case)}-"):
        starts[folder + slash + case] = name.removeprefix(case)
    for start, rest in starts.items():
        yield start, "*"
        parts = [glob.escape(part) for part in rest.split("-")]
        for index, part in sorted(enumerate(parts), key=lambda each: each[1] != result.dtype):
            yield start, ("*-" if index else "") + part + ("-*" if index < len(parts) - 1 else "")


def _reason(cause: Cause) -> str:
    samples = count(len(cause.results), "sample")
    return f"NOT YET EXAMINED. {cause.ops}, {samples}: {cause.title}, as in {cause.example.id}"


def _max_error(results: Sequence[Result]) -> float | None:
    """Return twice the largest error, so that another seed or machine stays within it."""
    errors = [result.max_error for result in results]
    if None in errors or not 0 < (largest := max(each or 0.0 for each in errors)) < 1e300:
        return None
    return float(f"{2 * largest:.2g}")


def _common_words(cause: Cause) -> str | None:
    """Return the longest run of words, free of numbers, that all its messages have."""
    runs = (run.strip(" :,.") for run in re.split(r"[\d\[\]{}]", problem_of(cause.example)))
    common = (run for run in runs if all(run in each.message for each in cause.results))
    return max(common, key=len, default="")[-_LONGEST_QUOTE:].strip() or None


def _version(version: str | None) -> dict[str, str]:
    try:
        return {"version": f"=={Version(version or '').public}"}
    except InvalidVersion:
        return {}
