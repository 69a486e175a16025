"""Known failures: entries that excuse failures of one kind, and are stale once they excuse none."""

import fnmatch
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.source import Source
from opconform.casefile.syntax.yaml_reader import read_yaml
from opconform.model.result import JUDGED, KINDS, Result
from opconform.results.conditions import Condition, read_conditions
from opconform.target.target import Target
from opconform_reference.core.context import WORKING_FORMATS, Precision
from opconform_reference.core.dtypes import parse_dtype

IsRightAt = Callable[[Precision], bool]
_OWN_DTYPE = "dtype"
_VARIATION = re.compile(r"\+v\d+$")
_KEYS = (
    "match",
    "kind",
    "reason",
    "max_error",
    "accumulate",
    "compute",
    "raises",
    "intermittent",
    "when",
)


@dataclass(frozen=True)
class Entry:
    name: str  # file:line, and its first glob: the same on every machine, for `merge`
    pattern: re.Pattern[str]
    kinds: frozenset[str]
    reason: str
    max_error: float
    precision: Precision  # at which wrong values must be right
    raises: tuple[str, ...]  # an exception's message must hold one of these
    intermittent: bool  # it may well not fail in a run, and so is never stale
    conditions: tuple[Condition, ...]

    def covers(self, sample_id: str) -> bool:
        """Return whether it matches a sample, or the example that the sample is a variation of."""
        return any(map(self.pattern.match, (sample_id, _VARIATION.sub("", sample_id))))

    def limit_exceeded(self, result: Result, is_right_at: IsRightAt) -> str | None:
        """Describe what the entry excuses if the result goes beyond that, or else return None."""
        if result.kind not in self.kinds:
            return f"the kind {' or '.join(sorted(self.kinds))}"
        if result.kind == "exception" and self.raises:
            if not any(text in result.message for text in self.raises):
                return f"an exception that says {' or '.join(map(repr, self.raises))}"
        if result.kind == "value":
            if (math.inf if result.max_error is None else result.max_error) > self.max_error:
                return f"errors up to {self.max_error:g}"
            own = result.dtype if result.dtype in WORKING_FORMATS else None
            accumulate, compute = (own if x == _OWN_DTYPE else x for x in self.precision[:2])
            precision = Precision(accumulate, compute)
            if any(self.precision) and not is_right_at(precision):
                declared = (f"{key}={x}" for key, x in precision._asdict().items() if x)
                return f"values that are right with {', '.join(declared)}"
        return None


def read_known(path: Path, label: str | None = None) -> list[Entry]:
    """Read a file of known failures. Raises `FileError` with all its mistakes, if it has any."""
    source = Source(path, label)
    entries = []
    with source:
        root = read_yaml(source)
        fields = root.fields(("known", "format"), "a mapping with the key `known`")
        if "format" in fields and fields["format"].integer() != 1:
            raise fields["format"].mistake("this format needs a newer opconform: this reads 1")
        if "known" not in fields:
            raise root.mistake("the file has no `known`")
        listed = fields["known"]
        for item in [] if listed.value is None else listed.items("a list of entries"):
            with source:
                entries.append(_read_entry(item, label or path.name))
    source.raise_mistakes()
    return entries


def _read_entry(node: Node, file: str) -> Entry:
    fields = node.fields(_KEYS, "an entry")
    for key in ("match", "kind", "reason"):
        value = fields[key].value if key in fields else None
        if value in (None, []) or (isinstance(value, str) and not value.strip()):
            raise node.mistake(f"an entry needs a `{key}`")
    globs = [each.text("a glob") for each in fields["match"].one_or_more()]
    max_error = fields["max_error"].number() if "max_error" in fields else math.inf
    if not max_error >= 0:
        raise fields["max_error"].expected("a number, 0 or more")
    accumulate, compute = (_working_format(fields.get(key)) for key in ("accumulate", "compute"))
    raises = fields["raises"].one_or_more() if "raises" in fields else ()
    return Entry(
        f"{file}:{node.line} ({globs[0]})",
        re.compile("|".join(map(fnmatch.translate, globs))),
        frozenset(each.choice(KINDS, "kind") for each in fields["kind"].one_or_more()),
        fields["reason"].text().strip(),
        max_error,
        Precision(accumulate, compute),
        tuple(each.text("a part of the exception's message") for each in raises),
        "intermittent" in fields and fields["intermittent"].flag(),
        read_conditions(fields["when"]) if "when" in fields else (),
    )


def _working_format(node: Node | None) -> str | None:
    if node is None:
        return None
    name = parse_dtype(node.text("a dtype"))
    if name in WORKING_FORMATS:
        return name
    return node.choice([*WORKING_FORMATS, _OWN_DTYPE], "precision")


def built_in_files(target: Target) -> list[Path]:
    folder = target.known_failures
    return sorted(folder.glob("*.yaml")) if folder else []


def built_in_entries(target: Target) -> list[Entry]:
    files = built_in_files(target)
    return [entry for path in files for entry in read_known(path, "/".join(path.parts[-3:]))]


def entries_for(target: Target, entries: Iterable[Entry]) -> list[Entry]:
    """Return the entries whose conditions hold for this target on this machine."""
    return [entry for entry in entries if all(holds(target) for holds in entry.conditions)]


def apply_known(result: Result, entries: Sequence[Entry], is_right_at: IsRightAt) -> Result:
    if result.status not in JUDGED:
        return result
    matching = [entry for entry in entries if entry.covers(result.id)]
    if not matching:
        return result
    limits = {entry: entry.limit_exceeded(result, is_right_at) for entry in matching}
    # Entries may share a name, as when two folders each have a known.yaml.
    borne_out = {entry.name for entry in matching if entry.intermittent or not limits[entry]}
    needed = {entry.name: entry.name in borne_out for entry in matching}
    result = result._replace(known_entries=needed)
    if result.status == "passed":
        return result
    if excuse := next((entry for entry in matching if not limits[entry]), None):
        return result._replace(status="known", message=f"{excuse.reason}\n{result.message}")
    nearest = next((entry for entry in matching if result.kind in entry.kinds), matching[0])
    note = f"known: {nearest.name} excuses only {limits[nearest]}"
    return result._replace(message=f"{result.message}\n  {note}")


def may_corrupt_memory(result: Result, entries: Sequence[Entry]) -> bool:
    """Return whether an entry says that its sample sometimes crashes, and sometimes fails
    otherwise.
    """
    matching = (entry for entry in entries if entry.name in result.known_entries)
    return any(entry.kinds > {"crash"} for entry in matching)


def stale_entries(results: Iterable[Result]) -> list[str]:
    """Return the entries that matched samples of a target, none of which failed as they say."""
    needed: dict[str, bool] = {}
    for result in results:
        for name, excuses in result.known_entries.items():
            needed[name] = needed.get(name, False) or excuses
    return sorted(name for name, excuses in needed.items() if not excuses)
