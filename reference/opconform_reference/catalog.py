"""Finds the bundled ops: every module of every family, with no list to keep."""

import functools
import importlib
import pkgutil

from opconform_reference import ops
from opconform_reference.core.op import DECLARED, Op


@functools.cache
def bundled_ops() -> tuple[Op, ...]:
    """Return every version of every bundled op."""
    for module in pkgutil.walk_packages(ops.__path__, f"{ops.__name__}."):
        importlib.import_module(module.name)
    return tuple(sorted(DECLARED, key=lambda op: (op.name, op.since)))
