"""Declarative conformance tests for ML kernels and runtimes.

The names in `__all__` are the public interface. Everything below this package is private.
"""

from opconform.compare.assert_close import assert_close
from opconform.graph import Graph
from opconform.own_ops import reference
from opconform.registry import Registry
from opconform.run.kernel import Unsupported
from opconform.run.target import Target
from opconform_reference.outputs import Bounded
from opconform_reference.validity import Invalid as InvalidInput

__all__ = [
    "Bounded",
    "Graph",
    "InvalidInput",
    "Registry",
    "Target",
    "Unsupported",
    "assert_close",
    "reference",
]
