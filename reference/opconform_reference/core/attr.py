"""An op's settings, read from the keyword-only parameters of its reference."""

import functools
import hashlib
import inspect
import math
import types
import typing
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from opconform_reference.core.containers import ValueType, is_numeric_tensor
from opconform_reference.core.dtypes import Array, DType, dtype_of, widen
from opconform_reference.core.flow import Body
from opconform_reference.core.validity import require

Ints = tuple[int, ...]
Floats = tuple[float, ...]
Texts = tuple[str, ...]
Scalar = int | float  # a number of the data operand's dtype


@dataclass(frozen=True, eq=False, repr=False)
class Tensor:
    """The value of an attr that is a tensor. Unlike an array, it compares as other attrs do."""

    array: Array

    @property
    def dtype(self) -> DType:
        return dtype_of(self.array)

    @functools.cached_property
    def _digest(self) -> str:
        is_text = self.dtype == "string"
        content = ascii(self.array.tolist()).encode() if is_text else self.array.tobytes()
        return hashlib.sha256(content).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Tensor) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))

    def __str__(self) -> str:
        return f"{self.dtype} {list(self.array.shape)}"

    def __repr__(self) -> str:
        return f"Tensor({self}, {self._digest})"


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
    "tensor",
    "graph",
    "type",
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
    frozenset({Tensor}): "tensor",
    frozenset({Body}): "graph",
    frozenset({ValueType}): "type",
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


def as_setting(array: Array, attr: Attr) -> Any:
    """Return the value of an attr that a model gives as a tensor, or raise `InvalidInput`."""
    require(is_numeric_tensor(array), f"`{attr.name}` must be a tensor of numbers")
    numbers = widen(array).ravel().tolist()
    if attr.kind == "floats":
        return tuple(numbers) or None  # before opset 13, Resize spelled an omitted input so
    if attr.kind not in ("scalar", "float"):
        require(all(map(math.isfinite, numbers)), f"`{attr.name}` must be finite")
        numbers = list(map(bool if attr.kind == "flag" else int, numbers))
    if attr.kind == "ints" or (attr.kind == "int_or_ints" and array.ndim):
        return tuple(numbers)
    require(len(numbers) == 1, f"`{attr.name}` must be one number")
    return numbers[0]
