"""RegexFullMatch. Its patterns are RE2's, which are rewritten here as Python's."""

import functools
import re
import sys

import numpy as np

from opconform_reference.core.dtypes import STRING, Array
from opconform_reference.core.validity import InvalidInput, require
from opconform_reference.ops.text import op

# Each pair of characters is a range. In RE2 these classes hold ASCII only, and \s has no \v.
_CLASSES = {
    "d": "09",
    "s": "\t\n\f\r  ",
    "w": "09AZ__az",
    "alnum": "09AZaz",
    "alpha": "AZaz",
    "ascii": "\0\x7f",
    "blank": "\t\t  ",
    "cntrl": "\0\x1f\x7f\x7f",
    "digit": "09",
    "graph": "!~",
    "lower": "az",
    "print": " ~",
    "punct": "!/:@[`{~",
    "space": "\t\r  ",
    "upper": "AZ",
    "word": "09AZ__az",
    "xdigit": "09AFaf",
}
_PLACES = {"$": r"\Z", r"\z": r"\Z", r"\A": r"\A", r"\b": r"(?a:\b)", r"\B": r"(?a:(?!\b))"}
_ESCAPE = r"\\x\{[0-9a-fA-F]{1,6}\}|\\x[0-9a-fA-F]{2}|\\."
_MEMBER = re.compile(rf"\[:\^?[a-z]+:\]|{_ESCAPE}|.", re.DOTALL)
_TOKEN = re.compile(
    rf"(?P<quoted>\\Q.*?(?:\\E|\Z))|(?P<set>\[\^?\]?(?:\[:\^?[a-z]+:\]|\\.|[^\]\\])*+\])"
    rf"|(?P<group>\(\?(?:P?<\w+>|[is]*(?:-[is]+)?:)|\A\(\?[is]+\))"
    rf"|(?P<repeat>(?:[*+?]|\{{[0-9]+(?:,[0-9]*)?\}})\??)|\(\?|{_ESCAPE}|.",
    re.DOTALL,
)


@op("RegexFullMatch", {20: STRING})
def regex_full_match(x: Array, *, pattern: str | None = None) -> Array:
    require(pattern is not None, "`pattern` is needed")
    matches = map(_compiled(pattern or "").fullmatch, x.flat)
    return np.fromiter(map(bool, matches), bool).reshape(x.shape)


@functools.lru_cache(maxsize=64)
def _compiled(pattern: str) -> re.Pattern[str]:
    parts, repeats = [], False
    for token in _TOKEN.finditer(pattern):
        require(not (repeats and token["repeat"]), "RE2 allows no repeat of a repeat")
        repeats = bool(token["repeat"])
        parts.append(_translated(token))
    try:
        return re.compile("".join(parts))
    except (re.error, RecursionError) as error:
        raise InvalidInput(f"`pattern` is no regular expression: {error}") from None


def _translated(token: re.Match[str]) -> str:
    text = token[0]
    if token["quoted"]:
        return re.escape(text[2:].removesuffix(r"\E"))
    if token["set"]:
        start = 2 if text.startswith("[^") else 1
        members = _MEMBER.findall(text[start:-1])
        return text[:start] + "".join(x if x == "-" else _member(x) for x in members) + "]"
    if token["group"]:
        return "(?:" if text.endswith(">") else text
    if token["repeat"]:
        counts = re.findall("[0-9]+", text)
        require(
            all(len(n) < 9 and int(n) <= 1000 for n in counts), "RE2 repeats at most 1000 times"
        )
        return text
    require(text not in ("(?", "[", "\\"), _unknown(text))
    if text in _PLACES or text in "()|.^":
        return _PLACES.get(text, text)
    return f"[{_member(text)}]"


def _member(text: str) -> str:
    """Return a character or a named class, as it stands between Python's brackets."""
    if len(text) == 1:
        return re.escape(text)
    if text.startswith(r"\x") and len(text) > 2:
        code = int(text[2:].strip("{}"), 16)
        require(code <= sys.maxunicode, _unknown(text))
        return f"\\U{code:08x}"
    name = text.strip("\\[:^]")
    if name.lower() in _CLASSES:
        return _ranges(_CLASSES[name.lower()], is_negated="^" in text or name.isupper())
    is_literal = (
        len(text) == 2 and text.isascii() and (text[1] in "afnrtv" or not text[1].isalnum())
    )
    require(is_literal, _unknown(text))
    return text


def _ranges(ends: str, is_negated: bool) -> str:
    lows, highs = [*map(ord, ends[::2])], [*map(ord, ends[1::2])]
    if is_negated:
        lows, highs = [0, *(x + 1 for x in highs)], [*(x - 1 for x in lows), sys.maxunicode]
    return "".join(f"\\U{a:08x}-\\U{b:08x}" for a, b in zip(lows, highs, strict=True) if a <= b)


def _unknown(text: str) -> str:
    return (
        f"`pattern` has {text}, which is not in the part of RE2's syntax that the reference reads"
    )
