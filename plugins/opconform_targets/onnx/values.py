"""ONNX's types and data files for tensors, sequences, optionals and maps."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from onnx import OptionalProto, SequenceProto, TensorProto, helper, numpy_helper

from opconform_reference.core.containers import Option, TensorSequence, ValueType, unwrapped
from opconform_reference.core.dtypes import dtype_of
from opconform_reference.core.outputs import map_tensors


def type_of(value: Any, shape: str = "") -> Any:
    """Return a value's `TypeProto`. A plain tensor's has its `sizes`, its `rank`, or neither."""
    if isinstance(value, Option):
        inner = named_type(ValueType(value.dtype, value.of_sequence))
        return helper.make_optional_type_proto(inner)
    if isinstance(value, TensorSequence):
        return named_type(ValueType(value.dtype, is_sequence=True))
    if isinstance(value, list):
        return helper.make_sequence_type_proto(type_of(value[0], shape))
    if isinstance(value, Mapping):
        key, item = next(iter(value.items()))
        key_type = TensorProto.STRING if isinstance(key, str) else TensorProto.INT64
        return helper.make_map_type_proto(key_type, type_of(item, shape))
    sizes = {"sizes": value.shape, "rank": [None] * value.ndim}.get(shape)
    element = helper.np_dtype_to_tensor_dtype(dtype_of(value).numpy)
    return helper.make_tensor_type_proto(element, sizes)


def named_type(named: ValueType) -> Any:
    tensor = helper.make_tensor_type_proto(helper.np_dtype_to_tensor_dtype(named.dtype.numpy), None)
    return helper.make_sequence_type_proto(tensor) if named.is_sequence else tensor


def proto_of(value: Any, name: str) -> Any:
    """Return a tensor, a sequence or an optional as ONNX's test data holds it."""
    if isinstance(value, Option):
        proto = OptionalProto(name=name)
        proto.elem_type = OptionalProto.SEQUENCE if value.of_sequence else OptionalProto.TENSOR
        for element in value:
            field = proto.sequence_value if value.of_sequence else proto.tensor_value
            field.CopyFrom(proto_of(element, ""))
        return proto
    if isinstance(value, TensorSequence):
        tensors = [proto_of(item, "") for item in value]
        return SequenceProto(name=name, elem_type=SequenceProto.TENSOR, tensor_values=tensors)
    return numpy_helper.from_array(value, name)


def fed(value: Any) -> Any:
    """Return a copy of an input as runtimes' Python APIs take it: an array, a list, or None."""
    copy = unwrapped(map_tensors(np.array, value))
    return list(copy) if isinstance(copy, list) else copy
