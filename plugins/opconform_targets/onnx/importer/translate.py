"""Spells an ONNX model and its inputs as a case."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.casefile.write import writer
from opconform.model.program import Program
from opconform.model.registry import default_registry
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array
from opconform_reference.core.op import DEFAULT_OPSET
from opconform_reference.core.validity import InvalidInput
from opconform_targets.onnx.importer.sources import fed_inputs
from opconform_targets.onnx.nodes import NotConvertible, array_of, step_of

_USUAL_OLDEST = 11  # an older model is raised to this opset, if its ops are the same there


def case_of(model: Any, given: Sequence[Any]) -> dict[str, Any]:
    """Return a model as a case, without a name or `expect`. One node gives a case of that op."""
    declared = {each.domain or "ai.onnx": each.version for each in model.opset_import}
    opset = declared.get("ai.onnx", DEFAULT_OPSET)
    outputs = tuple(each.name for each in model.graph.output)
    constants = {each.name: array_of(each) for each in model.graph.initializer}
    nodes = []
    for node in model.graph.node:
        if node.op_type == "Constant" and node.output[0] not in outputs:
            constants[node.output[0]] = _constant(node, opset)
        else:
            nodes.append(node)
    known = dict(zip((each.name for each in fed_inputs(model)), given, strict=True)) | constants
    steps = [step_of(x, opset, known.get, f"{x.op_type}_{n}") for n, x in enumerate(nodes)]
    registry = default_registry()
    if all(registry.lookup(step.op.name, _USUAL_OLDEST) is step.op for step in steps):
        opset = max(opset, _USUAL_OLDEST)

    def tensor(source: str, **keys: Any) -> dict[str, Any]:
        if not isinstance(known.get(source), np.ndarray):
            raise NotConvertible("an input is no tensor")
        check_value(known[source])
        return writer.tensor(known[source], constant=source in constants or None, **keys)

    if len(model.graph.node) == len(steps) == 1 and set(outputs) <= set(steps[0].outputs):
        [step] = steps
        inputs = [tensor(name) if name else None for name in step.inputs]
        return {
            "op": step.op.name,
            "opset": opset,
            "inputs": inputs,
            "attrs": writer.attrs_of(step),
        }
    read = dict.fromkeys(name for step in steps for name in step.inputs if name and name in known)
    inputs = [tensor(name, name=name) for name in read]
    return {"opset": opset, "inputs": inputs, "graph": writer.graph(Program(tuple(steps), outputs))}


def check_value(value: Any) -> None:
    if isinstance(value, list):
        for item in value:
            check_value(item)
    elif isinstance(value, np.ndarray):
        if dtypes.name_of(value.dtype) not in dtypes.ALL:
            kind = "string" if value.dtype.kind in "OSU" else value.dtype
            raise NotConvertible(f"opconform has no dtype {kind}")
    elif not isinstance(value, Mapping):
        raise NotConvertible("an output is optional")


def _constant(node: Any, opset: int) -> Array:
    """Return a Constant's tensor. Old models hold integers in a version that has only floats."""
    step = step_of(node, max(opset, 9), lambda name: None)
    try:
        return np.asarray(step.call([]).result()[0])
    except InvalidInput as error:
        raise NotConvertible(f"a Constant is invalid: {error}") from None
