"""A YAML value that knows its place, and the ways to read one as a given type."""

import math
import re
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from opconform.casefile.syntax.source import Source
from opconform.model.mistakes import Location, Mistake
from opconform.wording import nearest, shorten, unknown
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType

_NONE: frozenset[str] = frozenset()
_FLAGS = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}
_USES_VARIABLE = re.compile(r"[-( ]\$\w")
_NOT_FINITE = re.compile(r"([-+]?)\.?(nan|inf)(?:inity)?", re.IGNORECASE)
# `++` never backtracks, which would take quadratic time on a long run of digits.
_DECIMAL = re.compile(r"[-+]?(\d++(_\d++)*\.?\d*|\.\d+)([eE][-+]?\d{1,9})?", re.ASCII)


class Node:
    """`value` is a list of nodes, a dict of them, or a scalar; `spelling` is that as typed."""

    __slots__ = (
        "column",
        "keys",
        "line",
        "quoted",
        "size",
        "source",
        "spelling",
        "value",
        "variables",
    )

    def __init__(
        self,
        value: Any,
        source: Source,
        line: int,
        column: int,
        spelling: str = "",
        keys: "dict[int | str, Node] | None" = None,
    ) -> None:
        self.value, self.spelling, self.keys = value, spelling, keys
        self.source, self.line, self.column = source, line, column
        self.quoted = False
        self.size = 1
        self.variables = _NONE  # the names of those used in or below this node
        if isinstance(value, list | dict):
            self.size += sum([child.size for child in self.children()])
            if used := [child.variables for child in self.children() if child.variables]:
                self.variables = _NONE.union(*used)

    def children(self) -> "Collection[Node]":
        if isinstance(self.value, dict):
            return self.value.values()
        return self.value if isinstance(self.value, list) else ()

    def holding(self, value: Any) -> "Node":
        """Return a node with another value at this place. Plain lists and scalars become nodes."""
        if isinstance(value, list):
            value = [each if isinstance(each, Node) else self.holding(each) for each in value]
        spelling = "" if isinstance(value, list | dict) else str(value)
        return Node(value, self.source, self.line, self.column, spelling, self.keys)

    def with_children(self, children: "list[Node]") -> "Node":
        """Return this list or mapping with other values, in the order of `children()`."""
        if children == list(self.children()):
            return self
        if isinstance(self.value, list):
            return self.holding(children)
        return self.holding(dict(zip(self.value, children, strict=True)))

    def copied_to(self, source: Source) -> "Node":
        """Return a deep copy whose mistakes go to another source."""
        value, keys = self.value, self.keys
        if isinstance(value, list):
            value = [child.copied_to(source) for child in value]
        elif keys is not None:
            value = {name: child.copied_to(source) for name, child in value.items()}
            keys = {name: key.copied_to(source) for name, key in keys.items()}
        node = Node(value, source, self.line, self.column, self.spelling, keys)
        node.quoted, node.variables = self.quoted, self.variables
        return node

    @property
    def described(self) -> str:
        """The value as a message shows it."""
        if isinstance(self.value, list | dict):
            return "a list" if isinstance(self.value, list) else "a mapping"
        return "nothing" if self.value is None else repr(shorten(self.spelling))

    @property
    def location(self) -> Location:
        return self.source.location(self.line, self.column)

    def mistake(self, cause: str) -> Mistake:
        return self.location.mistake(cause)

    def report(self, cause: str) -> None:
        """Record a mistake that need not stop the reading."""
        self.source.report(self.mistake(cause))

    def expected(self, what: str) -> Mistake:
        if self.variables and isinstance(self.value, str):
            return self.mistake(
                f"variables such as {shorten(self.spelling)} are not replaced here "
                "(write $$ for a plain $)"
            )
        hint = ": variables are not replaced here" if _USES_VARIABLE.search(self.spelling) else ""
        return self.mistake(f"expected {what}, found {self.described}{hint}")

    def plain(self) -> Any:
        """Return the value as Python data, with tuples for lists."""
        if isinstance(self.value, dict):
            return {key: child.plain() for key, child in self.value.items()}
        if isinstance(self.value, list):
            return tuple(child.plain() for child in self.value)
        return self.value

    def items(self, what: str = "a list") -> "list[Node]":
        if not isinstance(self.value, list):
            raise self.expected(what)
        return self.value

    def one_or_more(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else [self]

    def entries(self, what: str = "a mapping") -> "list[tuple[Node, Node]]":
        """Return each key of a mapping with its value."""
        if self.keys is None or not isinstance(self.value, dict):
            raise self.expected(what)
        return [(self.keys[key], child) for key, child in self.value.items()]

    def fields(self, valid: Collection[str], what: str, noun: str = "key") -> "dict[str, Node]":
        """Return the values of a mapping with fixed keys. Unknown keys are reported."""
        found = {}
        for key, child in self.entries(what):
            name = key.spelling
            if name not in valid:
                key.report(unknown(noun, name, valid))
                # Read on as if the likely word stood there, so that one slip is one message.
                name = nearest(name, valid) or ""
                if not name or name in self.value:
                    continue
            found[name] = child
        return found

    def text(self, what: str = "text") -> str:
        """Return any scalar as it was typed, since a name may look like a number."""
        if isinstance(self.value, list | dict) or self.value is None or self.variables:
            raise self.expected(what)
        return self.spelling

    def choice(self, valid: Collection[str], what: str) -> str:
        if (word := self.text(f"a {what}")) not in valid:
            raise self.mistake(unknown(what, word, valid))
        return word

    def flag(self) -> bool:
        if self.spelling.lower() not in _FLAGS:
            raise self.expected("true or false")
        return _FLAGS[self.spelling.lower()]

    def is_flag_word(self) -> bool:
        return self.spelling.isalpha() and self.spelling.lower() in _FLAGS

    def is_number(self) -> bool:
        """Return whether it is a number in a spelling that YAML itself takes for text: `nan`,
        `1e300`.
        """
        spelled = _NOT_FINITE.fullmatch(self.spelling) or _DECIMAL.fullmatch(self.spelling)
        return bool(spelled) and not self.quoted

    def number(self) -> int | float:
        if type(self.value) in (int, float):
            number: int | float = self.value
            return number
        if special := _NOT_FINITE.fullmatch(self.spelling):
            return float(special[1] + special[2])
        if not _DECIMAL.fullmatch(self.spelling):
            raise self.expected("a number")
        if math.isinf(float(self.spelling)):
            raise self.mistake(f"{shorten(self.spelling)} is too large for any dtype")
        return float(self.spelling)

    def integer(self, least: int | None = None) -> int:
        number = self.number()
        if isinstance(number, float):
            # From the spelling, which a float may have rounded.
            if not math.isfinite(number) or (exact := Decimal(self.spelling)) != int(exact):
                raise self.expected("a whole number")
            number = int(exact)
        if least is not None and number < least:
            raise self.expected(f"a whole number, {least} or more")
        return number

    def dtype(self) -> DType:
        spelling = self.text("a dtype")
        if name := dtypes.parse_dtype(spelling):
            return name
        raise self.mistake(unknown("dtype", spelling, dtypes.ALL))
