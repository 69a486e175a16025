"""Sample names. They key shards and known failures, so they ignore how a value is typed."""

import functools
import hashlib
import re
import unicodedata
from collections.abc import Mapping

from opconform.casefile.syntax.node import Node
from opconform_reference.core import dtypes

_LONGEST_PART = 48
_UNSAFE = re.compile(r"[^\w.+-]")


def safe(text: str) -> str:
    """Return the text without the characters that `-k`, node ids and shells give a meaning to."""
    return _UNSAFE.sub("_", unicodedata.normalize("NFC", text))


@functools.lru_cache(maxsize=4096)
def canonical(node: Node) -> str:
    """Return the same text for all spellings of a value."""
    value = node.value
    if isinstance(value, dict):
        pairs = sorted(f"{key}: {canonical(child)}" for key, child in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(canonical, value))}]"
    if node.is_flag_word() and not node.quoted:
        return str(node.flag()).lower()
    if type(value) in (int, float) or node.is_number():
        return repr(node.number()).removesuffix(".0")
    if value is None:
        return "null"
    return dtypes.parse_dtype(node.spelling) or node.spelling


def sample_name(case: str, bindings: Mapping[str, Node]) -> str:
    order = sorted(bindings, key=lambda name: (name != "shape", name != "dtype", name))
    return "-".join([safe(case), *(_part(name, bindings[name]) for name in order)])


@functools.lru_cache(maxsize=4096)
def _part(name: str, node: Node) -> str:
    if name == "shape":
        return "x".join(canonical(size) for size in node.value) or "scalar"
    if name == "dtype":
        return canonical(node)
    part = _labelled(name, node)
    if len(part) <= _LONGEST_PART and not _UNSAFE.search(part):
        return part
    # What is cut or replaced must still tell the values apart.
    digest = hashlib.sha256(canonical(node).encode()).hexdigest()[:8]
    return f"{safe(part)[: _LONGEST_PART - 9]}_{digest}"


def _labelled(label: str, node: Node) -> str:
    text = _flat(node)
    return f"{label}_{text}" if text[:1].isalpha() else label + text


def _flat(node: Node) -> str:
    if isinstance(node.value, dict):
        keys = sorted(node.value, key=str)
        return "_".join(_labelled(str(key), node.value[key]) for key in keys) or "empty"
    if isinstance(node.value, list):
        nested = any(isinstance(child.value, list | dict) for child in node.value)
        return ("__" if nested else "_").join(map(_flat, node.value)) or "empty"
    return canonical(node)
