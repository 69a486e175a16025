"""Reads YAML into nodes, with YAML 1.2's scalars, anchors and merge keys, within the limits.

PyYAML only parses. Its own composer follows YAML 1.1 (`010` is 8, `no` is false), keeps the last
of two equal keys, and recurses without limit.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from opconform.casefile.syntax import limits
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.source import Source
from opconform.model.mistakes import Mistake

_WORDS = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
# Longer numbers stay text, and are judged where a number is wanted.
_NUMBER = re.compile(
    r"(?P<int>[-+]?\d{1,300})|(?P<based>0x[0-9a-fA-F]{1,200}|0o[0-7]{1,200})"
    r"|[-+]?(\d{1,100}\.?\d*|\.\d+)([eE][-+]?\d{1,2})?",
    re.ASCII,
)
_TOO_DEEP = f"nesting is deeper than the limit of {limits.NESTING} levels"
_HINTS = [
    (rb"^ *\t", "indent with spaces, not tabs"),
    (rb"^```", "remove the Markdown fence"),
    ("\N{NO-BREAK SPACE}".encode(), "there is a no-break space here or on the line above"),
]
_CORE = "tag:yaml.org,2002:"
_TAGS = {None, "!", *(_CORE + tag for tag in ("str", "int", "float", "bool", "null", "seq", "map"))}


def read_yaml(source: Source) -> Node:
    """Return the file's one document, or raise a `Mistake`."""
    return parse_yaml(read_bytes(source), source)


def read_bytes(source: Source) -> bytes:
    try:
        with source.path.open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise source.mistake(1, 1, f"cannot read the file: {error.strerror}") from None
    if len(data) > limits.FILE_BYTES:
        cause = f"the file is over the limit of {limits.FILE_BYTES >> 20} MiB: use .npy files"
        raise source.mistake(1, 1, cause)
    return data


def parse_yaml(data: bytes, source: Source) -> Node:
    events = yaml.parse(data, getattr(yaml, "CSafeLoader", yaml.SafeLoader))
    try:
        return _Composer(source, events).document()
    except yaml.MarkedYAMLError as error:
        raise _syntax_mistake(source, error, data) from None
    except yaml.reader.ReaderError as error:
        line = data.count(b"\n", 0, error.position) + 1
        column = error.position - data.rfind(b"\n", 0, error.position)
        cause = f"not UTF-8 or UTF-16 text ({error.reason}): save the file as UTF-8"
        raise source.mistake(line, column, cause) from None


def _syntax_mistake(source: Source, error: yaml.MarkedYAMLError, data: bytes) -> Mistake:
    mark = error.problem_mark
    line, column = (mark.line, mark.column) if mark else (0, 0)
    if "nesting depth" in str(error.problem):  # its scanner looks ahead, and may see it first
        return source.mistake(line + 1, column + 1, _TOO_DEEP)
    cause = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line != line:
        cause += f" ({error.context} that starts on line {error.context_mark.line + 1})"
    # The parser may notice only on the next line.
    nearby = b"\n".join(data.splitlines()[max(line - 1, 0) : line + 1])
    cause += "".join(f"; {hint}" for sign, hint in _HINTS if re.search(sign, nearby, re.MULTILINE))
    return source.mistake(line + 1, column + 1, cause)


class _Composer:
    def __init__(self, source: Source, events: Iterator[Any]) -> None:
        self.source, self.events = source, events
        self.anchors: dict[str, Node] = {}
        self.heights: dict[Node, int] = {}  # of collections: an alias adds to the nesting
        self.aliased = 0

    def document(self) -> Node:
        roots = (
            self.compose(next(self.events), 0)
            for event in self.events
            if isinstance(event, yaml.DocumentStartEvent)
        )
        documents = (root for root in roots if root.value is not None)
        if (first := next(documents, None)) is None:
            raise self.source.mistake(1, 1, "the file is empty")
        if second := next(documents, None):
            raise second.mistake("a second YAML document starts here: a file holds one")
        return first

    def compose(self, event: Any, depth: int) -> Node:
        at = self.source, event.start_mark.line + 1, event.start_mark.column + 1
        if isinstance(event, yaml.AliasEvent):
            return self.alias(str(event.anchor), Node(None, *at), depth)
        if event.tag not in _TAGS:
            raise Node(None, *at).mistake(f"the tag {event.tag} is not allowed: the file is data")
        if isinstance(event, yaml.ScalarEvent):
            node = _scalar(event, *at)
        else:
            node = self.collection(event, Node(None, *at), depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def collection(self, start: Any, here: Node, depth: int) -> Node:
        _check_depth(here, depth)
        children = []
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            children.append(self.compose(event, depth))
        is_list = isinstance(start, yaml.SequenceStartEvent)
        node = here.holding(children) if is_list else _mapping(here, children)
        self.heights[node] = 1 + max((self.heights.get(each, 0) for each in children), default=0)
        return node

    def alias(self, name: str, here: Node, depth: int) -> Node:
        if name not in self.anchors:
            raise here.mistake(f"the alias *{name} has no anchor &{name} that ends before it")
        node = self.anchors[name]
        _check_depth(here, depth + self.heights.get(node, 0))
        self.aliased += node.size
        if self.aliased > limits.EXPANDED_VALUES:
            raise here.mistake(
                f"aliases expand past the limit of {limits.EXPANDED_VALUES:,} values"
            )
        return node


def _check_depth(here: Node, depth: int) -> None:
    if depth > limits.NESTING:
        raise here.mistake(_TOO_DEEP)


def _scalar(event: Any, source: Source, line: int, column: int) -> Node:
    value = spelling = event.value
    if spelling.startswith("$$"):
        value = spelling = spelling[1:]
    elif spelling.startswith("$"):
        node = Node(value, source, line, column, spelling)
        node.variables = frozenset({spelling[1:].partition(".")[0]})
        return node
    elif not event.style and event.tag != _CORE + "str":
        if number := _NUMBER.fullmatch(spelling):
            is_integer = number["int"] or number["based"]
            value = int(spelling, 0 if number["based"] else 10) if is_integer else float(spelling)
        else:
            value = _WORDS.get(spelling, spelling)
    node = Node(value, source, line, column, spelling)
    node.quoted = bool(event.style)
    return node


def _mapping(here: Node, children: list[Node]) -> Node:
    entries: dict[int | str, tuple[Node, Node]] = {}
    for key, child in zip(children[::2], children[1::2], strict=True):
        if isinstance(key.value, list | dict) or key.variables:
            raise key.expected("a key")
        if (name := _key(key)) in entries:
            first = entries[name][0].line
            key.report(f"duplicate key {key.spelling!r}: it is also on line {first}")
        entries[name] = key, child
    if "<<" in entries:
        _, merged = entries.pop("<<")
        for other in merged.value if isinstance(merged.value, list) else [merged]:
            for key, child in other.entries("a mapping to merge"):
                entries.setdefault(_key(key), (key, child))
    values = {name: child for name, (_, child) in entries.items()}
    keys = {name: key for name, (key, _) in entries.items()}
    return Node(values, here.source, here.line, here.column, keys=keys)


def _key(key: Node) -> int | str:
    return key.value if type(key.value) is int else key.spelling
