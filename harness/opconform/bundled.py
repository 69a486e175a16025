"""Finds and loads the files of the bundled suite."""

import re
from collections.abc import Collection
from pathlib import Path

import opconform_cases
from opconform.casefile.loader import SUFFIX, id_prefix, load_samples
from opconform.casefile.read.inputs import Fields
from opconform.casefile.read.sample_builder import Settings
from opconform.casefile.syntax.node import Node
from opconform.model.registry import default_registry
from opconform.model.sample import Case, Sample
from opconform_reference.catalog import bundled_ops
from opconform_reference.core.op import USERS

FOLDER = Path(opconform_cases.__file__).parent
_FROM = re.compile(r"""\bfrom: ["']?([\w./-]+\.yaml)""")


def bundled_files(ops: Collection[str] | None = None, graphs: bool = True) -> list[Path]:
    """Return the files that may hold a sample of these ops, found without parsing any.

    The file of an op that the user has replaced with one of their own is left out.
    """
    files = sorted(FOLDER.glob("*/*.cases.yaml"))
    op_of_file = {(op.family, op.op_type.lower()): op.name for op in bundled_ops()}
    replaced = {op.name for op in default_registry() if op.domain == USERS}

    def may_hold(path: Path) -> bool:
        stem = SUFFIX.sub("", path.name).replace("_", "")
        if op := op_of_file.get((path.parent.name, stem)):
            return op not in replaced and (ops is None or op in ops)
        return ops is None or (graphs and not _words_in(path).isdisjoint(ops))

    return [path for path in files if may_hold(path)]


def _words_in(path: Path) -> set[str]:
    """Return the words of a bundled file, and of the files that it takes cases from."""
    words: set[str] = set()
    files = [path.resolve()]
    for file in files:
        text = file.read_text("utf-8")
        words.update(re.findall(r"\w+", text))
        taken = {(file.parent / name).resolve() for name in _FROM.findall(text)}
        files += taken.difference(files)
    return words


def bundled_name(path: Path) -> str:
    """Return what node ids and messages call a bundled file, wherever it is installed."""
    return path.relative_to(FOLDER.parent).as_posix()


def load_bundled(
    path: Path,
    settings: Settings | None = None,
    tier: str = "quick",
    ops: Collection[str] | None = None,
) -> list[Sample]:
    """Return a bundled file's samples. With `ops`, skip the cases that name none of them."""

    def is_wanted(case: Case, fields: Fields) -> bool:
        naming = (fields[key] for key in ("op", "graph", "matrix") if key in fields)
        return tier in ("full", case.tier) and (ops is None or any(_names(x, ops) for x in naming))

    prefix = f"bundled/{id_prefix(path, FOLDER)}"
    return load_samples(path, prefix, label=bundled_name(path), settings=settings, only=is_wanted)


def _names(node: Node, ops: Collection[str]) -> bool:
    return node.spelling in ops or any(_names(child, ops) for child in node.children())
