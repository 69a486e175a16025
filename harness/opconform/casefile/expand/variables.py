"""A case's variables: defining them, and leaving combinations out."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.casefile.expand.inheritance import CaseKeys
from opconform.casefile.expand.naming import canonical
from opconform.casefile.read.attrs import read_opset
from opconform.casefile.read.fills import read_fill, read_layout
from opconform.casefile.read.values import read_shape
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.source import unknown_name
from opconform.casefile.syntax.substitution import Bindings, children_by_name, references
from opconform.wording import shorten

# The variables that have a key of their own, the plural, and how each value is checked.
_BUILT_IN: dict[str, Callable[[Node], Any]] = {
    "shape": read_shape,
    "dtype": Node.dtype,
    "fill": read_fill,
    "layout": read_layout,
    "opset": read_opset,
}
_KeyPath = tuple[str, ...]  # ("size", "m") for `$size.m`
_NAME = re.compile(r"\w[\w-]*")


@dataclass(frozen=True)
class Variable:
    values: list[Node]
    at: Node
    key: str  # the key of the case that defines it


def define_variables(keys: CaseKeys) -> dict[str, Variable]:
    """Return all variables but `$axes`, whose values may depend on the others'."""
    fields = keys.fields
    lists = [(name, fields[f"{name}s"], f"{name}s") for name in _BUILT_IN if f"{name}s" in fields]
    if matrix := fields.get("matrix"):
        with matrix.source:
            for key, node in matrix.entries("a mapping from names to lists of values"):
                if not _NAME.fullmatch(key.spelling):
                    key.report(f"{key.spelling!r} can't name a variable: use letters and digits")
                lists.append((key.spelling, node, "matrix"))
    variables: dict[str, Variable] = {}
    # The nearest definition hides the others of the same name.
    for name, node, origin in sorted(lists, key=lambda each: keys.distance[each[2]]):
        variable = Variable(_read_values(name, node), node, origin)
        nearest = variables.setdefault(name, variable)
        if nearest is not variable and keys.distance[nearest.key] == keys.distance[origin]:
            node.report(f"${name} is defined twice: by `{name}s` and in `matrix`")
    return variables


def _read_values(name: str, node: Node) -> list[Node]:
    values: dict[str, Node] = {}
    with node.source:
        if not node.items(f"a list of values for ${name}"):
            raise node.mistake(f"the list of values for ${name} is empty, which leaves no samples")
        if name == "shape" and not any(isinstance(each.value, list) for each in node.value):
            raise node.mistake("expected a list of shapes, such as [[2, 3]]")
        for item in node.value:
            with node.source:
                value = _normalized(name, item)
                if values.setdefault(canonical(value), value) is not value:
                    raise item.mistake(f"${name} has the value {shorten(canonical(value))} twice")
    return list(values.values())


def _normalized(name: str, value: Node) -> Node:
    if value.variables:
        raise next(references(value)).expected("a value")
    read = _BUILT_IN[name](value) if name in _BUILT_IN else None
    if name == "shape":
        return value.holding(list(read or ()))
    return value.holding(read) if name in ("dtype", "opset") else value


class Exclusions:
    """The combinations that `exclude` leaves out. A mapping matches by the keys that it names."""

    def __init__(self) -> None:
        # Entries that name the same keys share a set, so a long list is as quick as a short one.
        self._values: dict[tuple[_KeyPath, ...], set[tuple[str | None, ...]]] = {}

    def add(self, entry: Bindings) -> None:
        paths = tuple(_key_paths(entry))
        self._values.setdefault(paths, set()).add(tuple(_value_at(x, entry) for x in paths))

    def __contains__(self, bindings: Bindings) -> bool:
        return any(
            tuple(_value_at(path, bindings) for path in paths) in excluded
            for paths, excluded in self._values.items()
        )


def _key_paths(values: Bindings) -> Iterator[_KeyPath]:
    for name, node in values.items():
        inner = _key_paths(children_by_name(node)) if node.keys else [()]
        yield from ((name, *path) for path in inner)


def _value_at(path: _KeyPath, values: Bindings) -> str | None:
    node = values.get(path[0])
    for key in path[1:]:
        node = node and children_by_name(node).get(key)
    return canonical(node) if node else None


def read_exclusions(node: Node, defined: Mapping[str, Any], inherited: bool) -> Exclusions:
    exclusions = Exclusions()
    for entry in node.items("a list of combinations, such as [{dtype: float16, n: 1}]"):
        with node.source:
            pairs = entry.entries("a combination, such as {dtype: float16, n: 1}")
            if not pairs:
                raise entry.mistake("an empty combination would leave out every sample")
            for key, _ in pairs:
                if key.spelling not in defined and not inherited:
                    key.report(unknown_name("variable", key.spelling, defined))
            exclusions.add({key.spelling: _normalized(key.spelling, x) for key, x in pairs})
    return exclusions
