"""Spells an ONNX model and its inputs as a case."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform.casefile.write import writer
from opconform.model.program import Program
from opconform.model.registry import default_registry
from opconform_reference.core.containers import Container
from opconform_reference.core.op import DEFAULT_OPSET
from opconform_targets.onnx.importer.sources import fed_inputs
from opconform_targets.onnx.nodes import NotConvertible, constant_of, intact_array, step_of

_USUAL_OLDEST = 11  # an older model is raised to this opset, if its ops are the same there


def case_of(model: Any, given: Sequence[Any]) -> dict[str, Any]:
    """Return a model as a case, without a name or `expect`. One node gives a case of that op."""
    declared = {each.domain or "ai.onnx": each.version for each in model.opset_import}
    opset = declared.get("ai.onnx", DEFAULT_OPSET)
    outputs = tuple(each.name for each in model.graph.output)
    constants = {each.name: intact_array(each) for each in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        if node.op_type == "Constant" and set(outputs).isdisjoint(node.output):
            step = step_of(node, opset, constants.get)
            constants[step.outputs[0]] = constant_of(step)
        else:
            nodes.append(node)
    known = dict(zip((each.name for each in fed_inputs(model)), given, strict=True)) | constants
    steps = [step_of(x, opset, known.get, f"{x.op_type}_{n}") for n, x in enumerate(nodes)]
    registry = default_registry()
    program = Program(tuple(steps), outputs)
    if all(registry.lookup(step.op.name, _USUAL_OLDEST) is step.op for step in program.all_steps):
        opset = max(opset, _USUAL_OLDEST)

    def tensor(source: str, **keys: Any) -> dict[str, Any]:
        if not isinstance(known.get(source), np.ndarray | Container):
            raise NotConvertible(f"the input {source!r} is no tensor, sequence or optional")
        return writer.tensor(known[source], constant=source in constants or None, **keys)

    is_alone = len(model.graph.node) == len(steps) == 1 and not steps[0].captured
    if is_alone and set(outputs) <= set(steps[0].outputs):
        [step] = steps
        inputs = [tensor(name) if name else None for name in step.inputs]
        return {
            "op": step.op.name,
            "opset": opset,
            "inputs": inputs,
            "attrs": writer.attrs_of(step),
        }
    read = dict.fromkeys(name for step in steps for name in step.reads if name in known)
    inputs = [tensor(name, name=name) for name in read]
    return {"opset": opset, "inputs": inputs, "graph": writer.graph(program)}
