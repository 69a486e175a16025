"""`ModelGraph`: the nodes of a model in the order in which they are judged, and its weights."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from onnx import helper, inliner, numpy_helper
from onnx.external_data_helper import uses_external_data

from opconform.model.registry import default_registry, op_of_node
from opconform.model.signature import ModelError
from opconform.wording import describe_exception
from opconform_reference.core.dtypes import Array
from opconform_reference.core.op import DEFAULT_OPSET, Op
from opconform_targets.onnx.models.file import OnnxFile, subgraphs
from opconform_targets.onnx.nodes import array_of

_CONSTANT_TYPES = {"value_float": "f4", "value_floats": "f4", "value_int": "i8", "value_ints": "i8"}
_RANDOM = ("Random", "Bernoulli", "Multinomial")


@dataclass(eq=False)
class Node:
    proto: Any
    name: str
    op: Op | None  # None if it has no reference
    opset: int
    reads: tuple[str, ...]  # with the outer tensors that its subgraphs read
    writes: tuple[str, ...]
    place: int = 0  # in the graph's `nodes`
    is_constant: bool = False  # it depends on weights alone

    @property
    def op_type(self) -> str:
        return self.op.name if self.op else f"{self.proto.domain}.{self.proto.op_type}".lstrip(".")


class ModelGraph:
    """Functions are inlined, Constant nodes become weights, and unused nodes are left out.

    `given` has the values of the inputs, which win over any initializer of the same name. An If
    that one of them decides is replaced by its branch, as in a decoder with `use_cache_branch`.
    """

    def __init__(self, file: OnnxFile, given: Mapping[str, Array]) -> None:
        self.file = file
        self.model = _without_functions(file) if file.proto.functions else file.proto
        graph = self.model.graph
        versions = (x.version for x in self.model.opset_import if x.domain in ("", "ai.onnx"))
        self.opset: int = next(versions, DEFAULT_OPSET)
        self.outputs = [each.name for each in graph.output]
        self.weights = {each.name: each for each in graph.initializer if each.name not in given}
        self.producers: dict[str, Node] = {}
        nodes = []
        for number, proto in enumerate(self._with_branches(graph.node, given)):
            if (tensor := _constant_of(proto)) is not None:
                self.weights[proto.output[0]] = tensor
            else:
                nodes.append(node := self._node(proto, number))
                self.producers.update(dict.fromkeys(node.writes, node))
        self.inputs = [each for each in graph.input if each.name not in self.weights]
        self.nodes = self._in_order(nodes)
        self.readers: dict[str, list[Node]] = defaultdict(list)
        for place, node in enumerate(self.nodes):
            node.place = place
            for name in node.reads:
                self.readers[name].append(node)

    @property
    def may_draw(self) -> bool:
        """Whether two runs of the model may rightly differ."""
        return any(_may_draw(node.proto) for node in self.nodes)

    def is_constant(self, name: str) -> bool:
        return name in self.weights or (name in self.producers and self.producers[name].is_constant)

    def weight(self, name: str) -> Array:
        tensor = self.weights[name]
        if uses_external_data(tensor):
            tensor = onnx.TensorProto.FromString(tensor.SerializeToString())
            self.file.load(tensor)
        try:
            return array_of(tensor)
        except (ValueError, TypeError, KeyError) as error:
            raise ModelError(f"the weight {name!r} is damaged: {error}") from None

    def _with_branches(self, nodes: Iterable[Any], given: Mapping[str, Array]) -> Iterator[Any]:
        for node in nodes:
            flag = given.get(node.input[0]) if node.op_type == "If" and node.input else None
            if flag is None or flag.size != 1:
                yield node
                continue
            branch = helper.get_node_attr_value(node, "then_branch" if flag else "else_branch")
            self.weights |= {each.name: each for each in branch.initializer}
            yield from self._with_branches(branch.node, given)
            for inner, outer in zip(branch.output, node.output, strict=False):
                if inner.name != outer:
                    yield helper.make_node(
                        "Identity", [inner.name], [outer], f"{node.name}/{outer}"
                    )

    def _node(self, proto: Any, number: int) -> Node:
        # ONNX Runtime's optimizer writes this op into models from before ONNX had it.
        opset = max(self.opset, 17) if proto.op_type == "LayerNormalization" else self.opset
        op = op_of_node(default_registry(), proto.domain, proto.op_type, opset)
        reads = tuple(dict.fromkeys(_reads(proto)))
        name = proto.name or f"{proto.op_type}_{number}"
        return Node(proto, name, op, opset, reads, tuple(filter(None, proto.output)))

    def _in_order(self, nodes: list[Node]) -> list[Node]:
        """Return the file's order, but with what is computed from weights just before its use.

        Otherwise every dequantized weight might be in memory at once.
        """
        needed = self._with_ancestors(self._producers_of(self.outputs))
        for node in needed:
            node.is_constant = not _may_draw(node.proto) and all(map(self.is_constant, node.reads))
        used = set(needed)
        variable = [node for node in nodes if node in used and not node.is_constant]
        return self._with_ancestors([*variable, *needed])

    def _with_ancestors(self, nodes: Iterable[Node]) -> list[Node]:
        """Return the nodes, each after those that it reads from."""
        done: dict[Node, None] = {}
        started: set[Node] = set()
        stack = list(nodes)[::-1]
        while stack:
            node = stack[-1]
            waiting = [x for x in self._producers_of(node.reads) if x not in done]
            if not waiting:
                done[stack.pop()] = None
            elif node in started:
                raise ModelError(f"the model has a cycle, through the node {node.name!r}")
            else:
                started.add(node)
                stack += waiting[::-1]
        return list(done)

    def _producers_of(self, names: Iterable[str]) -> Iterator[Node]:
        for name in names:
            if name in self.producers:
                yield self.producers[name]
            elif name not in self.weights and all(name != each.name for each in self.inputs):
                raise ModelError(f"the model uses the tensor {name!r}, which nothing makes")


def _without_functions(file: OnnxFile) -> Any:
    try:
        return inliner.inline_local_functions(file.proto)
    except Exception as error:
        problem = describe_exception(error)
        raise ModelError(f"the functions of {file.path.name} can't be inlined: {problem}") from None


def _constant_of(node: Any) -> Any:
    """Return the tensor that a Constant node holds, or None for any other node."""
    if node.op_type != "Constant" or node.domain not in ("", "ai.onnx") or not node.output:
        return None
    for attribute in node.attribute:
        if attribute.name == "value":
            return attribute.t
        if dtype := _CONSTANT_TYPES.get(attribute.name):
            return numpy_helper.from_array(np.array(helper.get_attribute_value(attribute), dtype))
    return None


def _may_draw(node: Any) -> bool:
    if node.op_type == "Dropout":
        return any(node.input[2:])  # without a mode it is not training
    inner = (each for graph in subgraphs(node) for each in graph.node)
    return node.op_type.startswith(_RANDOM) or any(map(_may_draw, inner))


def _reads(node: Any) -> Iterator[str]:
    yield from filter(None, node.input)
    for graph in subgraphs(node):
        own = {each.name for each in [*graph.input, *graph.initializer]}
        own.update(name for inner in graph.node for name in inner.output)
        read = [name for inner in graph.node for name in _reads(inner)]
        yield from (name for name in [*read, *(x.name for x in graph.output)] if name not in own)
