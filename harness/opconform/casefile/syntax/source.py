"""A file that is being read."""

import copy
from collections.abc import Collection, Iterable
from pathlib import Path
from types import TracebackType
from typing import Any

from opconform.model.mistakes import FileError, Location, Mistake, shortest_name
from opconform.wording import shorten, unknown

_MOST_NAMES_TO_GUESS_FROM = 200


class Source:
    """A file being read, and the mistakes found in it so far."""

    def __init__(self, path: Path, label: str | None = None) -> None:
        self.path = path
        self.label = label or shortest_name(path)
        self.mistakes: dict[str, Mistake] = {}
        self.paths = {path}  # this file, and those that it takes cases from
        self._reports = [0]  # a list, so that the sources of taken cases share it
        self._note = ""

    def taking(self, path: Path, label: str, taken_at: str) -> "Source":
        """Return the source of a case that this file takes from another.

        Its mistakes are collected with this file's, and each names the place that took the case.
        """
        self.paths.add(path)
        taken = copy.copy(self)
        taken.path, taken.label, taken._note = path, label, f" (taken by {taken_at})"
        return taken

    @property
    def reports(self) -> int:
        """How often a mistake has been reported, repeats included."""
        return self._reports[0]

    def location(self, line: int, column: int) -> Location:
        return Location(self.path, self.label, line, column, self._note)

    def mistake(self, line: int, column: int, cause: str) -> Mistake:
        return self.location(line, column).mistake(cause)

    def report(self, mistake: Mistake) -> None:
        self._reports[0] += 1
        self.mistakes.setdefault(str(mistake), mistake)

    def raise_mistakes(self, readable: Iterable[Any] = ()) -> None:
        if self.mistakes:
            raise FileError(self.mistakes.values(), readable)

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None
    ) -> bool:
        if isinstance(error, Mistake):
            self.report(error)
        return isinstance(error, Mistake)


def unknown_name(what: str, name: str, defined: Collection[str]) -> str:
    """Say that a name is not among those that a file defines, and guess which one was meant."""
    # With thousands of names and of mistakes, the guesses would take minutes.
    if len(defined) > _MOST_NAMES_TO_GUESS_FROM:
        return f"unknown {what} {shorten(name)!r}"
    return unknown(what, name, defined)
