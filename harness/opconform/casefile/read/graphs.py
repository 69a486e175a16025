"""Reads `graph` and `structure`."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from opconform.casefile.read.attrs import (
    attr_nodes,
    check_attrs,
    read_attrs,
    resolve_op,
    settle_outputs,
)
from opconform.casefile.read.inputs import Fields, check_count
from opconform.casefile.syntax.node import Node
from opconform.casefile.syntax.schema import words
from opconform.model.function_op import FunctionOp
from opconform.model.graph import Graph, GraphError
from opconform.model.program import FromTensor, Program, Step, Subgraph
from opconform.model.registry import Registry
from opconform.wording import count, unknown
from opconform_reference.core.attr import Attr

_SETTINGS = ("int", "ints", "int_or_ints", "float", "floats", "scalar", "flag")


def input_names(tensors: Sequence[Fields | None], at: Node) -> list[str]:
    names: list[str] = []
    for tensor in tensors:
        if not tensor or "name" not in tensor:
            raise next(iter((tensor or {}).values()), at).mistake("a graph's input needs a `name`")
        if (name := tensor["name"].text()) in names:
            raise tensor["name"].mistake(f"two inputs are named {name!r}")
        names.append(name)
    return names


@dataclass(frozen=True)
class Scope:
    """What a node is read against."""

    opset: int
    registry: Registry
    tensors: frozenset[str] = frozenset()  # those that its attrs may name

    def read_attr(self, node: Node, attr: Attr) -> Subgraph | FromTensor | None:
        """Read a subgraph, or a setting that is written {tensor: NAME}."""
        if attr.kind == "graph":
            return _read_subgraph(node, self)
        if attr.kind not in _SETTINGS or list(node.keys or ()) != ["tensor"]:
            return None
        return FromTensor(self.name(node.value["tensor"]))

    def name(self, node: Node) -> str:
        if (name := node.text("a tensor's name")) not in self.tensors:
            raise node.mistake(unknown("tensor", name, self.tensors))
        return name


def read_graph(
    node: Node, inputs: Sequence[str], opset: int, registry: Registry
) -> tuple[Graph, Program]:
    fields = node.fields(words("graph"), "a graph: {nodes: [...]}")
    return _read_nodes(node, fields, inputs, Scope(opset, registry))


def _read_subgraph(node: Node, scope: Scope) -> Subgraph:
    """Unlike a graph, it may have no nodes, and give any tensor in reach as an output."""
    fields = node.fields(words("subgraph"), "a subgraph: {inputs, nodes, outputs}")
    given = fields["inputs"].items("a list of tensor names") if "inputs" in fields else []
    inputs = tuple(each.text("a tensor's name") for each in given)
    if len(set(inputs)) < len(inputs):
        raise fields["inputs"].mistake("two inputs have the same name")
    listed, program, made = fields.pop("outputs", None), Program((), ()), set[str]()
    if not listed or ("nodes" in fields and fields["nodes"].value):
        graph, program = _read_nodes(node, fields, inputs, scope)
        made = set(graph.results)
        if not program.steps:  # a node has a mistake, which must not make its tensors unknown too
            inputs += graph.results
    if not listed:
        return Subgraph(inputs, program)
    inner = replace(scope, tensors=scope.tensors.union(inputs, made))
    outputs = tuple(map(inner.name, listed.items("a list of tensor names")))
    if not outputs:
        raise listed.mistake("a subgraph needs at least one output")
    return Subgraph(inputs, replace(program, outputs=outputs))


def _read_nodes(
    node: Node, fields: Fields, inputs: Sequence[str], outer: Scope
) -> tuple[Graph, Program]:
    items = fields["nodes"].items("a list of nodes") if "nodes" in fields else []
    nodes = [item.fields(words("node"), "a node: {op, inputs, outputs}") for item in items]
    wiring = [_wiring(each, item) for each, item in zip(nodes, items, strict=True)]
    outputs = [each.text() for each in fields["outputs"].items()] if "outputs" in fields else None
    made = {name for wires in wiring for name in wires["outputs"]}
    scope = replace(outer, tensors=outer.tensors.union(inputs, made))
    steps = []
    for each, wires, item in zip(nodes, wiring, items, strict=True):
        with node.source:
            steps.append(_read_step(each, wires, item, scope))
            wires["inputs"] += steps[-1].captured
    try:
        graph = Graph(wiring, inputs=[*inputs, *(outer.tensors - made)], outputs=outputs)
    except GraphError as error:
        whole = fields.get("outputs", node) if items else node
        raise (whole if error.node is None else items[error.node]).mistake(str(error)) from None
    if len(steps) < len(nodes):
        return graph, Program((), graph.outputs)
    by_name = {x: replace(step, name=x) for x, step in zip(graph.names, steps, strict=True)}
    return graph, Program(tuple(by_name[name] for name in graph.order), graph.outputs)


def _wiring(fields: Fields, at: Node) -> dict[str, Any]:
    if "op" not in fields:
        raise at.mistake("a node needs an `op`")
    given = fields["inputs"].items("a list of tensor names") if "inputs" in fields else []
    made = fields["outputs"].items("a list of tensor names") if "outputs" in fields else []
    inputs = [None if each.value is None else each.text() or None for each in given]
    while inputs and inputs[-1] is None:
        inputs.pop()
    for each in made:
        if not each.text("a tensor's name"):
            raise each.mistake("a tensor's name can't be empty")
    return {
        "op": fields["op"].text("an op's name"),
        "name": fields["name"].text() if "name" in fields else None,
        "inputs": tuple(inputs),
        "outputs": tuple(each.text() for each in made),
    }


def _read_step(fields: Fields, wires: dict[str, Any], at: Node, scope: Scope) -> Step:
    """Return a node's step, without a name."""
    op = resolve_op(fields["op"], scope.opset, scope.registry)
    if isinstance(op, FunctionOp):
        raise fields["op"].mistake(
            f"{op.name} has a PyTorch reference, so it can't be a node of a graph: "
            "write the whole graph as one PyTorch function"
        )
    given = attr_nodes(fields.get("attrs"), op)
    attrs = read_attrs(given, op, scope.read_attr)
    check_attrs(given, op, None, at)
    check_count(op, wires["inputs"], fields.get("inputs", at))
    settled, _ = settle_outputs(op, attrs, len(wires["outputs"]) or None, fields.get("outputs", at))
    return Step("", op, wires["inputs"], wires["outputs"], settled, frozenset(given))


def broken_claims(node: Node, graph: Graph) -> tuple[str, ...]:
    """Describe each claim of `structure` that does not hold for the graph."""
    fields = node.fields(words("structure"), "a mapping, such as {nodes: 4, edges: 4}")
    broken = [
        f"the graph has {count(actual, key[:-1])}, not {fields[key].integer(0)}"
        for key, actual in (("nodes", graph.num_nodes), ("edges", graph.num_edges))
        if key in fields and fields[key].integer(0) != actual
    ]
    claims: list[tuple[str, Any, str, str]] = [
        ("has_edges", graph.has_edge, "producer, tensor, consumer", "from {0} to {2} by {1}"),
        ("sources", graph.has_edge_from_source, "node, tensor", "from the source to {0} by {1}"),
        ("sinks", graph.has_edge_to_sink, "node, tensor", "from {0} to the sink by {1}"),
    ]
    for key, holds, form, phrase in claims:
        for claim in fields[key].items() if key in fields else ():
            names = [each.text() for each in claim.items(f"[{form}]")]
            if len(names) != len(form.split()):
                raise claim.mistake(f"expected [{form}]")
            if not holds(*names):
                broken.append("there is no edge " + phrase.format(*map(repr, names)))
    return tuple(broken)
