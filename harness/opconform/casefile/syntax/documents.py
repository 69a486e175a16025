"""Reads the top level of a case file, and parses each file that others take cases from once."""

import functools
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path

from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.casefile.syntax.source import Source
from opconform.casefile.syntax.yaml_reader import parse_yaml

FORMAT = 1


def read_top_level(root: Node) -> tuple[dict[str, Node], list[Node]]:
    """Return a file's defaults for its cases, and the cases."""
    # This comes before the keys are checked, because a later format may have other keys.
    version = root.value.get("format") if isinstance(root.value, dict) else None
    if version and version.integer(1) != FORMAT:
        raise version.mistake(f"format {version.spelling} needs a newer opconform: this reads 1")
    fields = root.fields(words("file"), "a mapping with the key `cases`")
    if "cases" not in fields:
        raise root.mistake("the file has no `cases`")
    if not (cases := fields["cases"].items("a list of cases")):
        raise fields["cases"].mistake("the list of cases is empty")
    return {key: node for key, node in fields.items() if key in words("case")}, cases


def case_name(node: Node) -> str:
    return unicodedata.normalize("NFC", node.text())


@dataclass
class SharedFile:
    """A file that cases are taken from. Its nodes belong to no source until they are copied."""

    defaults: dict[str, Node] = field(default_factory=dict)
    cases: dict[str, Node] = field(default_factory=dict)
    mistakes: list[tuple[int, int, str]] = field(default_factory=list)  # line, column and cause


# The key is the content, so that an edited file is never served stale.
@functools.lru_cache(maxsize=32)
def parse_shared_file(content: bytes) -> SharedFile:
    """Index a file's cases by name. What is inside a case is checked only when it is taken."""
    source, file = Source(Path(), "shared"), SharedFile()
    with source:
        file.defaults, cases = read_top_level(parse_yaml(content, source))
        for case in cases:
            with source:
                _add_case(case, file.cases)
    file.mistakes = [mistake.args[1:] for mistake in source.mistakes.values()]
    return file


def _add_case(case: Node, cases: dict[str, Node]) -> None:
    case.entries("a case, with a `name`")
    if "name" not in case.value:
        raise case.mistake("a case needs a `name`")
    name = case_name(case.value["name"])
    if name in cases:
        cause = f"the case on line {cases[name].line} is named {name!r} too"
        raise case.value["name"].mistake(f"duplicate name: {cause}")
    cases[name] = case
