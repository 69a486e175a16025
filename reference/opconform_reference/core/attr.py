"""An op's settings, read from the keyword-only parameters of its reference."""

import inspect
import types
import typing
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from opconform_reference.core.dtypes import DType

Ints = tuple[int, ...]
Floats = tuple[float, ...]
Texts = tuple[str, ...]
Scalar = int | float  # a number of the data operand's dtype

Kind = Literal[
    "int",
    "float",
    "flag",
    "text",
    "ints",
    "floats",
    "texts",
    "scalar",
    "dtype",
    "int_or_ints",
    "any",
]

_KINDS: dict[frozenset[Any], Kind] = {
    frozenset({int}): "int",
    frozenset({float}): "float",
    frozenset({bool}): "flag",
    frozenset({str}): "text",
    frozenset({Ints}): "ints",
    frozenset({Floats}): "floats",
    frozenset({Texts}): "texts",
    frozenset({int, float}): "scalar",
    frozenset({DType}): "dtype",
    frozenset({int, Ints}): "int_or_ints",
}


@dataclass(frozen=True)
class Attr:
    """One attribute of an op, such as `axis`, with its type and its default."""

    name: str
    kind: Kind = "any"
    default: Any = None
    required: bool = False
    choices: tuple[Any, ...] = ()
    settable: bool = True  # False in a version that lacks it: the default reproduces that version


def read_attr(parameter: inspect.Parameter) -> Attr:
    """Return the attr that an annotated parameter of a bundled reference declares."""
    hint = parameter.annotation
    is_union = typing.get_origin(hint) in (typing.Union, types.UnionType)
    members = frozenset(typing.get_args(hint) if is_union else [hint]) - {type(None)}
    choices: tuple[Any, ...] = ()
    for member in members:
        if typing.get_origin(member) is Literal:
            choices = typing.get_args(member)
            members = frozenset({type(choices[0])})
    kind = _KINDS[members]
    required = parameter.default is parameter.empty
    default = None if required else parameter.default
    if kind == "float" and default is not None:
        default = float(np.float32(default))  # as ONNX stores it
    return Attr(parameter.name, kind, default, required, choices)
