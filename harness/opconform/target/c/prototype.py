"""Reads the prototype of a C function, as a header spells it."""

import re
from dataclasses import dataclass

import numpy as np

from opconform.wording import unknown
from opconform_reference.core import dtypes

_OF_THIS_PLATFORM = {
    "float": np.float32,
    "double": np.float64,
    "bool": np.bool_,
    "_Bool": np.bool_,
    "char": np.byte,
    "unsigned char": np.ubyte,
    "short": np.short,
    "unsigned short": np.ushort,
    "int": np.intc,
    "unsigned": np.uintc,
    "long": np.long,
    "unsigned long": np.ulong,
    "long long": np.longlong,
    "unsigned long long": np.ulonglong,
    "size_t": np.uintp,
    "uintptr_t": np.uintp,
    "ssize_t": np.intp,
    "ptrdiff_t": np.intp,
    "intptr_t": np.intp,
}
_SCALARS = {name: np.dtype(kind).name for name, kind in _OF_THIS_PLATFORM.items()}
_SCALARS |= {f"{name}_t": name for name in dtypes.INTEGERS}
_POINTED_TO = (
    _SCALARS
    | dict.fromkeys(("_Float16", "__fp16", "half", "__half"), "float16")
    | dict.fromkeys(("__bf16", "__nv_bfloat16"), "bfloat16")
)
_IDLE_WORDS = {"const", "volatile", "restrict", "__restrict", "__restrict__", "extern", "struct"}
_INTEGER_WORDS = {"signed", "unsigned", "char", "short", "int", "long"}


@dataclass(frozen=True)
class CType:
    text: str  # as written, with the name
    dtype: str | None  # None for void, and behind a pointer for any type that we don't know
    pointer: bool


@dataclass(frozen=True)
class Prototype:
    symbol: str
    result: CType
    parameters: tuple[CType, ...]


def read_prototype(text: str) -> Prototype:
    """Read a C prototype. Raises `ValueError` if it can't be understood."""
    bare = re.sub(r'/\*.*?\*/|//[^\n]*|"C"', " ", text, flags=re.DOTALL).strip().removesuffix(";")
    match = re.fullmatch(r"([\w\s*]*[\s*])(\w+)\s*\(([\w\s*,\[\]]*)\)", bare)
    if not match:
        example = "void relu(const float *x, float *y, size_t n)"
        raise ValueError(f"{text!r} is not a plain C prototype, such as {example!r}")
    result, symbol, inside = match.groups()
    parameters = [] if inside.strip() in ("", "void") else list(map(_read_type, inside.split(",")))
    for each in parameters:
        if not (each.pointer or each.dtype):
            raise ValueError(f"{symbol} can't have the parameter {each.text!r}")
    return Prototype(symbol, _read_type(result), tuple(parameters))


def _read_type(text: str) -> CType:
    text = " ".join(text.split())
    stars = text.count("*") + text.count("[")
    if stars > 1:
        raise ValueError(f"{text!r} is a pointer to pointers, which no tensor is")
    written = re.findall(r"\w+", re.split(r"[*\[]", text)[0])
    name = _type_name([word for word in written if word not in _IDLE_WORDS])
    if stars:
        return CType(text, _POINTED_TO.get(name), True)
    if name != "void" and name not in _SCALARS:
        problem = unknown("C type", name, _SCALARS)
        raise ValueError(f"{text!r}: {problem} (write a typedef as the type that it stands for)")
    return CType(text, _SCALARS.get(name), False)


def _type_name(words: list[str]) -> str:
    """Return a type's name from its words, which the parameter's name may follow."""
    if not words or words[0] not in _INTEGER_WORDS:
        return "int" if words[:1] == ["enum"] else "".join(words[:1])
    if "double" in words:
        return "long double"
    sign = ["unsigned"] if "unsigned" in words else []
    return " ".join(sign + [word for word in words if word in ("char", "short", "long")]) or "int"
