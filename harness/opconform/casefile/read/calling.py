"""Reads the keys that say how a kernel is called: `call`, and `vary` for the variations."""

from opconform.casefile.read.fills import read_layout
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.model.sample import DEFAULT_KINDS, KINDS, Calling


def read_calling(node: Node, inputs: int) -> Calling:
    fields, calling = node.fields(words("call"), "a mapping, such as {repeat: true}"), Calling()
    if layout := fields.get("upstream_layout"):
        if read_layout(layout) in ("reversed", "broadcast", "far"):
            raise layout.mistake(f"an upstream gradient can't be {read_layout(layout)}")
        calling = calling._replace(upstream_layout=read_layout(layout))
    if position := fields.get("out_is_input"):
        if position.integer(0) >= inputs:
            raise position.mistake(f"the case has no input {position.integer()}, counted from 0")
        calling = calling._replace(out_is_input=position.integer())
    return calling._replace(repeat="repeat" in fields and fields["repeat"].flag())


def read_vary(node: Node) -> tuple[str, ...]:
    """Return the kinds of variation that a case asks for."""
    if node.value is None or isinstance(node.value, bool) or node.is_flag_word():
        return DEFAULT_KINDS if node.value is not None and node.flag() else ()
    kinds = {each.choice(KINDS, "kind of variation") for each in node.one_or_more()}
    return tuple(kind for kind in KINDS if kind in kinds)
