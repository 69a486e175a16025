"""StringConcat, StringSplit and StringNormalizer."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Literal

import numpy as np

from opconform_reference.core.attr import Texts
from opconform_reference.core.dtypes import STRING, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be, may_be_anything, unsettled
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import broadcast, require
from opconform_reference.ops.binary.broadcasting import stretched_size
from opconform_reference.ops.text import op

_SPACES = " \t\n\r\f\v"
_GAP = re.compile(f"[{_SPACES}]+")


def _texts(items: Iterable[str], shape: Shape) -> Array:
    return np.array(list(items), object).reshape(shape)


@op("StringConcat", {20: STRING}, max_output_size=stretched_size)
def string_concat(x: Array, y: Array) -> Array:
    x, y = broadcast(x, y)
    return _texts(map(str.__add__, x.flat, y.flat), x.shape)


def _negative_count(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    return "ONNX gives a negative `maxsplit` no meaning" if (attrs["maxsplit"] or 0) < 0 else None


@op("StringSplit", {20: STRING}, outputs=2, ambiguity=_negative_count)
def string_split(
    x: Array, *, delimiter: str | None = None, maxsplit: int | None = None
) -> tuple[Expected, Expected]:
    """docs/bounds/text.md lists what is left open."""
    most = -1 if maxsplit is None else maxsplit
    # ONNX's own code is Python's, which keeps the spaces after the last part.
    pythons = [text.split(delimiter or None, most) for text in x.flat]
    rows = pythons if delimiter else [_split_at_spaces(text, most) for text in x.flat]
    width = max(map(len, rows), default=0)

    def padded(lists: list[list[str]]) -> Array:
        return _texts(
            (part for row in lists for part in [*row, *[""] * width][:width]), (*x.shape, width)
        )

    parts, other = padded(rows), padded(pythons)
    counts = np.array(list(map(len, rows)), np.int64).reshape(x.shape)
    odd = (not delimiter and any(c.isspace() and c not in _SPACES for c in s) for s in x.flat)
    has_odd_space = np.fromiter(odd, bool).reshape(x.shape)
    is_empty = np.asarray(x == "")
    open_parts = may_be(parts != other, other) | may_be(has_odd_space[..., None], other)
    open_counts = may_be(is_empty, 0) | may_be_anything(has_odd_space)
    open_width = unsettled(has_odd_space.any() or (width and is_empty.all()))
    return Expected(parts, advisory=open_parts | open_width), Expected(counts, advisory=open_counts)


def _split_at_spaces(text: str, most: int) -> list[str]:
    if not (inner := text.strip(_SPACES)):
        return []
    return _GAP.split(inner, maxsplit=max(most, 0)) if most else [inner]


_CHANGES: dict[str, Callable[[str], str]] = {"LOWER": str.lower, "UPPER": str.upper, "NONE": str}


@op("StringNormalizer", {10: STRING})
def string_normalizer(
    x: Array,
    *,
    case_change_action: Literal["LOWER", "UPPER", "NONE"] = "NONE",
    is_case_sensitive: bool = False,
    locale: str | None = None,
    stopwords: Texts | None = None,
) -> Expected:
    """Beyond ASCII the case of a letter depends on the locale, and so is left open."""
    require(x.ndim == 1 or (x.ndim == 2 and len(x) == 1), "the shape must be [C] or [1, C]")
    has_dotless_i = (locale or "").lower().startswith(("tr", "az"))

    def by_letter(change: Callable[[str], str], only_ascii: bool = False) -> Callable[[str], str]:
        def changed(c: str) -> str:
            return change(c) if len(change(c)) == 1 and (c.isascii() or not only_ascii) else c

        return lambda text: "".join(map(changed, text))

    def kept(fold: Callable[[str], str]) -> list[str]:
        dropped = set(map(fold, stopwords or ()))
        return [text for text in x.flat if fold(text) not in dropped] or [""]

    folds = (by_letter(str.lower), by_letter(str.lower, only_ascii=True), str.casefold)
    words, *others = map(kept, [str] if is_case_sensitive else folds)
    shape, change = (*x.shape[:-1], len(words)), _CHANGES[case_change_action]
    y = _texts(map(by_letter(change), words), shape)
    is_open = has_dotless_i or any(each != words for each in others)
    advisory = unsettled(is_open or not x.size) | may_be_anything(is_open)
    for reading in (change, by_letter(change, only_ascii=True)):
        other = _texts(map(reading, words), shape)
        advisory |= may_be(other != y, other)
    return Expected(y, advisory=advisory)
