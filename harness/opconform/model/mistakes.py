"""Mistakes in a file, each with its place."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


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


@dataclass(frozen=True, slots=True)
class Location:
    """A place in a case file or a known-failure file. Lines and columns count from 1."""

    path: Path
    label: str  # what messages call the file
    line: int
    column: int
    note: str = ""  # for a case that was taken from another file: where it was taken

    def __str__(self) -> str:
        return f"{self.label}:{self.line}"

    def mistake(self, cause: str) -> Mistake:
        return Mistake(self.label, self.line, self.column, cause + self.note)


def shortest_name(path: Path) -> str:
    """Return a file's path from the working folder if it is under that, and else its full path."""
    full = Path(os.path.abspath(path))
    return str(full.relative_to(Path.cwd()) if full.is_relative_to(Path.cwd()) else full)
