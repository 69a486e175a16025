"""What ONNX's shape inference knows about a model's tensors before it runs."""

import contextlib
import math
from collections.abc import Mapping, Sequence
from typing import Any

import onnx
from onnx import helper
from onnx.external_data_helper import uses_external_data

from opconform_reference.core.dtypes import Array
from opconform_targets.onnx.models.graph import ModelGraph

_SETTING = 64  # elements; inference has no use for the values of a larger weight

Dims = list[int | str | None]


def declared_dims(graph: ModelGraph) -> dict[str, Dims]:
    """Return the tensors' dimensions as a runtime sees them, with names for the dynamic ones."""
    return {name: _dims(kind) for name, kind in _inferred(graph, graph.inputs).items()}


def estimated_bytes(graph: ModelGraph, inputs: Mapping[str, Array]) -> dict[str, int]:
    """Return each tensor's size. One of unknown shape counts as much as its largest source."""
    types = _inferred(graph, [value_info(name, x, x.shape) for name, x in inputs.items()])
    sizes = {name: x.nbytes for name, x in inputs.items()}
    sizes |= {name: _bytes(x.data_type, x.dims) for name, x in graph.weights.items()}
    for node in graph.nodes:
        sources = [name for name in node.reads if node.is_constant or not graph.is_constant(name)]
        for name in node.writes:
            dims: list[Any] = _dims(types[name]) if name in types else [None]
            if all(isinstance(each, int) for each in dims):
                sizes[name] = _bytes(types[name].elem_type, dims)
            else:
                sizes[name] = max((sizes[each] for each in sources), default=0)
    return sizes


def value_info(name: str, array: Array, dims: Sequence[int | str | None]) -> Any:
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), dims)


def _bytes(element: int, dims: Sequence[int]) -> int:
    is_known = element in helper.get_all_tensor_dtypes()
    return math.prod(dims) * (helper.tensor_dtype_to_np_dtype(element).itemsize if is_known else 4)


def _dims(tensor_type: Any) -> Dims:
    dims = tensor_type.shape.dim
    return [dim.dim_value if dim.HasField("dim_value") else dim.dim_param or None for dim in dims]


def _inferred(graph: ModelGraph, inputs: Sequence[Any]) -> dict[str, Any]:
    """Return the type of each tensor whose rank is known. The large weights are not copied."""
    model = onnx.ModelProto(ir_version=onnx.IR_VERSION, opset_import=graph.model.opset_import)
    skeleton = model.graph
    skeleton.node.extend(node.proto for node in graph.nodes)
    skeleton.input.extend(inputs)
    for name, weight in graph.weights.items():
        if math.prod(weight.dims) > _SETTING or uses_external_data(weight):
            skeleton.input.append(
                helper.make_tensor_value_info(name, weight.data_type, weight.dims)
            )
        else:
            skeleton.initializer.append(weight)
            skeleton.initializer[-1].name = name
    # The shapes only guide the check. It is for the runtime to refuse an invalid model.
    with contextlib.suppress(onnx.shape_inference.InferenceError, onnx.checker.ValidationError):
        skeleton = onnx.shape_inference.infer_shapes(model, data_prop=True).graph
    types = {each.name: each.type.tensor_type for each in [*skeleton.input, *skeleton.value_info]}
    return {name: each for name, each in types.items() if each.HasField("shape")}
