"""Keeps pytest from rewriting the asserts of our own packages.

It would, for every package that is installed beside a plugin. That passes over their compiled
files, and takes about a second wherever the result can't be cached.
"""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

_OURS = ("opconform", "opconform_reference", "opconform_targets", "pytest_opconform")


class _PlainFinder:
    @staticmethod
    def find_spec(name: str, path: Any, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, path) if name.partition(".")[0] in _OURS else None


def import_plainly() -> None:
    """Import our packages without rewriting their asserts.

    Call it after pytest has added its finder.
    """
    sys.meta_path[:] = [_PlainFinder, *(each for each in sys.meta_path if each is not _PlainFinder)]
