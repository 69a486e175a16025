"""A report as Markdown, short enough for a CI job's summary."""

import html
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from opconform.model.result import FAILING, STATUSES, Result
from opconform.results.baseline import CHANGES, Comparison
from opconform.results.causes import Cause, group_by_cause
from opconform.results.files import Kind, start_of
from opconform.results.report import Report
from opconform.results.summary import CAUSES_SHOWN, all_notes, by_target, headline, ops_judged
from opconform.wording import count, shorten

_ROWS_SHOWN = 30
# An underscore inside a word is plain; a scheme's colon and the dot of www would start a link.
_SPECIAL = re.compile(r"[\\`*\[\]|~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.")
_OPENING = re.compile(rb"## opconform: .*\s+Seed -?\d")
MARKDOWN_REPORT = Kind("a Markdown report", lambda path: bool(_OPENING.match(start_of(path))))


def as_markdown(report: Report, comparison: Comparison | None = None) -> str:
    index, shards = report.shard
    blocks = [
        f"## opconform: {headline(report)}",
        f"Seed {report.seed}" + (f", shard {index} of {shards}." if shards > 1 else "."),
        _table(["Target", *STATUSES, "ops judged", "most tolerance used"], _totals(report)),
        _table(["Notes"], ([note.text] for note in all_notes(report))),
        *(_changes(comparison) if comparison else ()),
        *_causes(group_by_cause(report.results)),
    ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _totals(report: Report) -> Iterator[list[str]]:
    for target, own in by_target(report.results).items():
        statuses = Counter(result.status for result in own)
        used = max(result.tolerance_used or 0.0 for result in own)
        name = f"{target} {report.versions.get(target) or ''}"
        yield [name, *(f"{statuses[x]:,}" for x in STATUSES), str(ops_judged(own)), f"{used:.0%}"]


def _changes(comparison: Comparison) -> Iterator[str]:
    yield "### Since the baseline"
    yield f"The baseline is {_text(comparison.baseline)}."
    if not comparison.changes:
        yield "Nothing has changed."
    for what in CHANGES:
        if own := [change for change in comparison.changes if change.what == what]:
            yield f"#### {what.capitalize()}: {len(own):,}"
            rows = ([x.latest.id, x.latest.target, x.statuses] for x in own)
            yield _table(["Sample", "Target", "From, to"], rows)


def _causes(causes: list[Cause]) -> Iterator[str]:
    failing = [cause for cause in causes if cause.example.status in FAILING]
    if failing:
        yield "### Failures, by cause"
    for cause in failing[:CAUSES_SHOWN]:
        yield f"#### {_text(str(cause))}"
        yield _example(cause.example)
    if rest := failing[CAUSES_SHOWN:]:
        yield "#### Other causes"
        yield _cause_table(rest)
    if excused := causes[len(failing) :]:
        yield "### Known failures and advisory differences"
        yield _cause_table(excused)


def _example(result: Result) -> str:
    text = shorten(f"{result.id}\n{result.message}", 2000)
    return f"<pre>{html.escape(text, quote=False)}</pre>"


def _cause_table(causes: list[Cause]) -> str:
    rows = (
        [x.example.target, x.ops, x.example.status, f"{len(x.results):,}", x.title] for x in causes
    )
    return _table(["Target", "Ops", "Status", "Samples", "Cause"], rows)


def _table(heads: list[str], rows: Iterable[list[str]]) -> str:
    listed = list(rows)
    shown = [[_text(cell) for cell in row] for row in listed[:_ROWS_SHOWN]]
    lines = [f"| {' | '.join(row)} |" for row in [heads, ["---"] * len(heads), *shown]]
    if len(listed) > len(shown):
        lines.append(f"\nAnd {count(len(listed) - len(shown), 'other')}: the HTML report has all.")
    return "\n".join(lines) if listed else ""


def _text(text: str) -> str:
    """Return text on one line, with nothing in it that Markdown or HTML would act on."""
    line = shorten(" ".join(text.split()), 400)
    return html.escape(_SPECIAL.sub(r"\\\g<0>", line), quote=False)
