"""Gathers a case's keys from the case itself, the case that it takes with `from`, and defaults."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from opconform.casefile.syntax import limits
from opconform.casefile.syntax.documents import SharedFile, case_name, parse_shared_file
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.casefile.syntax.source import Source, unknown_name
from opconform.casefile.syntax.yaml_reader import read_bytes
from opconform.model.mistakes import Mistake
from opconform.wording import nearest, shorten

# These keys do not change which variables have an effect.
_LABELS = frozenset({"name", "from", "description", "tags", "tier", "advisory", "vary", "call"})


@dataclass(frozen=True)
class CaseKeys:
    """All the keys of a case, wherever they were written.

    Attributes:
        fields: The value of each key.
        distance: For each key, 0 if it stands on the case, and more the further away it stands.
        own: The keys that were written for these very samples. A variable that one of them defines
            must have an effect, whereas an inherited one is dropped if it has none.
    """

    fields: dict[str, Node]
    distance: dict[str, int]
    own: frozenset[str]


class Inheritance:
    """Resolves the cases of one file."""

    def __init__(self, source: Source, defaults: dict[str, Node]) -> None:
        self.source, self.defaults = source, defaults
        self.files: dict[Path, SharedFile] = {}
        self.faults: dict[Path, Mistake] = {}  # a mistake of each file that could not be read
        self.real_paths: dict[Path, Path] = {}
        self.values_taken = 0

    def keys_of(self, case: Node) -> CaseKeys:
        """Return a case's keys: its own, then those of a taken case, then the defaults of both
        files.
        """
        cases, defaults = [_read_keys(case)], [self.defaults]
        chain = [self.source]
        while (
            link := cases[-1].get("from") or defaults[-1].get("from")
        ) and link.value is not None:
            if "name" not in cases[0]:
                raise case.mistake("a case needs a `name`")
            source = self._follow(link, chain, taken_at=str(case.location))
            taken, its_defaults = self._take(case_name(cases[0]["name"]), source, link)
            cases.append(taken)
            defaults.append(its_defaults)
            chain.append(source)
        fields: dict[str, Node] = {}
        distance: dict[str, int] = {}
        for index, layer in reversed(list(enumerate(cases + defaults))):
            fields |= layer
            distance |= dict.fromkeys(layer, index)
        own = next((keys for keys in cases if keys.keys() - _LABELS), {})
        # A null removes what the key would have inherited.
        given = {key: node for key, node in fields.items() if node.value is not None}
        return CaseKeys(given, distance, frozenset(own))

    def _follow(self, link: Node, chain: Sequence[Source], taken_at: str) -> Source:
        """Return the source that `from` names, given the files that have led to it."""
        name = link.text("the path of a YAML file").replace("\\", "/")
        path = link.source.path.parent / name
        if not os.path.isfile(path):
            raise link.mistake(_missing_file(name, path))
        label = Path(os.path.normpath(Path(link.source.label).parent / name)).as_posix()
        if any(self._real(path) == self._real(each.path) for each in chain):
            cycle = " -> ".join([*(each.label for each in chain), label])
            raise link.mistake(f"`from` goes round in a cycle: {cycle}")
        if len(chain) > limits.FROM_DEPTH:
            raise link.mistake(
                f"`from` leads through more than the limit of {limits.FROM_DEPTH} files"
            )
        return self.source.taking(path, label, taken_at)

    def _real(self, path: Path) -> Path:
        if path not in self.real_paths:
            self.real_paths[path] = Path(os.path.realpath(path))
        return self.real_paths[path]

    def _take(self, name: str, source: Source, link: Node) -> tuple[dict[str, Node], ...]:
        """Return copies of a case's keys and of its file's defaults that belong to `source`."""
        path = self._real(source.path)
        if path not in self.files:
            self.files[path] = parse_shared_file(read_bytes(source))
            for line, column, cause in self.files[path].mistakes:
                self.faults[path] = source.mistake(line, column, cause)
                source.report(self.faults[path])
        if path in self.faults:
            raise self.faults[path]  # the same message again, so that it is listed once
        file = self.files[path]
        if name not in file.cases:
            raise link.mistake(f"in {source.label}, {unknown_name('case', name, file.cases)}")
        case = file.cases[name]
        self.values_taken += case.size + sum(node.size for node in file.defaults.values())
        if self.values_taken > limits.EXPANDED_VALUES:
            limit = f"the limit of {limits.EXPANDED_VALUES:,} values"
            raise link.mistake(f"`from` expands the file past {limit}: use .npy files")
        defaults = {key: node.copied_to(source) for key, node in file.defaults.items()}
        return _read_keys(case.copied_to(source)), defaults


def _read_keys(case: Node) -> dict[str, Node]:
    return case.fields(words("case"), "a case, with a `name`")


def _missing_file(name: str, path: Path) -> str:
    try:
        beside = [each.name for each in path.parent.glob("*.y*ml") if each.is_file()]
    except (OSError, ValueError):
        beside = []
    guess = nearest(path.name, beside)
    hint = f": did you mean {guess!r}?" if guess else ""
    return f"there is no file {shorten(name)!r} relative to the case file{hint}"
