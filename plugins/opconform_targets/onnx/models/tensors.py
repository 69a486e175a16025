"""`Tensors`: the values of a model's tensors, each kept only for as long as it is needed."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from opconform.model.program import Step
from opconform_targets.onnx.models.graph import ModelGraph, Node
from opconform_targets.onnx.nodes import self_contained, step_of


class Tensors(dict[str, Any]):
    """A weight is read anew each time. Each of the `runs` keeps what it reads until it ends."""

    def __init__(
        self, graph: ModelGraph, inputs: Mapping[str, Any], runs: Iterable[Sequence[Node]] = ()
    ) -> None:
        super().__init__(inputs)
        self.graph = graph
        self._last_use = {name: x[-1].place for name, x in graph.readers.items() if x}
        for run in runs:
            for name in (name for node in run for name in node.reads):
                self._last_use[name] = max(self._last_use[name], run[-1].place)
        self._last_use |= dict.fromkeys(graph.outputs, len(graph.nodes))

    def __missing__(self, name: str) -> Any:
        return self.graph.weight(name)

    def has(self, name: str) -> bool:
        return name in self or name in self.graph.weights

    def step_of(self, node: Node) -> Step:
        """Return a node as a step, whose settings are the values that the node reads now.

        Raises `NotConvertible` if the node has no reference.
        """
        step = step_of(node.proto, node.opset, self.__getitem__, node.name)
        return self_contained(step, node.opset, self.__getitem__)

    def release(self, done: Node) -> None:
        """Forget the tensors that no node after this one needs."""
        for name in [name for name in self if self._last_use.get(name, 0) <= done.place]:
            del self[name]
