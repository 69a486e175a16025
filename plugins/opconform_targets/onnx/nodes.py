"""Reads one node of an ONNX model as a `Step`: the reverse of what `model.py` does with one."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from opconform.model.program import FromTensor, Program, Step, Subgraph
from opconform.model.registry import default_registry, op_of_node
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Tensor, as_setting
from opconform_reference.core.containers import ValueType
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import LATEST_OPSET, ONNX, Op
from opconform_reference.core.operand_types import check_attr_dtypes
from opconform_reference.core.validity import InvalidInput
from opconform_targets.onnx.model import schema_of

# Gives the value of a tensor by its name, or None if that is not known before the node runs.
ValueOf = Callable[[str], Any]

# What an attribute must hold, for the kinds of attrs that are converted further.
_HELD_AS: dict[str, Any] = {
    "tensor": (onnx.TensorProto, onnx.SparseTensorProto),
    "graph": onnx.GraphProto,
    "type": onnx.TypeProto,
    "dtype": int,
}


class NotConvertible(Exception):
    """Says why a model, or one of its nodes, has no counterpart in opconform."""


def step_of(node: Any, opset: int, value_of: ValueOf, name: str | None = None) -> Step:
    """Return a node as a step, or raise `NotConvertible`.

    Args:
        node: The `NodeProto`.
        opset: The model's version of ONNX's default domain.
        value_of: It is asked for the inputs that are attrs here, such as a Reshape's shape. One
            that it does not know becomes a `FromTensor`.
        name: The step's name. The default is the node's, or else that of its first output.
    """
    op = op_of(node, opset)
    inputs, settings = _split_inputs(node, op, opset)
    given = {each.name: _attribute(each, op, opset, value_of) for each in node.attribute}
    for key, source in settings.items():
        value = value_of(source)
        try:
            given[key] = FromTensor(source) if value is None else as_setting(value, op.attrs[key])
        except InvalidInput as error:
            raise NotConvertible(f"in a {op.name}, {error}") from None
    given = {key: value for key, value in given.items() if value is not None}
    attrs = {key: given.get(key, attr.default) for key, attr in op.attrs.items()}
    _check_attrs(op, attrs)
    outputs = _outputs(node)
    is_known = not any(isinstance(value, FromTensor) for value in given.values())
    settled = op.arity(attrs, len(outputs))[0] if op.arity and is_known else attrs
    return Step(name or node.name or outputs[0], op, inputs, outputs, settled, frozenset(given))


def self_contained(step: Step, opset: int, value_of: ValueOf) -> Step:
    """Return the step with a Constant in its subgraphs for each tensor that they capture."""

    def constant(name: str) -> Step:
        if not isinstance(value := value_of(name), np.ndarray):
            raise NotConvertible(f"a subgraph captures {name!r}, which is no tensor")
        op = op_of(helper.make_node("Constant", [], [name]), opset)
        attrs = {**dict.fromkeys(op.attrs), "value": Tensor(value)}
        return Step(f"{name}/captured", op, (), (name,), attrs, frozenset({"value"}))

    def closed(body: Subgraph) -> Subgraph:
        steps = (*map(constant, body.captured), *body.program.steps)
        return Subgraph(body.inputs, Program(steps, body.outputs))

    bodies = {name: closed(x) for name, x in step.attrs.items() if isinstance(x, Subgraph)}
    return replace(step, attrs={**step.attrs, **bodies}) if bodies else step


def op_of(node: Any, opset: int) -> Op:
    """Return the version of the op that a node holds, or raise `NotConvertible`."""
    registry, op_type = default_registry(), node.op_type
    op = op_of_node(registry, node.domain, op_type, opset)
    if not op and not op_of_node(registry, node.domain, op_type, None):
        raise NotConvertible(
            f"opconform has no op {'.'.join(filter(None, [node.domain, op_type]))}"
        )
    if op and op.domain != ONNX:
        return op
    if opset > min(onnx.defs.onnx_opset_version(), LATEST_OPSET):
        raise NotConvertible(f"opset {opset} is newer than this onnx or opconform")
    if not onnx.defs.has(op_type, opset):
        raise NotConvertible(f"this onnx has no {op_type} at opset {opset}")
    since = onnx.defs.get_schema(op_type, opset).since_version
    if not op or op.since != since:
        raise NotConvertible(f"opconform has no {op_type}-{since}")
    return op


def array_of(proto: Any) -> Array:
    """Return a `TensorProto` or a `SparseTensorProto` as an array of one of our dtypes."""
    if not isinstance(proto, onnx.SparseTensorProto):
        dtype = dtype_named(proto.data_type)
        return np.asarray(numpy_helper.to_array(proto)).astype(dtype.numpy, copy=False)
    values, places = array_of(proto.values), array_of(proto.indices)
    dense = np.full(tuple(proto.dims), "" if values.dtype == object else 0, values.dtype)
    if places.ndim == 1:
        dense.flat[places] = values
    else:
        dense[tuple(places.T)] = values
    return dense


def intact_array(proto: Any) -> Array:
    """Return `array_of` a tensor, or raise `NotConvertible` if its data does not fit its shape."""
    try:
        return array_of(proto)
    except (ValueError, IndexError):
        raise NotConvertible("a stored tensor is damaged") from None


def dtype_named(code: int) -> DType:
    """Return the dtype that one of ONNX's type numbers stands for."""
    try:
        name = dtypes.name_of(helper.tensor_dtype_to_np_dtype(code))
    except KeyError:
        name = f"number {code}"
    if dtype := dtypes.parse_dtype(name):
        return dtype
    raise NotConvertible(f"opconform has no dtype {name}")


