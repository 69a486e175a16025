"""ONNX's types and data files for tensors, sequences, optionals and maps."""

from collections.abc import Mapping, Sequence
from typing import Any

from onnx import OptionalProto, SequenceProto, TensorProto, helper, numpy_helper, shape_inference

from opconform_reference.core.containers import Option, TensorSequence, ValueType
from opconform_reference.core.dtypes import dtype_of


def type_of(value: Any, shape: str = "") -> Any:
    """Return a value's `TypeProto`. `shape` says what a tensor declares: "sizes", "rank" or ""."""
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


def declare_outputs(model: Any, examples: Sequence[Any]) -> None:
    """Give a model's outputs their examples' types and ranks, and leave the sizes undeclared."""
    for index, (declared, x) in enumerate(zip(model.graph.output, examples, strict=False)):
        if isinstance(x, TensorSequence) and not x:  # it does not show what it would hold
            declared.type.CopyFrom(shape_inference.infer_shapes(model).graph.output[index].type)
        if x is not None and not declared.type.WhichOneof("value"):
            declared.type.CopyFrom(type_of(x, "rank"))


def named_type(named: ValueType) -> Any:
    """Return the `TypeProto` of a tensor or a sequence, without a shape."""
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
