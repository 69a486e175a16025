"""`Pieces`: runs a model, or any set of its nodes, on a runtime that reads ONNX."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor
from opconform.model.program import OnnxBytes
from opconform.target.kernel import Unsupported
from opconform.trial.judge import outputs_of
from opconform_reference.core.containers import Container
from opconform_targets.onnx.models.graph import ModelGraph, Node
from opconform_targets.onnx.models.shapes import declared_dims, value_info
from opconform_targets.onnx.models.tensors import Tensors
from opconform_targets.onnx.values import type_of

LARGEST_MESSAGE = 2**31 - 2**20  # protobuf serializes nothing larger
_LONGEST_SHAPE = 32


class Pieces:
    """Both ways of running raise `Mismatch` or `Unsupported` if the runtime gives no outputs."""

    def __init__(self, graph: ModelGraph, executor: Executor) -> None:
        self._graph, self._executor = graph, executor
        self._dims = declared_dims(graph)

    def run_whole(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Run the model as its file has it."""
        return self._ask(self._graph.file.serialized(), inputs, self._graph.outputs)

    def run(
        self, nodes: Iterable[Node], outputs: Sequence[str], tensors: Tensors
    ) -> dict[str, Any]:
        """Run some nodes on the values that `tensors` has for their inputs."""
        source, nodes = self._graph.model, self._with_constant_ancestors(nodes)
        # Before IR version 4, an initializer had to be an input too.
        model = onnx.ModelProto(ir_version=max(source.ir_version, 4))
        model.opset_import.extend(source.opset_import)
        model.graph.name = source.graph.name or "model"
        model.graph.node.extend(node.proto for node in nodes)
        model.graph.output.extend(map(helper.make_empty_tensor_value_info, outputs))
        made = {name for node in nodes for name in node.writes}
        feeds = {}
        for name in dict.fromkeys(x for node in nodes for x in node.reads if x not in made):
            if name in self._graph.weights:
                model.graph.initializer.add().CopyFrom(self._graph.weights[name])
                model.graph.initializer[-1].name = name
            elif name in self._graph.producers and _is_like_a_shape(tensors[name]):
                # In the whole model, a runtime works computed shapes out when it compiles.
                model.graph.initializer.append(numpy_helper.from_array(tensors[name], name))
            else:
                feeds[name] = tensors[name]
                model.graph.input.append(self._input(name, feeds[name]))
        self._graph.file.load_into(model)
        serialized = model.SerializeToString()
        del model
        return self._ask(serialized, feeds, outputs)

    def _ask(self, model: bytes, feeds: Mapping[str, Any], names: Sequence[str]) -> dict[str, Any]:
        outputs = outputs_of(self._executor.run(OnnxBytes(model, feeds)))
        if len(outputs) != len(names):
            raise Mismatch("structure", f"got {len(outputs)} outputs, expected {len(names)}")
        arrays = (np.asarray(x) if isinstance(x, np.generic) else x for x in outputs)
        return dict(zip(names, arrays, strict=True))

    def _with_constant_ancestors(self, nodes: Iterable[Node]) -> list[Node]:
        """Add the nodes that compute weights, so that the runtime takes those for constants."""
        found = list(nodes)
        seen = set(found)
        for node in found:
            for parent in filter(None, map(self._graph.producers.get, node.reads)):
                if parent.is_constant and parent not in seen:
                    seen.add(parent)
                    found.append(parent)
        return sorted(seen, key=lambda node: node.place)

    def _input(self, name: str, value: Any) -> Any:
        """Declare an input. What is dynamic in the model stays so: it may get other kernels."""
        if isinstance(value, Container):
            return helper.make_value_info(name, type_of(value))
        if not isinstance(value, np.ndarray):
            raise Unsupported(f"{name!r} is no tensor")
        dims = self._dims.get(name, [])
        if len(dims) != value.ndim:
            return value_info(name, value, value.shape)
        pairs = zip(dims, value.shape, strict=True)
        return value_info(name, value, [n if isinstance(dim, int) else dim for dim, n in pairs])


def _is_like_a_shape(value: Any) -> bool:
    is_array = isinstance(value, np.ndarray)
    return is_array and value.dtype == np.int64 and value.ndim < 2 and value.size <= _LONGEST_SHAPE
