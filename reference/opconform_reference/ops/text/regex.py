"""RegexFullMatch. Its patterns are RE2's, which are rewritten here as Python's."""

import functools
import re
import sys

import numpy as np

from opconform_reference.core.dtypes import STRING, Array
from opconform_reference.core.openness import may_be
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import InvalidInput, require
from opconform_reference.ops.text import op

# Each pair of characters is a range. In RE2 these classes hold ASCII only, and \s has no \v.
_CLASSES = {
    r"\d": "09",
    r"\s": "\t\n\f\r  ",
    r"\w": "09AZ__az",
    "[:alnum:]": "09AZaz",
    "[:alpha:]": "AZaz",
    "[:ascii:]": "\0\x7f",
    "[:blank:]": "\t\t  ",
    "[:cntrl:]": "\0\x1f\x7f\x7f",
    "[:digit:]": "09",
    "[:graph:]": "!~",
    "[:lower:]": "az",
    "[:print:]": " ~",
    "[:punct:]": "!/:@[`{~",
    "[:space:]": "\t\r  ",
    "[:upper:]": "AZ",
    "[:word:]": "09AZ__az",
    "[:xdigit:]": "09AFaf",
}
_PLACES = {"$": r"\Z", r"\z": r"\Z", r"\A": r"\A", r"\b": r"(?a:\b)", r"\B": r"(?a:(?!\b))"}
_ESCAPE = r"\\x\{[0-9a-fA-F]{1,6}\}|\\x[0-9a-fA-F]{2}|\\."
_COUNT = "(?:0|[1-9][0-9]*)"  # with a leading zero, RE2 takes the braces as they are
_IGNORES_CASE = re.compile(r"\(\?s*i")
_TURKISH_I = re.compile("[\u0130\u0131]")
_MEMBER = re.compile(rf"\[:\^?\w+:\]|{_ESCAPE}|.", re.DOTALL)
_TOKEN = re.compile(
    rf"(?P<quoted>\\Q.*?(?:\\E|\Z))|(?P<set>\[\^?\]?(?:\[:\^?\w+:\]|\\.|[^\]\\])*+\])"
    rf"|(?P<group>\(\?(?:P?<\w+>|[is]*(?:-[is]+)?:)|\A\(\?[is]+\))"
    rf"|(?P<repeat>(?:[*+?]|\{{{_COUNT}(?:,{_COUNT}?)?\}})\??)|\(\?|{_ESCAPE}|.",
    re.DOTALL,
)


@op("RegexFullMatch", {20: STRING})
def regex_full_match(x: Array, *, pattern: str | None = None) -> Expected:
    require(pattern is not None, "`pattern` is needed")
    matches = map(_compiled(pattern or "").fullmatch, x.flat)
    y = np.fromiter(map(bool, matches), bool).reshape(x.shape)
    if not _IGNORES_CASE.search(pattern or ""):
        return Expected(y)
    # Python takes the dotted I and the dotless i for cases of i, and RE2 does not.
    is_open = [bool(_TURKISH_I.search(f"{pattern}{text}")) for text in x.flat]
    return Expected(y, advisory=may_be(np.array(is_open, bool).reshape(x.shape), False, True))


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
        return _set(text)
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
    return _named_class(text) or _character(text)


def _set(text: str) -> str:
    """Return a set as a choice among its members, since a negated class can't stand in brackets."""
    is_negated = text.startswith("[^")
    members, choices = _MEMBER.findall(text[1 + is_negated : -1]), []
    while members:
        first = members.pop(0)
        if named := _named_class(first):
            choices.append(named)
        elif len(members) > 1 and members[0] == "-":
            choices.append(f"[{_character(first)}-{_character(members[1])}]")
            del members[:2]
        else:
            choices.append(_character(first))
    require(choices, _unknown(text))
    return f"(?:(?{'!' if is_negated else '='}{'|'.join(choices)})(?s:.))"


def _named_class(text: str) -> str | None:
    r"""Return a class such as \d or [:^alpha:] as a set, or None for any other text.

    Python's own negation applies after it has folded the cases, as RE2's does.
    """
    is_negated = text.startswith("[:^") or text.isupper()
    if not (ends := _CLASSES.get(text.lower() if len(text) == 2 else text.replace("[:^", "[:"))):
        return None
    pairs = zip(ends[::2], ends[1::2], strict=True)
    ranges = "".join(f"{_character(low)}-{_character(high)}" for low, high in pairs)
    return f"[^{ranges}]" if is_negated else f"[{ranges}]"


def _character(text: str) -> str:
    """Return a character or an escape in a form that Python reads in brackets and outside them."""
    if len(text) == 1:
        return re.escape(text)
    if text.startswith(r"\x") and len(text) > 2:
        code = int(text[2:].strip("{}"), 16)
        require(code <= sys.maxunicode, _unknown(text))
        return f"\\U{code:08x}"
    is_literal = (
        len(text) == 2 and text.isascii() and (text[1] in "afnrtv" or not text[1].isalnum())
    )
    require(is_literal, _unknown(text))
    return text


def _unknown(text: str) -> str:
    return (
        f"`pattern` has {text}, which is not in the part of RE2's syntax that the reference reads"
    )
