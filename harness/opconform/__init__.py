"""Declarative conformance tests for ML kernels and runtimes.

The names in `__all__` are the public interface. Everything below this package is private.
"""

from opconform.compare.assert_close import assert_close
from opconform.graph import Graph
from opconform.registry import Registry, reference
from opconform.run.kernel import Unsupported
from opconform.run.target import Target
from opconform_reference.outputs import Bounded

__all__ = ["Bounded", "Graph", "Registry", "Target", "Unsupported", "assert_close", "reference"]
