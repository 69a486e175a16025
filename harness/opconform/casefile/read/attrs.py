"""Reads an op's name, and its attrs as the types that the op declares."""

import functools
from collections.abc import Callable
from typing import Any

from opconform.casefile.read.tensor_attrs import read_tensor
from opconform.casefile.read.values import read_scalar
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.substitution import Computed
from opconform.model.program import FromTensor
from opconform.model.registry import Registry, op_of_node
from opconform.wording import count, unknown
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Attr
from opconform_reference.core.containers import ValueType
from opconform_reference.core.dtypes import DType
from opconform_reference.core.op import LATEST_OPSET, USERS, Attrs, Op
from opconform_reference.core.operand_types import check_attr_dtypes

_NAME_A_TYPE = ("to", "stash_type", "output_dtype", "precision", "softmax_precision")


def read_opset(node: Node) -> int:
    opset = node.integer(1)
    if opset > LATEST_OPSET:
        raise node.mistake(f"opset {opset} is newer than the newest known, {LATEST_OPSET}")
    return opset


def resolve_op(node: Node, opset: int, registry: Registry) -> Op:
    name = node.text("an op's name")
    domain, _, op_type = name.rpartition(".")
    if op := registry.lookup(name, opset) or op_of_node(registry, domain, op_type, opset):
        return op
    if versions := registry.versions(name):
        first = versions[0].since
        raise node.mistake(f"{name} has no version at opset {opset}: the first here is {first}")
    raise node.mistake(unknown("op", name, registry.names()))


def attr_nodes(node: Node | None, op: Op) -> dict[str, Node]:
    """Return the attrs that a case gives, without those that are null."""
    if node is None or node.value is None:
        return {}
    if op.domain == USERS and not op.attrs and node.keys:
        raise node.mistake(
            f"{op.name} has no attrs: they are its reference's keyword-only parameters, after a `*`"
        )
    fields = node.fields(op.attrs, "a mapping of attrs", f"{op.name} attr")
    return {name: value for name, value in fields.items() if value.value is not None}


def attr_spelled(name: str, value: Node) -> Attr:
    """Return an attr of a fused op, whose type follows from how its value is written."""
    is_dtype = name in _NAME_A_TYPE and dtypes.parse_dtype(value.spelling)
    return Attr(name, "dtype" if is_dtype else "any")


def read_attrs(
    given: dict[str, Node], op: Op, read_in_scope: Callable[[Node, Attr], Any]
) -> dict[str, Any]:
    """Return every attr of the op, with defaults for those that are not given.

    `read_in_scope` reads an attr that may name tensors, and returns None for any other.
    """
    attrs = {name: attr.default for name, attr in op.attrs.items()}
    for name, node in given.items():
        with node.source:
            attr = op.attrs[name]
            attrs[name] = read_in_scope(node, attr) or _read_attr(node, attr)
            if not attr.settable and attrs[name] != attr.default:
                raise node.mistake(f"{op.label} has no attr {name!r}: it is in other opsets")
    if given and (problem := check_attr_dtypes(op, attrs)):
        next(iter(given.values())).report(problem)
    return attrs


def check_attrs(given: dict[str, Node], op: Op, dtype: DType | None, at: Node) -> None:
    """Report required attrs that are missing, and numbers that the data's dtype can't hold."""
    for name, attr in op.attrs.items():
        if attr.required and name not in given:
            at.report(f"{op.name} needs the attr {name!r}")
        elif attr.kind == "scalar" and name in given and dtype:
            with at.source:
                read_scalar(given[name], dtype)


def settle_outputs(op: Op, attrs: Attrs, asked: int | None, at: Node) -> tuple[Attrs, int]:
    """Return the attrs, with any that follow from the number of outputs, and that number."""
    is_known = not any(isinstance(value, FromTensor) for value in attrs.values())
    attrs, required = op.arity(attrs, asked) if op.arity and is_known else (attrs, op.outputs)
    if asked is not None and not required <= asked <= op.max_outputs:
        bound = f"at least {required}" if asked < required else f"at most {op.max_outputs}"
        at.report(f"the case asks for {count(asked, 'output')}, and {op.label} gives {bound}")
    return attrs, asked or max(required, 1)


def _integer(node: Node) -> int:
    return int(read_scalar(node, DType.INT64))


def _text(node: Node) -> str:
    return node.text()  # not `Node.text` itself, which would pass over a `Computed` node's own


def _float32(node: Node) -> float:
    """Read a number, and round it to float32 as ONNX does with a float attr."""
    return float(DType.FLOAT32.numpy.type(read_scalar(node, DType.FLOAT32)))


def _scalar(node: Node) -> int | float:
    if node.is_flag_word():
        return node.flag()
    number = node.number()
    return node.integer() if number and float(number).is_integer() else number


def _value_type(node: Node) -> ValueType:
    if not isinstance(node.value, dict):
        return ValueType(node.dtype())
    fields = node.fields(["sequence"], "a type")
    if "sequence" not in fields:
        raise node.expected("a dtype, or {sequence: DTYPE}")
    return ValueType(fields["sequence"].dtype(), is_sequence=True)


def _list_of(read: Callable[[Node], Any]) -> Callable[[Node], tuple[Any, ...]]:
    return lambda node: tuple(read(item) for item in node.items())


def _anything(node: Node) -> Any:
    """Read an attr of a user's op, whose type follows from how it is written."""
    if isinstance(node.value, list):
        return tuple(map(_anything, node.value))
    if node.is_flag_word() and not node.quoted:
        return node.flag()
    return node.number() if isinstance(node.value, str) and node.is_number() else node.plain()


_READERS: dict[str, Callable[[Node], Any]] = {
    "int": _integer,
    "float": _float32,
    "flag": Node.flag,
    "text": _text,
    "ints": _list_of(_integer),
    "floats": _list_of(_float32),
    "texts": _list_of(_text),
    "scalar": _scalar,
    "dtype": Node.dtype,
    "int_or_ints": lambda node: _READERS["ints" if isinstance(node.value, list) else "int"](node),
    "tensor": read_tensor,
    "type": _value_type,
    "any": _anything,
}


def _read_attr(node: Node, attr: Attr) -> Any:
    is_word = isinstance(node, Computed) or (isinstance(node.value, str) and not node.is_number())
    wants_word = attr.kind == "any" and isinstance(attr.default, str)
    value = _read_as(node, "text" if is_word and wants_word else attr.kind)
    if attr.choices and value not in attr.choices:
        raise node.mistake(unknown(attr.name, node.spelling, map(str, attr.choices)))
    return value


@functools.lru_cache(maxsize=1024)
def _read_as(node: Node, kind: str) -> Any:
    return _READERS[kind](node)
