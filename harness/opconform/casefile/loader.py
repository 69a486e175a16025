"""Reads a case file into samples, or into a list of all its mistakes."""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from opconform.casefile.expand.expansion import Expansion
from opconform.casefile.expand.inheritance import Inheritance
from opconform.casefile.expand.naming import safe
from opconform.casefile.read.calling import read_vary
from opconform.casefile.read.inputs import Fields
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.syntax import limits
from opconform.casefile.syntax.documents import case_name, read_top_level
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.source import Source
from opconform.casefile.syntax.yaml_reader import read_yaml
from opconform.model.registry import default_registry
from opconform.model.sample import Case, Sample

SUFFIX = re.compile(r"\.cases\.ya?ml$")
VARIATIONS = 40  # of each sample of a case with `vary`


def load_samples(
    path: Path,
    prefix: str | None = None,
    *,
    label: str | None = None,
    settings: Settings | None = None,
    only: Callable[[Case, Fields], bool] = lambda case, fields: True,
) -> list[Sample]:
    """Return the file's samples. Raises `FileError` with all its mistakes, if it has any.

    `prefix` starts each id, and `label` names the file in messages. A case that `only` turns down
    is neither expanded nor checked.
    """
    source, settings = Source(path, label), settings or Settings(default_registry())
    samples: dict[str, Sample] = {}
    with source:
        expansions = _read_cases(read_yaml(source), settings, only)
        total = 0
        for expansion in expansions:
            total += expansion.size
            _check_total(total, expansion.case)
        for expansion in expansions:
            examples = expansion.samples(prefix or id_prefix(path, path.parent))
            for sample in _with_variations(examples, settings.max_bytes):
                if (other := samples.setdefault(sample.name, sample)) is not sample:
                    where = f"a sample of the case on line {other.case.location.line}"
                    expansion.start.report(f"the name {sample.name!r} is also that of {where}")
                    break
                _check_total(len(samples), sample.case)
    source.raise_mistakes(samples.values())
    return list(samples.values())


def _with_variations(samples: Iterable[Sample], max_bytes: int) -> Iterator[Sample]:
    """Follow each sample with its variations. Invalid input has none."""
    for sample in samples:
        yield sample
        kinds = () if sample.error else sample.case.vary
        for number in range(1, VARIATIONS + 1) if kinds else ():
            yield sample.varied(number, kinds, max_bytes)


def id_prefix(path: Path, root: Path) -> str:
    """Return what the ids of a file's samples start with."""
    relative = path.relative_to(root) if path.is_relative_to(root) else Path(path.name)
    return "/".join(safe(SUFFIX.sub("", part)) for part in relative.parts)


def _check_total(total: int, case: Case) -> None:
    if total > limits.SAMPLES_PER_FILE:
        limit = f"the limit of {limits.SAMPLES_PER_FILE:,}"
        # Python refuses to print a number of thousands of digits.
        samples = f"{total:,}" if total < 10**18 else "more than 10^18"
        raise case.location.mistake(f"this case brings the file to {samples} samples, over {limit}")


def _read_cases(
    root: Node, settings: Settings, only: Callable[[Case, Fields], bool]
) -> list[Expansion]:
    defaults, items = read_top_level(root)
    inheritance = Inheritance(root.source, defaults)
    expansions = []
    lines: dict[str, int] = {}
    for item in items:
        with root.source:
            keys = inheritance.keys_of(item)
            case = _read_case(item, keys.fields)
            if case.name in lines:
                cause = f"the case on line {lines[case.name]} is named {case.name!r} too"
                raise keys.fields.get("name", item).mistake(f"duplicate name: {cause}")
            lines[case.name] = item.line
            if only(case, keys.fields):
                expansions.append(Expansion(case, item, keys, settings))
    return expansions


def _read_case(start: Node, fields: Fields) -> Case:
    def read(key: str, reader: Any, default: Any) -> Any:
        with start.source:
            return reader(fields[key]) if key in fields else default
        return default

    name = read("name", case_name, "")
    if not name:
        start.report("a case needs a `name`")
    return Case(
        name or f"line {start.line}",
        start.location,
        frozenset(start.source.paths),
        read("tier", lambda node: node.choice(("quick", "full"), "tier"), "quick"),
        read("advisory", Node.flag, False),
        read("description", Node.text, ""),
        read("tags", lambda node: tuple(tag.text() for tag in node.items("a list of tags")), ()),
        read("vary", read_vary, ()),
    )
