"""A case's variables: defining them, replacing them, and leaving combinations out."""

import functools
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from opconform.casefile import limits
from opconform.casefile.attrs import read_opset
from opconform.casefile.fills import read_fill, read_layout
from opconform.casefile.naming import canonical
from opconform.casefile.node import Node
from opconform.casefile.values import read_shape
from opconform.wording import shorten, unknown

Bindings = Mapping[str, Node]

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
    inherited: bool


def define_variables(fields: Bindings, own: Bindings) -> dict[str, Variable]:
    """All but `$axes`, whose values may depend on the others'."""
    lists = [(name, fields[f"{name}s"], f"{name}s") for name in _BUILT_IN if f"{name}s" in fields]
    if matrix := fields.get("matrix"):
        with matrix.source:
            for key, node in matrix.entries("a mapping from names to lists of values"):
                if not _NAME.fullmatch(key.spelling):
                    key.report(f"{key.spelling!r} can't name a variable: use letters and digits")
                lists.append((key.spelling, node, "matrix"))
    variables: dict[str, Variable] = {}
    # The case's own come first, and hide the file's of the same name.
    for name, node, origin in sorted(lists, key=lambda each: each[2] not in own):
        variable = Variable(_read_values(name, node), node, origin not in own)
        if variables.setdefault(name, variable) is not variable:
            if variables[name].inherited == variable.inherited:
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


def references(node: Node) -> Iterator[Node]:
    """The scalars in a node that name a variable."""
    if node.variables and isinstance(node.value, str):
        yield node
    elif node.variables:
        for child in node.children():
            yield from references(child)


def substitute(node: Node, bindings: Bindings) -> Node:
    """The node with its variables replaced. Each value keeps the place where it was written."""
    if not node.variables:
        return node
    if isinstance(node.value, str):
        return look_up(node, bindings)
    if isinstance(node.value, list):
        replaced = node.holding([substitute(child, bindings) for child in node.value])
    else:
        replaced = node.holding({key: substitute(x, bindings) for key, x in node.value.items()})
    if replaced.size - node.size > limits.EXPANDED_VALUES:
        raise node.mistake(f"variables expand past the limit of {limits.EXPANDED_VALUES:,} values")
    return replaced


def look_up(reference: Node, bindings: Bindings) -> Node:
    name, *keys = reference.spelling[1:].split(".")
    if name not in bindings:
        raise reference.mistake(undefined(reference, bindings))
    value = bindings[name]
    for key in keys:
        inside = _by_name(value)
        if key not in inside:
            problem = unknown("key", key, inside)
            raise reference.mistake(f"{reference.spelling} on line {value.line}: {problem}")
        value = inside[key]
    return value


def undefined(reference: Node, defined: Mapping[str, Any]) -> str:
    spelling = reference.spelling
    if not all(_NAME.fullmatch(part) for part in spelling[1:].split(".")):
        return (
            f"{shorten(spelling)!r} is not a variable: there are no expressions "
            "(write $$ for a plain $)"
        )
    name = spelling.partition(".")[0]
    return unknown("variable", name, [f"${each}" for each in defined]).replace(
        "unknown", "undefined", 1
    )


@functools.lru_cache(maxsize=1024)
def _by_name(node: Node) -> dict[str, Node]:
    return {key.spelling: child for key, child in node.entries()} if node.keys else {}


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
        inside = _by_name(value)
        return all(key in inside and _matches(inside[key], x) for key, x in _by_name(part).items())
    return canonical(value) == canonical(part)
