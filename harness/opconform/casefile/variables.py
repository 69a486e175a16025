"""A case's variables: defining them, and leaving combinations out."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.casefile.attrs import read_opset
from opconform.casefile.fills import read_fill, read_layout
from opconform.casefile.inheritance import CaseKeys
from opconform.casefile.naming import canonical
from opconform.casefile.node import Node
from opconform.casefile.substitution import Bindings, children_by_name, references
from opconform.casefile.values import read_shape
from opconform.wording import shorten, unknown

# The variables that have a key of their own, the plural, and how each value is checked.
_BUILT_IN: dict[str, Callable[[Node], Any]] = {
    "shape": read_shape,
    "dtype": Node.dtype,
    "fill": read_fill,
    "layout": read_layout,
    "opset": read_opset,
}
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


def read_exclusions(node: Node, defined: Mapping[str, Any], inherited: bool) -> list[Bindings]:
    exclusions: list[Bindings] = []
    for entry in node.items("a list of combinations, such as [{dtype: float16, n: 1}]"):
        with node.source:
            pairs = entry.entries("a combination, such as {dtype: float16, n: 1}")
            if not pairs:
                raise entry.mistake("an empty combination would leave out every sample")
            for key, _ in pairs:
                if key.spelling not in defined and not inherited:
                    key.report(unknown("variable", key.spelling, defined))
            exclusions.append({key.spelling: _normalized(key.spelling, x) for key, x in pairs})
    return exclusions


def is_excluded(bindings: Bindings, exclusions: list[Bindings]) -> bool:
    return any(
        all(name in bindings and _matches(bindings[name], part) for name, part in entry.items())
        for entry in exclusions
    )


def _matches(value: Node, part: Node) -> bool:
    """A mapping matches by the keys that the exclusion names."""
    if part.keys and value.keys:
        inside = children_by_name(value)
        return all(
            key in inside and _matches(inside[key], x) for key, x in children_by_name(part).items()
        )
    return canonical(value) == canonical(part)
