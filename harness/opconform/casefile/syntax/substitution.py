"""Replaces variables and expressions in a case with their values for one sample."""

import functools
import re
from collections.abc import Collection, Iterator, Mapping

from opconform.casefile.syntax import limits
from opconform.casefile.syntax.expressions import (
    VARIABLE,
    ExpressionError,
    evaluate,
    parse,
    variables_in,
)
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.source import unknown_name
from opconform.model.mistakes import Mistake
from opconform.wording import shorten

Bindings = Mapping[str, Node]

_EXPRESSION_START = re.compile(r"[-(\d]|(min|max) *\(")
_SUBTRACTION = re.compile(r"(\w+)-(\d+)")


class Computed(Node):
    """The value of an expression such as `2 * $n`, which stays text where text is wanted."""

    __slots__ = ("written",)
    written: str

    def text(self, what: str = "text") -> str:
        return self.written


class _FaultyExpression(Node):
    """Text such as `2*$n`. Where text won't do, the message says why it is no expression."""

    __slots__ = ("problem",)
    problem: str

    def expected(self, what: str) -> Mistake:
        return self.mistake(self.problem)


@functools.lru_cache(maxsize=256)
def mark_expressions(node: Node, defined: frozenset[str]) -> Node:
    """Return the node with `variables` set on each expression in it.

    The format reserves only text that starts with `$`. Other text, such as `2 * $n`, is an
    expression only if all of it parses and its variables are among the `defined` ones.
    """
    return _mark(node, defined)


def _mark(node: Node, defined: frozenset[str]) -> Node:
    if isinstance(node.value, list | dict):
        return node.with_children([_mark(child, defined) for child in node.children()])
    text = node.spelling
    if "$" not in text or not (node.variables or _EXPRESSION_START.match(text)):
        return node
    try:
        names = frozenset(map(_variable_name, variables_in(parse(text))))
    except ExpressionError:
        names = frozenset()
    if names and names <= defined:
        marked = node.holding(text)
        marked.variables = names
        return marked
    if node.variables:
        return node
    faulty = _FaultyExpression(text, node.source, node.line, node.column, text)
    faulty.quoted, faulty.problem = node.quoted, why_undefined(node, defined)
    return faulty


def has_faulty_expression(node: Node) -> bool:
    return isinstance(node, _FaultyExpression) or any(map(has_faulty_expression, node.children()))


def _variable_name(reference: str) -> str:
    return reference[1:].partition(".")[0]


def references(node: Node) -> Iterator[Node]:
    """Yield the scalars in a node that are a variable or an expression."""
    if node.variables and isinstance(node.value, str):
        yield node
    elif node.variables:
        for child in node.children():
            yield from references(child)


def why_undefined(reference: Node, defined: Collection[str]) -> str:
    """Say why a scalar is neither one of the `defined` variables nor an expression of them."""
    text = reference.spelling
    try:
        written = [text] if VARIABLE.fullmatch(text) else variables_in(parse(text))
    except ExpressionError as error:
        return _not_an_expression(text, error)
    name = next(name for name in map(_variable_name, written) if name not in defined)
    if (parts := _SUBTRACTION.fullmatch(name)) and parts[1] in defined:
        return f"undefined variable '${name}': to subtract, write ${parts[1]} - {parts[2]}"
    problem = unknown_name("variable", f"${name}", [f"${each}" for each in defined])
    return problem.replace("unknown", "undefined", 1)


def _not_an_expression(text: str, error: ExpressionError) -> str:
    is_reserved = text.startswith("$") and not VARIABLE.match(text)
    hint = " (write $$ for a plain $)" if is_reserved else ""
    return f"{shorten(text)!r} is not a variable or an expression: {error}{hint}"


def substitute(node: Node, bindings: Bindings) -> Node:
    """Return the node with values in place of its variables and expressions.

    A variable's value keeps the place where it was written, so that a mistake in it points there.
    """
    if not node.variables:
        return node
    if isinstance(node.value, str):
        return _value_of(node, bindings)
    replaced = node.with_children([substitute(child, bindings) for child in node.children()])
    if replaced.size - node.size > limits.EXPANDED_VALUES:
        raise node.mistake(f"variables expand past the limit of {limits.EXPANDED_VALUES:,} values")
    return replaced


def _value_of(node: Node, bindings: Bindings) -> Node:
    text = node.spelling
    if not node.variables <= bindings.keys():
        raise node.mistake(why_undefined(node, bindings))
    if text.startswith("$") and _variable_name(text) in bindings:
        try:
            # A key may be any text, so `$size.m + 1` could name one.
            return _look_up(text, node, bindings)
        except Mistake:
            if VARIABLE.fullmatch(text):
                raise
    return _computed(node, bindings)


def _computed(node: Node, bindings: Bindings) -> Node:
    text = node.spelling
    try:
        expression = parse(text)
    except ExpressionError as error:
        raise node.mistake(_not_an_expression(text, error)) from None
    operands = {name: _look_up(name, node, bindings) for name in variables_in(expression)}
    # `$axes` is null while its own values are worked out, and in a sample without axes.
    if "$axes" in operands and operands["$axes"].value is None:
        return node.holding(None)
    try:
        value = evaluate(expression, {x: _integer(x, each) for x, each in operands.items()})
    except ExpressionError as error:
        raise node.mistake(f"can't evaluate {shorten(text)!r}: {error}") from None
    if text.startswith("$"):
        return node.holding(value)
    computed = Computed(value, node.source, node.line, node.column, str(value))
    computed.written = text
    return computed


def _integer(name: str, value: Node) -> int:
    try:
        return value.integer()
    except Mistake:
        raise ExpressionError(f"{name} is {value.described}, not a whole number") from None


def _look_up(reference: str, at: Node, bindings: Bindings) -> Node:
    name, *keys = reference[1:].split(".")
    if name not in bindings:
        raise at.mistake(why_undefined(at, bindings))
    value = bindings[name]
    for key in keys:
        inside = children_by_name(value)
        if key not in inside:
            where = f"on line {value.line}" if value.source is at.source else f"at {value.location}"
            raise at.mistake(f"{shorten(reference)} {where}: {unknown_name('key', key, inside)}")
        value = inside[key]
    return value


@functools.lru_cache(maxsize=1024)
def children_by_name(node: Node) -> dict[str, Node]:
    """Return a mapping's values by the spelling of their keys. Other nodes have none."""
    return {key.spelling: child for key, child in node.entries()} if node.keys else {}