def value_type(proto: Any) -> ValueType:
    """Return the `TypeProto` of a tensor, or of a sequence of tensors."""
    is_sequence = proto.HasField("sequence_type")
    element = proto.sequence_type.elem_type if is_sequence else proto
    if not element.HasField("tensor_type"):
        raise NotConvertible("a value is neither a tensor nor a sequence of tensors")
    return ValueType(dtype_named(element.tensor_type.elem_type), is_sequence)


def constant_of(step: Step) -> Array:
    """Return the tensor that the step of a Constant makes."""
    try:
        return np.asarray(step.call([]).result()[0])
    except InvalidInput as error:
        raise NotConvertible(f"a Constant is invalid: {error}") from None


def _subgraph(graph: Any, opset: int, outer: ValueOf) -> Subgraph:
    """Initializers become Constants, and those that only gave settings are left out."""
    inputs = tuple(each.name for each in graph.input)
    stored = (x for x in graph.initializer if x.name not in inputs)
    nodes = [*(helper.make_node("Constant", [], [x.name], value=x) for x in stored), *graph.node]
    own: dict[str, Any] = dict.fromkeys([*inputs, *(x for node in nodes for x in node.output)])

    def value_of(name: str) -> Any:
        return own[name] if name in own else outer(name)

    steps = []
    for position, node in enumerate(nodes):
        steps.append(step := step_of(node, opset, value_of, f"{node.op_type}_{position}"))
        if step.op.name == "Constant":
            own[step.outputs[0]] = constant_of(step)
    outputs = tuple(each.name for each in graph.output)
    read = {*outputs, *(name for step in steps for name in step.reads)}
    kept = (step for step in steps if step.op.name != "Constant" or step.outputs[0] in read)
    return Subgraph(inputs, Program(tuple(kept), outputs))


def _split_inputs(node: Any, op: Op, opset: int) -> tuple[tuple[str | None, ...], dict[str, str]]:
    """Return the names of the operands, and by attr those of the inputs that are settings."""
    schema, operands = schema_of(op, opset), {operand.name for operand in op.operands}
    inputs, settings = [], {}
    for index, source in enumerate(node.input):
        key = schema.inputs[index].name.lower() if schema and index < len(schema.inputs) else ""
        if key not in op.attrs or key in schema.attributes or key in operands:
            inputs.append(source or None)
        elif source:
            settings[key] = source
    while inputs and inputs[-1] is None:
        inputs.pop()
    return tuple(inputs), settings


def _outputs(node: Any) -> tuple[str, ...]:
    """Return the outputs' names. One that the node skips before a later one gets a name too."""
    names = list(node.output)
    while names and not names[-1]:
        names.pop()
    if not names:
        raise NotConvertible(f"a {node.op_type} has no output")
    return tuple(name or f"{names[-1]}/{index}" for index, name in enumerate(names))


def _check_attrs(op: Op, attrs: dict[str, Any]) -> None:
    for name, attr in op.attrs.items():
        value = attrs[name]
        if attr.required and value is None:
            raise NotConvertible(f"{op.name} needs the attr {name!r}")
        if value != attr.default and not (attr.settable and value in (attr.choices or [value])):
            raise NotConvertible(f"{op.label} does not take {name}={value}")
    # Old exporters wrote integers in Constant-1, which has only floats, and runtimes take them.
    if op.label != "Constant-1" and (problem := check_attr_dtypes(op, attrs)):
        raise NotConvertible(problem)


def _attribute(attribute: Any, op: Op, opset: int, value_of: ValueOf) -> Any:
    if attribute.name not in op.attrs:
        raise NotConvertible(f"opconform's {op.label} has no attr {attribute.name}")
    value, kind = helper.get_attribute_value(attribute), op.attrs[attribute.name].kind
    if not isinstance(value, _HELD_AS.get(kind, object)):
        raise NotConvertible(f"the attr {attribute.name} of a {op.name} is not a {kind}")
    if kind == "tensor":
        return Tensor(intact_array(value))
    if kind == "graph":
        return _subgraph(value, opset, value_of)
    if kind == "type":
        return value_type(value)
    if kind == "dtype":
        return dtype_named(value) if value else None
    if isinstance(value, list):
        return tuple(map(_plain, value))
    return bool(value) if kind == "flag" else _plain(value)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if not isinstance(value, int | float):
        raise NotConvertible("an attribute is neither a number nor text")
    return value
