"""Spells an ONNX model and its inputs as a case: the reverse of `onnx_model`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from opconform.casefile.write import writer
from opconform.model.registry import default_registry
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import Array
from opconform_reference.core.op import DEFAULT_OPSET, LATEST_OPSET, ONNX, ONNX_ML, Op
from opconform_targets.onnx.importer.sources import NotConvertible, fed_inputs

_OLDEST_OPSET = 11
_CONSTANT_TYPES = {"value_float": "f4", "value_floats": "f4", "value_int": "i8", "value_ints": "i8"}


def case_of(model: Any, given: Sequence[Any]) -> dict[str, Any]:
    """Return a model as a case, without a name or `expect`. One node gives a case of that op."""
    declared = {each.domain or "ai.onnx": each.version for each in model.opset_import}
    own_opset = declared.get("ai.onnx", DEFAULT_OPSET)
    opset = min(max(own_opset, _OLDEST_OPSET), LATEST_OPSET)
    nodes = [node for node in model.graph.node if node.op_type != "Constant"]
    ops = [_op_of(node, own_opset, opset) for node in nodes]
    constants = _constants(model)
    known = dict(zip((each.name for each in fed_inputs(model)), given, strict=True)) | constants
    steps = [_step(node, op, opset, known) for node, op in zip(nodes, ops, strict=True)]

    def tensor(source: str, **keys: Any) -> dict[str, Any]:
        if not isinstance(known.get(source), np.ndarray):
            raise NotConvertible("an input is no tensor")
        check_value(known[source])
        return writer.tensor(known[source], constant=source in constants or None, **keys)

    outputs = [each.name for each in model.graph.output]
    if len(model.graph.node) == len(steps) == 1 and set(outputs) <= set(nodes[0].output):
        [step] = steps
        inputs = [tensor(name) if name else None for name in step["inputs"]]
        return {"op": step["op"], "opset": opset, "inputs": inputs, "attrs": step["attrs"]}
    read = dict.fromkeys(name for step in steps for name in step["inputs"] if name in known)
    inputs = [tensor(name, name=name) for name in read]
    return {"opset": opset, "inputs": inputs, "graph": {"nodes": steps, "outputs": outputs}}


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


def _op_of(node: Any, own_opset: int, opset: int) -> Op:
    domain = ONNX if node.domain == "ai.onnx" else node.domain
    versions = default_registry().versions(node.op_type, domain)
    if not versions or domain not in (ONNX, ONNX_ML):
        raise NotConvertible(
            f"opconform has no op {'.'.join(filter(None, [domain, node.op_type]))}"
        )
    if domain == ONNX_ML:
        return versions[-1]
    if own_opset > onnx.defs.onnx_opset_version() or not onnx.defs.has(node.op_type, own_opset):
        raise NotConvertible(f"this onnx has no {node.op_type} at opset {own_opset}")
    since = onnx.defs.get_schema(node.op_type, own_opset).since_version
    op = default_registry().lookup(node.op_type, opset)
    if not op or op.since != since:
        span = f"opsets {_OLDEST_OPSET} to {LATEST_OPSET}"
        raise NotConvertible(f"{node.op_type}-{since} is outside {span}")
    return op


def _constants(model: Any) -> dict[str, Array]:
    constants = {each.name: numpy_helper.to_array(each) for each in model.graph.initializer}
    for node in model.graph.node:
        for attribute in node.attribute if node.op_type == "Constant" else ():
            value = helper.get_attribute_value(attribute)
            if attribute.name == "value":
                constants[node.output[0]] = numpy_helper.to_array(value)
            elif attribute.name in _CONSTANT_TYPES:
                constants[node.output[0]] = np.array(value, _CONSTANT_TYPES[attribute.name])
            else:
                raise NotConvertible(f"a Constant has a {attribute.name}")
    return constants


def _step(node: Any, op: Op, opset: int, known: Mapping[str, Any]) -> dict[str, Any]:
    """Return a node of a case's graph. Inputs that are settings become attrs."""
    schema = onnx.defs.get_schema(op.name, opset if op.domain == ONNX else op.since, op.domain)
    attrs = {each.name: _attribute(each, op) for each in node.attribute}
    operands = {operand.name for operand in op.operands}
    inputs = []
    for index, source in enumerate(node.input):
        name = schema.inputs[min(index, len(schema.inputs) - 1)].name.lower()
        if name not in op.attrs or name in schema.attributes or name in operands:
            inputs.append(source or None)
        elif source:
            if not isinstance(known.get(source), np.ndarray):
                raise NotConvertible(f"the graph computes the {name} of its {op.name}")
            attrs[name] = _setting(known[source], op.attrs[name].kind)
    while inputs and inputs[-1] is None:
        inputs.pop()
    made = [name or f"{node.output[0]}/{index}" for index, name in enumerate(node.output)]
    attrs = writer.attrs(attrs, attrs)
    return {"op": op.name, "inputs": inputs, "outputs": made, "attrs": attrs or None}


def _attribute(attribute: Any, op: Op) -> Any:
    if attribute.name not in op.attrs:
        raise NotConvertible(f"opconform's {op.label} has no attr {attribute.name}")
    value = helper.get_attribute_value(attribute)
    if op.attrs[attribute.name].kind == "dtype":
        name = helper.tensor_dtype_to_np_dtype(value).name if value else None
        if name and name not in dtypes.ALL:
            raise NotConvertible(f"opconform has no dtype {name.replace('object', 'string')}")
        return name
    if isinstance(value, list):
        return [_plain(item) for item in value]
    return _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, float):
        return np.array(value, np.float32)  # so that it is written with float32's digits
    if not isinstance(value, int):
        raise NotConvertible("an attribute is neither a number nor text")
    return value


def _setting(value: Array, kind: str) -> Any:
    check_value(value)
    if kind == "floats" and not value.size:
        return None  # before opset 13, Resize spelled an omitted input so
    if kind in ("int", "scalar") and value.size == 1:
        return int(value.item()) if kind == "int" else value.reshape(())
    return value.reshape(-1) if kind == "ints" else value
