"""Notices a solution that replaces the functions by which it is checked or timed."""

import sys
import time
from typing import Any

import torch

from opconform.execute.effects import WrongStructure

_WATCHED: tuple[tuple[Any, tuple[str, ...]], ...] = (
    (torch, ("allclose", "isclose", "equal")),
    (torch.testing, ("assert_close",)),
    (torch.Tensor, ("numpy", "detach")),
    (torch.accelerator, ("synchronize",)),
    (torch.cuda, ("synchronize", "Event")),
    (torch.cuda.Event, ("elapsed_time", "record")),
    (time, ("perf_counter", "time")),
)


class Originals:
    """Those functions, and all of opconform's own that this process has loaded, as they are now."""

    def __init__(self) -> None:
        modules = [x for name, x in list(sys.modules.items()) if name.startswith("opconform")]
        classes = {
            x
            for module in modules
            for x in vars(module).values()
            if isinstance(x, type) and x.__module__ == module.__name__
        }
        places = [(owner, name) for owner, names in _WATCHED for name in names]
        for owner in (*modules, *classes):
            places += [(owner, name) for name, x in vars(owner).items() if callable(x)]
        self._functions = [(owner, name, vars(owner).get(name)) for owner, name in places]

    def require_unchanged(self) -> None:
        for owner, name, function in self._functions:
            if vars(owner).get(name) is not function:
                raise WrongStructure(f"it replaces {owner.__name__}.{name}")
