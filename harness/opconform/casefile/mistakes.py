"""Mistakes in a file, each with its place."""

import copy
import os
from collections.abc import Collection, Iterable
from pathlib import Path
from types import TracebackType
from typing import Any

from opconform.wording import shorten, unknown

_MOST_NAMES_TO_GUESS_FROM = 200


class Mistake(Exception):
    """Raised where reading can't go on; `with source:` records it and carries on after."""

    def __init__(self, file: str, line: int, column: int, cause: str) -> None:
        super().__init__(file, line, column, cause)

    def __str__(self) -> str:
        return "{}:{}:{}: {}".format(*self.args)


class FileError(Exception):
    """All the mistakes of a file."""

    def __init__(self, mistakes: Iterable[Mistake], readable: Iterable[Any] = ()) -> None:
        self.readable = list(readable)  # what could be read all the same
        self.mistakes = sorted(mistakes, key=lambda mistake: mistake.args)
        super().__init__("\n".join(map(str, self.mistakes)))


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

    def mistake(self, line: int, column: int, cause: str) -> Mistake:
        return Mistake(self.label, line, column, cause + self._note)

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


def shortest_name(path: Path) -> str:
    """From the working folder, if the file is under it."""
    full = Path(os.path.abspath(path))
    return str(full.relative_to(Path.cwd()) if full.is_relative_to(Path.cwd()) else full)
