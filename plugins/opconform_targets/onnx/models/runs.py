"""Chooses the short runs of nodes that a runtime might fuse.

A runtime fuses nodes only if nothing else reads the tensors between them. So a run is a set of
nodes of which only the last is read from outside. Runs may overlap.
"""

import heapq
from collections.abc import Iterable, Iterator

from opconform.expected.rules import MOVES, kind_of
from opconform_targets.onnx.models.graph import ModelGraph, Node

_LONGEST = 24  # nodes after the first
_PRODUCT_WORDS = ("MatMul", "Gemm", "Conv", "Einsum", "Attention")
_BEFORE_A_PRODUCT = ("Cast", "DynamicQuantizeLinear", "BatchNormalization")
_AFTER_A_PRODUCT = ("BatchNormalization", "QuantizeLinear", "Softmax")
_SHAPES = ("Shape", "Size")

Run = list[Node]  # in order


def short_runs(graph: ModelGraph) -> list[Run]:
    """Return a run around each product, and runs of the nodes that lie between products."""
    runs: list[Run] = []
    inside: set[Node] = set()
    for first in graph.nodes:
        if (
            _can_join(first)
            and not first.is_constant
            and (_is_product(first) or first not in inside)
        ):
            run = _with_what_leads_in(_with_what_follows(first, graph), graph)
            inside.update(run[:-1])
            if len(run) > 1:
                runs.append(run)
    return runs


def batches(runs: Iterable[Run]) -> list[list[Run]]:
    """Group runs that can be in one model, because none makes a tensor that another touches."""
    groups: list[tuple[list[Run], set[str], set[str]]] = []
    for run in runs:
        made = {name for node in run if not node.is_constant for name in node.writes}
        used = made | {name for node in run for name in node.reads}
        free = (x for x in groups if made.isdisjoint(x[2]) and used.isdisjoint(x[1]))
        if not (group := next(free, None)):
            groups.append(group := ([], set(), set()))
        group[0].append(run)
        group[1].update(made)
        group[2].update(used)
    return [group[0] for group in groups]


def _can_join(node: Node) -> bool:
    has_subgraph = any(each.HasField("g") for each in node.proto.attribute)
    return bool(node.op) and not has_subgraph and node.op_type not in _SHAPES


def _is_product(node: Node) -> bool:
    return any(word in node.op_type for word in _PRODUCT_WORDS)


def _readers(node: Node, graph: ModelGraph) -> Iterator[Node]:
    """Yield the nodes that read a node's values. Reading only a shape prevents no fusion."""
    return (x for name in node.writes for x in graph.readers[name] if x.op_type not in _SHAPES)


def _is_inner(node: Node, run: Iterable[Node], graph: ModelGraph) -> bool:
    return {*node.writes}.isdisjoint(graph.outputs) and {*_readers(node, graph)} <= {*run}


def _with_what_follows(first: Node, graph: ModelGraph) -> Run:
    """Grow a run forwards, and return its longest start that has one exit."""
    run, longest = [first], [first]
    places = sorted({reader.place for reader in _readers(first, graph)})
    while places and len(run) <= _LONGEST:
        node = graph.nodes[heapq.heappop(places)]
        if not _may_follow(node, run, graph):
            break
        run.append(node)
        if all(_is_inner(each, run, graph) for each in run[:-1]):
            longest = list(run)
        for place in {reader.place for reader in _readers(node, graph)}.difference(places):
            heapq.heappush(places, place)
    return longest


def _may_follow(node: Node, run: Run, graph: ModelGraph) -> bool:
    if not (node.op and _can_join(node)) or run[-1].op_type == "QuantizeLinear":
        return False
    products = sum(map(_is_product, run))
    if _is_product(node):  # attention has a second one
        return products == 1 and any(each.op_type == "Softmax" for each in run)
    kind = kind_of(node.op)
    return not products or kind.elementwise or kind == MOVES or node.op_type in _AFTER_A_PRODUCT


def _with_what_leads_in(run: Run, graph: ModelGraph) -> Run:
    """Add the nodes that a runtime may fold into the run's operands, such as a Transpose."""
    found, has_product = list(run), any(map(_is_product, run))
    for node in found:
        # The later inputs of a Reshape or the like are its settings.
        data = node.reads[:1] if node.op and kind_of(node.op) == MOVES else node.reads
        for parent in filter(None, map(graph.producers.get, data)):
            # Runtimes give each reader of a DequantizeLinear a copy of its own.
            joins = parent.op_type == "DequantizeLinear" or (
                has_product and _may_lead_in(parent, graph) and _is_inner(parent, found, graph)
            )
            if joins and parent not in found and len(found) < 2 * _LONGEST:
                found.append(parent)
    return sorted(found, key=lambda node: node.place)


def _may_lead_in(node: Node, graph: ModelGraph) -> bool:
    if not (node.op and _can_join(node)) or node.is_constant:
        return False
    is_scaling = node.op_type in ("Mul", "Div") and any(map(graph.is_constant, node.reads))
    return is_scaling or kind_of(node.op) == MOVES or node.op_type in _BEFORE_A_PRODUCT
