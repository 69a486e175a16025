"""A report as one HTML file. Its script draws it from data, and sets users' text only as text."""

import json
from pathlib import Path
from typing import Any

from opconform.model.result import Result
from opconform.results.baseline import CHANGES, Change, Comparison
from opconform.results.causes import group_by_cause
from opconform.results.files import Kind, start_of
from opconform.results.report import Report
from opconform.results.summary import all_notes, headline, passes

_HERE = Path(__file__).parent
_SCRIPTS = (
    "parts.js",
    "commands.js",
    "evidence.js",
    "nodes.js",
    "scoreboard.js",
    "sections.js",
    "filters.js",
    "page.js",
)
HTML_REPORT = Kind("an HTML report", lambda x: b"<title>opconform report</title>" in start_of(x))


def as_html(report: Report, comparison: Comparison | None = None) -> str:
    """Return the page's text. With a `comparison`, it shows what has changed since a baseline."""
    data = json.dumps(_data(report, comparison), separators=(",", ":"), allow_nan=False)
    parts = {
        "style": (_HERE / "page.css").read_text("utf-8"),
        "script": "\n".join((_HERE / name).read_text("utf-8") for name in _SCRIPTS),
        "data": data.replace("<", "\\u003c"),  # or it could end the element that holds it
    }
    return (_HERE / "page.html").read_text("utf-8").format_map(parts)


def _data(report: Report, comparison: Comparison | None) -> dict[str, Any]:
    changed = comparison.changes if comparison else []
    causes = group_by_cause(report.results)
    cause_of = {id(result): index for index, x in enumerate(causes) for result in x.results}
    examples = {id(cause.example) for cause in causes}
    change_of = {id(change.now): change for change in changed}
    gone = [change for change in changed if not change.now]
    words: dict[str | None, int] = {}

    def row(result: Result, change: Change | None) -> list[Any]:
        """Return a row for page.js. Words that repeat are given by their place in a table."""
        if change and not change.now:
            about = result.id, result.case, result.op, result.opset, result.dtype, result.target
            result = Result(*about, "absent")
        repeated = result.op, result.dtype, result.target, result.status, result.message
        extras = {
            "kind": result.kind,
            "vacuous": result.vacuous,
            "picture": result.picture,
            "reproducer": result.reproducer,
            "nodes": result.nodes,
            "isExample": id(result) in examples,
            "change": change and [change.what, change.statuses],
        }
        return [
            result.id,
            *(words.setdefault(word, len(words)) for word in repeated),
            result.tolerance_used and round(result.tolerance_used, 4),
            cause_of.get(id(result)),
            *filter(None, [{key: x for key, x in extras.items() if x}]),
        ]

    rows = [row(result, change_of.get(id(result))) for result in report.results]
    rows += [row(change.latest, change) for change in gone]
    return {
        "headline": headline(report),
        "passes": passes(report),
        "seed": str(report.seed),
        "shard": report.shard,
        "targets": (report.run or {}).get("targets", []),
        "platforms": report.platforms,
        "notes": all_notes(report),
        "baseline": comparison and comparison.baseline,
        "changeKinds": CHANGES,
        "causes": [cause.title for cause in causes],
        "words": list(words),
        "rows": rows,
    }
