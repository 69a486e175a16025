"""Which faults an op is tried with."""

import functools
import importlib
import pkgutil
from collections.abc import Sequence
from typing import Any

from opconform.audit import families
from opconform.audit.fault import FAMILY_FAULTS, Fault
from opconform.audit.generic import arguments, arithmetic, indexing
from opconform.audit.probe import GraphCall, wrong_result
from opconform.model.sample import Sample
from opconform_reference.core.call import Call
from opconform_reference.core.outputs import Expected, Output, map_tensors


@functools.cache
def family_faults() -> list[Fault]:
    for found in pkgutil.iter_modules(families.__path__):
        importlib.import_module(f"{families.__name__}.{found.name}")
    return FAMILY_FAULTS


def faults_for(samples: Sequence[Sample]) -> list[Fault]:
    """Return the faults to try on the one op that the samples test.

    Only the faults of an op family name their `ops`.
    """
    bugs = indexing.BUGS | arithmetic.BUGS | arguments.BUGS
    if samples[0].graph:
        nodes = {step.op.name for x in samples if x.graph for step in x.graph.steps}
        own = [_in_node(x, op) for x in family_faults() for op in x.ops if op in nodes]
    else:
        bugs |= arguments.bugs_of_signature(samples)
        own = [fault for fault in family_faults() if samples[0].op_name in fault.ops]
    return [Fault(bug, kernel, ()) for bug, kernel in bugs.items()] + own


def _in_node(fault: Fault, op: str) -> Fault:
    """Return the fault of one op as a fault of a fused kernel that holds the op."""

    def node(call: Call) -> list[Output]:
        wrong = wrong_result(fault.kernel, call) if call.op.name == op else None
        if wrong is None:
            return call.expected()
        outputs: list[Output] = map_tensors(Expected.exactly, wrong)
        return outputs

    def kernel(call: Call) -> Any:
        assert isinstance(call, GraphCall)
        return tuple(map_tensors(Expected.rounded, call.run(node)))

    return Fault(f"{fault.bug} in its {op}", kernel, ())
