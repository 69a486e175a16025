"""Builds a built-in target from its package, which has a module for each family of ops."""

import importlib
import pkgutil
from pathlib import Path

from opconform.target.kernel import Kernel

KNOWN = Path(__file__).with_name("known")


def kernels_of(package: str) -> list[Kernel]:
    """Return the kernels of every module in the package that has a `target`."""
    found = pkgutil.iter_modules(importlib.import_module(package).__path__, f"{package}.")
    modules = [importlib.import_module(each.name) for each in found]
    return [kernel for each in modules if hasattr(each, "target") for kernel in each.target.kernels]
