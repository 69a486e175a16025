"""Declarative conformance tests for ML kernels and runtimes.

The names in `__all__` are the public interface. Everything below this package is private.
"""

from opconform.assert_close import assert_close
from opconform.checking.check import check
from opconform.checking.record import record
from opconform.model.function_op import CannotJudge
from opconform.model.graph import Graph
from opconform.model.own_ops import reference
from opconform.model.program import Model
from opconform.model.registry import Registry
from opconform.target.kernel import Unsupported
from opconform.target.runtime import Runtime
from opconform.target.target import Target
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import InvalidInput

__all__ = [
    "Bounded",
    "CannotJudge",
    "Graph",
    "InvalidInput",
    "Model",
    "Registry",
    "Runtime",
    "Target",
    "Unsupported",
    "assert_close",
    "check",
    "record",
    "reference",
]
