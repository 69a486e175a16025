"""Finds the bundled ops: every module of every family, with no list to keep."""

import functools
import importlib
import pkgutil

import opconform_reference
from opconform_reference.op import DECLARED, Op


@functools.cache
def bundled_ops() -> tuple[Op, ...]:
    """Every version of every bundled op."""
    for module in pkgutil.walk_packages(opconform_reference.__path__, "opconform_reference."):
        importlib.import_module(module.name)
    return tuple(sorted(DECLARED, key=lambda op: (op.name, op.since)))
