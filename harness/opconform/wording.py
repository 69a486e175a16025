"""Small pieces of messages."""

import difflib
from collections.abc import Iterable
from typing import Any


def nearest(word: str, valid: Iterable[str]) -> str | None:
    by_lower_case = {each.lower(): each for each in sorted(valid)}
    close = difflib.get_close_matches(word.lower()[:100], by_lower_case, n=1, cutoff=0.6)
    return by_lower_case[close[0]] if close else None


def unknown(what: str, word: str, valid: Iterable[str]) -> str:
    """Say that a word is unknown, and name the nearest valid one, or all if they are few."""
    choices = sorted(valid)
    problem = f"unknown {what} {shorten(word)!r}"
    if guess := nearest(word, choices):
        return f"{problem}: did you mean {guess!r}?"
    if not choices:
        return f"{problem}: there are none here"
    return f"{problem}: expected one of {', '.join(choices)}" if len(choices) <= 20 else problem


def shorten(text: str, length: int = 60) -> str:
    return text if len(text) <= length else text[: length - 3] + "..."


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def show(value: Any) -> str:
    """Return a shape or an attr, as a case file would spell it."""
    if isinstance(value, tuple | list):
        return f"[{', '.join(map(show, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    return f"{value:.7g}" if isinstance(value, float) else str(value)


def describe_exception(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".strip().removesuffix(":")
