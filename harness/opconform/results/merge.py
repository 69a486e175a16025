"""Joins the reports of shards, if they prove to be one whole run."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from opconform.results.census import census_of_results, total
from opconform.results.report import Report, ReportError, platforms_of, read_report
from opconform.wording import count

_MISSING_NAMED = 20


class MergeError(Exception):
    """Every reason to refuse, one a line."""


class _Part(NamedTuple):
    path: Path
    report: Report

    def __str__(self) -> str:
        return "shard {} of {} ({})".format(*self.report.shard, self.path)


def merge(paths: Sequence[Path]) -> Report:
    parts, problems, damaged = [], [], []
    for path in paths:
        try:
            parts.append(_Part(path, read_report(path)))
        except ReportError as error:
            damaged.append(error.shard)
            whose = "shard {} of {}: ".format(*error.shard) if error.shard else ""
            problems.append(f"{whose}{error}")
        except OSError as error:
            problems.append(f"can't read {path}: {error.strerror}")
    parts.sort(key=lambda part: part.report.shard)
    if parts:
        problems += [*_miscounted(parts, damaged), *_incomplete(parts), *_of_other_runs(parts)]
    if problems := problems or list(_unproven(parts)):
        raise MergeError("\n".join(problems))
    reports = [part.report for part in parts]
    run = reports[0].run
    checks = sum((Counter(report.fixture_checks) for report in reports), Counter[str]())
    return Report(
        reports[0].seed,
        (1, 1),
        complete=True,
        results=[result for report in reports for result in report.results],
        other_failures=sorted({name for report in reports for name in report.other_failures}),
        run=run,
        assigned=run and run["selected"],
        platforms=platforms_of(reports),
        fixture_checks=dict(sorted(checks.items())) or None,
    )


def _miscounted(parts: list[_Part], damaged: list[tuple[int, int] | None]) -> Iterator[str]:
    [(shards, _)] = Counter(part.report.shard[1] for part in parts).most_common(1)
    found: dict[int, _Part] = {}
    for part in parts:
        index, own = part.report.shard
        if own != shards:
            yield f"{part} is of another run: the others are of {count(shards, 'shard')}"
        elif (first := found.setdefault(index, part)) is not part:
            yield f"shard {index} of {shards} is repeated: {first.path} and {part.path}"
    missing = (x for x in range(1, shards + 1) if x not in found and (x, shards) not in damaged)
    for index in itertools.islice(missing, _MISSING_NAMED):
        yield f"shard {index} of {shards} is missing"
    if next(missing, None):
        yield "and more are missing"


def _incomplete(parts: list[_Part]) -> Iterator[str]:
    for part in parts:
        report = part.report
        if not report.complete:
            yield f"{part} is incomplete: {'; '.join(report.gaps[:5]) or 'it was cut short'}"
        elif report.assigned and report.assigned["samples"] != census_of_results(report.results):
            given = count(report.assigned["samples"]["count"], "sample")
            held = count(len(report.results), "result")
            yield f"{part} is incomplete or altered: its {held} are not those of its {given}"


def _of_run(key: str) -> Callable[[Report], Any]:
    return lambda report: report.run and report.run[key]


def _targets(report: Report) -> str | None:
    named = (f"{name} {version or ''}".strip() for name, version in report.versions.items())
    return ", ".join(sorted(named)) if report.run else None


def _selection(report: Report) -> str | None:
    if not report.run:
        return None
    samples, tests = (report.run["selected"][key] for key in ("samples", "tests"))
    digest = total([samples, tests])["digest"][:8]
    return f"{count(samples['count'], 'sample')} and {count(tests['count'], 'test')} ({digest})"


# In the order of cause and effect: another target selects other cases, and so on.
_TRAITS: dict[str, Callable[[Report], Any]] = {
    "seed": lambda report: report.seed,
    "opconform version": _of_run("opconform"),
    "target": _targets,
    "target's code": lambda x: x.run and " ".join(sorted(t["digest"] for t in x.run["targets"])),
    "digest of the cases": _of_run("cases"),
    "selection": _selection,
    "digest of the known failures": _of_run("known"),
    "strict option": _of_run("strict"),
}


def differences(report: Report, other: Report) -> list[str]:
    """Describe each sign that two reports are not of the same run."""
    pairs = {name: (read(report), read(other)) for name, read in _TRAITS.items()}
    return [
        f"its {name} is {own}, not {usual}" for name, (own, usual) in pairs.items() if own != usual
    ]


def _of_other_runs(parts: list[_Part]) -> Iterator[str]:
    finished = [part for part in parts if part.report.complete]
    keys = [tuple(read(part.report) for read in _TRAITS.values()) for part in finished]
    for usual_key, _ in Counter(keys).most_common(1):
        usual = finished[keys.index(usual_key)]
        for part in finished:
            if found := differences(part.report, usual.report):
                yield f"{part} is of another run than {usual}: {'; '.join(found)}"


def _unproven(parts: list[_Part]) -> Iterator[str]:
    """Describe any sign that whole shards of one selection did not divide it in the same way."""
    owners: dict[tuple[str, str], _Part] = {}
    for part in parts:
        for result in part.report.results:
            if (owner := owners.setdefault((result.id, result.target), part)) is not part:
                yield f"{result.id} is repeated: it is in {owner} and in {part}"
                break
    if run := parts[0].report.run:
        for key in ("samples", "tests"):
            ran = total(part.report.assigned[key] for part in parts if part.report.assigned)
            if ran != run["selected"][key]:
                selected = run["selected"][key]["count"]
                yield f"the shards' {ran['count']} {key} are not the {selected} that were selected"
