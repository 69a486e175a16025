"""Reads one node of an ONNX model as a `Step`: the reverse of what `model.py` does with one."""

from collections.abc import Callable
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from opconform.model.program import Step
from opconform.model.registry import default_registry, op_of_node
from opconform_reference.core import dtypes
from opconform_reference.core.attr import Attr, Tensor
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import LATEST_OPSET, ONNX, Op
from opconform_reference.core.operand_types import check_attr_dtypes
from opconform_targets.onnx.model import schema_of

# Gives the value of a tensor by its name, or None if that is not known before the node runs.
ValueOf = Callable[[str], Any]


class NotConvertible(Exception):
    """Says why a model, or one of its nodes, has no counterpart in opconform."""


def step_of(node: Any, opset: int, value_of: ValueOf, name: str | None = None) -> Step:
    """Return a node as a step, or raise `NotConvertible`.

    Args:
        node: The `NodeProto`.
        opset: The model's version of ONNX's default domain.
        value_of: It is asked for the inputs that are attrs here, such as a Reshape's shape.
        name: The step's name. The default is the node's, or else that of its first output.
    """
    op = op_of(node, opset)
    inputs, settings = _split_inputs(node, op, opset)
    given = {each.name: _attribute(each, op) for each in node.attribute}
    for key, source in settings.items():
        if not isinstance(value := value_of(source), np.ndarray):
            raise NotConvertible(f"the graph computes the {key} of its {op.name}")
        given[key] = _setting(value, op.attrs[key], op)
    given = {key: value for key, value in given.items() if value is not None}
    attrs = {key: given.get(key, attr.default) for key, attr in op.attrs.items()}
    _check_attrs(op, attrs)
    outputs = _outputs(node)
    settled = op.arity(attrs, len(outputs))[0] if op.arity else attrs
    return Step(name or node.name or outputs[0], op, inputs, outputs, settled, frozenset(given))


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


def dtype_named(code: int) -> DType:
    """Return the dtype that one of ONNX's type numbers stands for."""
    try:
        name = dtypes.name_of(helper.tensor_dtype_to_np_dtype(code))
    except KeyError:
        name = f"number {code}"
    if dtype := dtypes.parse_dtype(name):
        return dtype
    raise NotConvertible(f"opconform has no dtype {name}")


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
    if problem := check_attr_dtypes(op, attrs):
        raise NotConvertible(problem)


def _attribute(attribute: Any, op: Op) -> Any:
    if attribute.name not in op.attrs:
        raise NotConvertible(f"opconform's {op.label} has no attr {attribute.name}")
    value, kind = helper.get_attribute_value(attribute), op.attrs[attribute.name].kind
    if kind == "tensor":
        return Tensor(array_of(value))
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


def _setting(array: Array, attr: Attr, op: Op) -> Any:
    if dtypes.name_of(array.dtype) not in dtypes.ALL:
        raise NotConvertible(f"the {attr.name} of a {op.name} is {array.dtype}")
    numbers = dtypes.widen(array).ravel().tolist()
    if attr.kind == "floats":
        return tuple(numbers) or None  # before opset 13, Resize spelled an omitted input so
    if attr.kind == "ints" or (attr.kind == "int_or_ints" and array.ndim):
        return tuple(map(int, numbers))
    if len(numbers) != 1:
        raise NotConvertible(f"the {attr.name} of a {op.name} is not one number")
    [number] = numbers
    return (
        number
        if attr.kind in ("scalar", "float")
        else bool(number)
        if attr.kind == "flag"
        else int(number)
    )
