"""The JSON report of a run. report.schema.json describes each key."""

import json
import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from opconform.model.result import Result
from opconform.results.files import Kind, start_of, write_file
from opconform.wording import shorten

FORMAT = 1
SCHEMA = Path(__file__).with_name("report.schema.json")
_RARE_KEYS = ("picture", "reproducer", "nodes")


@dataclass(frozen=True)
class Report:
    seed: int
    shard: tuple[int, int]
    complete: bool
    results: list[Result] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)
    other_failures: list[str] = field(default_factory=list)
    run: dict[str, Any] | None = None
    assigned: dict[str, Any] | None = None
    platforms: list[dict[str, str]] = field(default_factory=list)
    fixture_checks: dict[str, int] | None = None

    @property
    def versions(self) -> dict[str, str | None]:
        """The versions of the report's targets, by name."""
        return {each["name"]: each["version"] for each in (self.run or {}).get("targets", ())}


def platforms_of(reports: Iterable[Report]) -> list[dict[str, str]]:
    distinct = {str(sorted(each.items())): each for x in reports for each in x.platforms}
    return [distinct[key] for key in sorted(distinct)]


class ReportError(Exception):
    """Why a file can't be read as a report. `shard` is its own, if that much can be read."""

    def __init__(self, message: str, shard: tuple[int, int] | None = None) -> None:
        super().__init__(message)
        self.shard = shard


def write_report(path: Path, report: Report) -> None:
    """Write a report with one result a line, in order, so that two can be compared as text.

    Raises `FileExistsError` if the path holds something other than a report.
    """
    head = {key: x for key, x in vars(report).items() if key != "results" and x is not None}
    encode = json.JSONEncoder(allow_nan=False).encode
    ordered = sorted(report.results, key=lambda result: (result.id, result.target))
    lines = ",\n".join(encode(_as_mapping(result)) for result in ordered)
    opening = encode({"format": FORMAT, **head}).removesuffix("}")
    write_file(path, f'{opening}, "results": [\n{lines}\n]}}\n', JSON_REPORT)


def _is_a_report(path: Path) -> bool:
    """Return whether a file is a report. One that was cut short is known by how it opens."""
    start = start_of(path)
    if re.match(rb'\{"format": \d+, "seed": -?\d+, "shard": \[', start):
        return True
    try:
        return start.lstrip().startswith(b"{") and bool(read_report(path))
    except ReportError:
        return False


JSON_REPORT = Kind("a JSON report", _is_a_report)


def _as_mapping(result: Result) -> dict[str, Any]:
    return {key: value for key, value in result._asdict().items() if value or key not in _RARE_KEYS}


def read_report(path: Path) -> Report:
    """Read a report. Raises `ReportError` or `OSError` if that can't be done."""
    content = path.read_bytes()
    try:
        data = json.loads(content, parse_float=_finite, parse_constant=_finite)
        problem = _problem(data)
    except (ValueError, RecursionError) as error:
        start = re.search(rb'"shard":\s*\[\s*(\d{1,9}),\s*(\d{1,9})\s*\]', content[:1000])
        what = (
            "is truncated or damaged" if start else "is not a report: it is truncated, or no JSON"
        )
        shard = (int(start[1]), int(start[2])) if start else None
        raise ReportError(f"{path} {what} ({shorten(str(error), 100)})", shard) from None
    if problem:
        raise ReportError(f"{path} {problem}")
    head = {each.name: data[each.name] for each in fields(Report) if each.name in data}
    results = [
        Result(**{key: x[key] for key in Result._fields if key in x}) for x in data["results"]
    ]
    return Report(**{**head, "shard": tuple(map(int, data["shard"])), "results": results})


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is no number of JSON's")
    return number


def _problem(data: Any) -> str | None:
    import jsonschema

    if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
        return f"is in format {data['format']}, which needs a newer opconform: this reads {FORMAT}"
    places: list[int] = []
    if isinstance(data, dict) and isinstance(results := data.get("results"), list):
        # jsonschema would take many seconds over 100,000 results: it sees one of each form.
        places = list({_form(each): index for index, each in enumerate(results)}.values())
        data = {**data, "results": [_with_blanks(results[index]) for index in places]}
    validator = jsonschema.Draft7Validator(json.loads(SCHEMA.read_bytes()))
    if error := next(validator.iter_errors(data), None):
        path = list(error.absolute_path)
        if path[:1] == ["results"] and path[1:]:
            path[1] = places[int(path[1])]
        cause = error.message.replace(repr(error.instance), shorten(repr(error.instance), 40), 1)
        return f"is not a report: {'/'.join(map(str, path))}{': ' * bool(path)}{cause}"
    index, count = data["shard"]
    return None if index <= count else f"is not a report: there is no shard {index} of {count}"


def _with_blanks(result: Any) -> Any:
    """Return a result with the `kind` and `message` that a report may leave out when empty."""
    return {"kind": None, "message": "", **result} if isinstance(result, dict) else result


def _form(value: Any) -> Any:
    """Return all that the schema can tell apart in a result, to check like results once."""
    if isinstance(value, list):
        return frozenset(map(_form, value))
    if not isinstance(value, dict):
        return type(value)
    inner = [_form(item) for item in value.values() if type(item) in (list, dict)]
    words = str(value.get("status")), str(value.get("kind"))
    return *words, *value, *map(type, value.values()), *inner
