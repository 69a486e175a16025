"""What a model's file says about its inputs, and which values are valid for them."""

import functools
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto, helper

from opconform.expected.rules import MOVES, kind_of
from opconform.model.sample import Fill, ModelFile
from opconform.model.signature import DeclaredInput, ModelError, Signature
from opconform_reference.core import dtypes
from opconform_reference.core.dtypes import DType
from opconform_targets.onnx.models.file import OnnxFile
from opconform_targets.onnx.models.graph import ModelGraph

# For each op that looks rows up, the position of the table for each position of indices.
_TABLES = {"Gather": {1: 0}, "EmbedLayerNormalization": {0: 2, 1: 4, 8: 3}}
_PASSES_ON = ("Cast", "Where")


def read_signature(path: Path, max_bytes: int) -> Signature:
    """Return a model's signature, or raise `ModelError`."""
    return _read(path, max_bytes, path.is_file() and path.stat().st_mtime_ns)


@functools.lru_cache(maxsize=64)
def _read(path: Path, max_bytes: int, changed_at: int) -> Signature:
    file = OnnxFile(path, max_bytes)
    # What an input is used for may show only inside a branch.
    flags = [
        x.name for x in file.proto.graph.input if x.type.tensor_type.elem_type == TensorProto.BOOL
    ]
    graph = ModelGraph(file, dict.fromkeys(flags, np.array(False)))
    inputs = tuple(_declared(each, graph) for each in graph.model.graph.input)
    ops = frozenset(node.op_type for node in graph.nodes)
    return Signature(ModelFile(path, graph.file.size, ops), graph.opset, inputs)


def _declared(value: Any, graph: ModelGraph) -> DeclaredInput:
    name, tensor = value.name, value.type.tensor_type
    is_known = tensor.elem_type in helper.get_all_tensor_dtypes()
    dtype = dtypes.name_of(helper.tensor_dtype_to_np_dtype(tensor.elem_type)) if is_known else None
    if dtype not in dtypes.ALL:
        raise ModelError(f"the input {name!r} is no tensor of numbers, so opconform can't feed it")
    dims = tuple(
        dim.dim_value
        if dim.HasField("dim_value") and dim.dim_value >= 0
        else dim.dim_param or f"{name}:{axis}"
        for axis, dim in enumerate(tensor.shape.dim)
    )
    fill = _valid_fill(name, DType(dtype), graph)
    has_default = any(each.name == name for each in graph.model.graph.initializer)
    return DeclaredInput(
        name, DType(dtype), dims if tensor.HasField("shape") else None, fill, has_default
    )


def _valid_fill(name: str, dtype: DType, graph: ModelGraph) -> Fill | None:
    """Return a fill that is valid for an input, or None if only the user can tell."""
    if "mask" in name.lower():
        return Fill("constant", (1,))
    if dtype == "bool":
        return Fill("constant", (0,))
    if rows := min(_tables_indexed_by(name, graph), default=0):
        return Fill("uniform", (0, rows if dtype.is_float else min(rows, dtype.limits[1] + 1)))
    if dtype.is_float or not graph.readers[name]:
        return Fill()
    if dtype in ("uint8", "int8"):  # pixels or quantized values
        return Fill("uniform", (dtype.limits[0], dtype.limits[1] + 1))
    return Fill("uniform", (0, 2)) if "position" in name.lower() else None


def _tables_indexed_by(name: str, graph: ModelGraph) -> Iterator[int]:
    """Yield the number of rows of each weight in which an input's values are looked up."""
    names = [name]
    for tensor in names:
        for node in graph.readers[tensor]:
            proto, op = node.proto, node.op
            for indices, table in _TABLES.get(proto.op_type, {}).items():
                if proto.input[indices : indices + 1] == [tensor]:
                    axis = next((each.i for each in proto.attribute if each.name == "axis"), 0)
                    yield from _shape_of_weight(proto.input[table], graph)[axis:][:1]
            if op and (kind_of(op) == MOVES or op.name in _PASSES_ON):
                names += [each for each in node.writes if each not in names]


def _shape_of_weight(name: str, graph: ModelGraph) -> list[int]:
    while (node := graph.producers.get(name)) and node.op_type in ("DequantizeLinear", "Cast"):
        name = node.reads[0]
    return list(graph.weights[name].dims) if name in graph.weights else []
