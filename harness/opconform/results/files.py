"""Writes a file whole or not at all, and never over one that opconform did not write."""

import os
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

# An empty file of these kinds is part of a project. Any other is a place kept, as by mktemp.
_SOURCES = (".py", ".yaml", ".yml", ".ini", ".toml")


class Kind(NamedTuple):
    """A kind of report. One may replace another of its kind."""

    name: str
    is_at: Callable[[Path], bool]


def check_writable(path: Path, kind: Kind | None) -> None:
    """Raise `OSError` unless the path is free, or holds a report of this kind."""
    if not path.exists():
        return
    if kind is None:
        raise FileExistsError(f"{path} exists already, so nothing was written")
    # Renaming would put a plain file in the place of a device such as /dev/null.
    if not path.is_file():
        raise OSError(f"{path} is not a plain file")
    is_blank = not path.stat().st_size and path.suffix not in _SOURCES
    if not (is_blank or kind.is_at(path)):
        raise FileExistsError(f"{path} exists and is not {kind.name}, so it was left as it is")


def write_file(path: Path, text: str, kind: Kind | None) -> None:
    """Write a file, after the same check as `check_writable`."""
    check_writable(path, kind)
    path = Path(os.path.realpath(path))
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("x", encoding="utf-8", errors="backslashreplace") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(1000)
