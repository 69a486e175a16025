"""`Graph`: nodes joined by the tensors that they name."""

import graphlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from opconform.wording import unknown


class GraphError(ValueError):
    """Not a graph. `node` is the position of the node at fault, if one is."""

    def __init__(self, message: str, node: int | None = None) -> None:
        super().__init__(message)
        self.node = node


@dataclass(frozen=True)
class _Node:
    name: str
    inputs: tuple[str, ...]
    outputs: tuple[str, ...]


class Graph:
    """A directed acyclic graph of ops, for assertions about its nodes and edges.

    A tensor that no node makes comes from the *source*, and the graph's outputs go to the *sink*.

    Args:
        nodes: One mapping for each node, in any order, as in a case file. It has `op`, `inputs`
            and `outputs`, and may have `name` and `attrs`. A node without a name is called by its
            op and position, as in `Mul_2`.
        inputs: The names of the graph's inputs. If they are given, no other tensor may come from
            the source.
        outputs: The names of the graph's outputs. The default is the tensors that no node reads.

    Raises:
        ValueError: The graph is empty, or has a cycle, an unknown tensor, two nodes of one name or
            two producers of one tensor.

    Examples:
        >>> import opconform
        >>> tanh = {"name": "tanh", "op": "Tanh", "inputs": ["x"], "outputs": ["t"]}
        >>> square = {"name": "square", "op": "Mul", "inputs": ["t", "t"], "outputs": ["y"]}
        >>> graph = opconform.Graph([tanh, square])
    """

    def __init__(
        self,
        nodes: Iterable[Mapping[str, Any]],
        *,
        inputs: Sequence[str] | None = None,
        outputs: Sequence[str] | None = None,
    ) -> None:
        self._nodes = [_read_node(node, position) for position, node in enumerate(nodes)]
        if not self._nodes:
            raise GraphError("a graph needs at least one node")
        self._producers = self._find_producers(inputs or ())
        if inputs is not None:
            self._refuse_unknown_tensors([*inputs, *self._producers])
        self._reads = {(node.name, tensor) for node in self._nodes for tensor in node.inputs}
        self._edges = {
            (self._producers[tensor], tensor, consumer)
            for consumer, tensor in self._reads
            if tensor in self._producers
        }
        self.names = tuple(node.name for node in self._nodes)
        self.results = tuple(self._producers)
        self.order = self._sort()
        self.outputs = self._find_outputs(outputs)

    @property
    def num_nodes(self) -> int:
        """The number of nodes, without the source and the sink.

        Examples:
            >>> graph.num_nodes
            2
        """
        return len(self._nodes)

    @property
    def num_edges(self) -> int:
        """The number of edges between nodes: one for each producer, tensor and consumer.

        Examples:
            >>> graph.num_edges  # `square` reads `t` twice, which is one edge
            1
        """
        return len(self._edges)

    def has_node(self, name: str) -> bool:
        """Return whether the graph has a node of this name.

        Args:
            name: The node's name, which is not its op.

        Examples:
            >>> graph.has_node("tanh")
            True
        """
        return name in self.names

    def has_edge(self, producer: str, tensor: str, consumer: str) -> bool:
        """Return whether one node reads a tensor that another makes.

        Args:
            producer: The name of the node that makes the tensor.
            tensor: The tensor's name.
            consumer: The name of the node that reads it.

        Examples:
            >>> graph.has_edge("tanh", "t", "square")
            True
        """
        return (producer, tensor, consumer) in self._edges

    def has_edge_from_source(self, node: str, tensor: str) -> bool:
        """Return whether a node reads a tensor that is an input of the graph.

        Args:
            node: The node's name.
            tensor: The tensor's name.

        Examples:
            >>> graph.has_edge_from_source("tanh", "x")
            True
        """
        return (node, tensor) in self._reads and tensor not in self._producers

    def has_edge_to_sink(self, node: str, tensor: str) -> bool:
        """Return whether a node makes a tensor that is an output of the graph.

        Args:
            node: The node's name.
            tensor: The tensor's name.

        Examples:
            >>> graph.has_edge_to_sink("square", "y"), graph.has_edge_to_sink("tanh", "t")
            (True, False)
        """
        return tensor in self.outputs and self._producers[tensor] == node

    def _find_producers(self, inputs: Sequence[str]) -> dict[str, str]:
        producers: dict[str, str] = {}
        names: set[str] = set()
        for position, node in enumerate(self._nodes):
            if node.name in names:
                raise GraphError(f"two nodes are named {node.name!r}", position)
            names.add(node.name)
            for tensor in node.outputs:
                if tensor in producers or tensor in inputs:
                    first = repr(producers[tensor]) if tensor in producers else "the graph's input"
                    problem = f"tensor {tensor!r} has two producers: {first} and {node.name!r}"
                    raise GraphError(problem, position)
                producers[tensor] = node.name
        return producers

    def _refuse_unknown_tensors(self, tensors: Sequence[str]) -> None:
        known = set(tensors)
        for position, node in enumerate(self._nodes):
            for tensor in node.inputs:
                if tensor not in known:
                    problem = unknown("tensor", tensor, known - set(node.outputs))
                    raise GraphError(f"node {node.name!r} reads {problem}", position)

    def _sort(self) -> tuple[str, ...]:
        """The nodes' names, each after those that it reads from."""
        sorter = graphlib.TopologicalSorter[str](dict.fromkeys(self.names, ()))
        for producer, _, consumer in sorted(self._edges):
            sorter.add(consumer, producer)
        try:
            return tuple(sorter.static_order())
        except graphlib.CycleError as error:
            cycle = error.args[1]
            problem = f"the graph has a cycle: {' -> '.join(map(repr, cycle))}"
            raise GraphError(problem, self.names.index(cycle[0])) from None

    def _find_outputs(self, outputs: Sequence[str] | None) -> tuple[str, ...]:
        if outputs is None:
            read = {tensor for _, tensor in self._reads}
            return tuple(tensor for tensor in self._producers if tensor not in read)
        for tensor in outputs:
            if tensor not in self._producers:
                problem = unknown("tensor", tensor, self._producers)
                raise GraphError(f"no node makes the output: {problem}")
        if not outputs or len(set(outputs)) < len(outputs):
            raise GraphError("a graph's outputs must be one or more different tensors")
        return tuple(outputs)


def _read_node(node: Mapping[str, Any], position: int) -> _Node:
    for key in node:
        if key not in (keys := ("op", "name", "inputs", "outputs", "attrs")):
            raise GraphError(unknown("key", key, keys), position)
    name = node.get("name") or f"{node.get('op', 'node')}_{position}"
    inputs, outputs = node.get("inputs", ()), node.get("outputs", ())
    if isinstance(inputs, str) or isinstance(outputs, str):
        raise GraphError(f"node {name!r}: `inputs` and `outputs` are lists of names", position)
    if not any(outputs):
        raise GraphError(f"node {name!r} has no outputs", position)
    return _Node(name, tuple(filter(None, inputs)), tuple(filter(None, outputs)))
