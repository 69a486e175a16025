"""Helpers for writing a subgraph in ONNX: the types of its inputs, and its tensors' names."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from opconform.model.program import Step
from opconform_reference.core.containers import TensorSequence
from opconform_reference.core.dtypes import Array, dtype_of


def first_inputs(step: Step, operands: Sequence[Any]) -> list[Any]:
    """Return values of the types that a step's subgraph gets in its first run."""
    if step.op.name == "Loop":
        return [np.array(0, np.int64), np.array(True), *operands[2:]]
    if step.op.name == "SequenceMap":
        return [_first_item(x) if isinstance(x, TensorSequence) else x for x in operands]
    if step.op.name != "Scan":
        return []
    if step.op.since < 9:  # it has lengths first, and a batch axis
        operands = [_without_axis(x, 0) for x in operands[1:]]
    scanned = min(max(step.attrs["num_scan_inputs"], 0), len(operands))
    axes = [*(step.attrs.get("scan_input_axes") or ()), *[0] * scanned]
    states = len(operands) - scanned
    return [*operands[:states], *map(_without_axis, operands[states:], axes)]


def _first_item(sequence: TensorSequence) -> Any:
    return sequence[0] if sequence else np.zeros((), sequence.dtype.numpy)


def _without_axis(x: Array, axis: int) -> Array:
    if not -x.ndim <= axis < x.ndim:
        return x  # it is the runtime's to refuse
    rest = np.moveaxis(x, axis, 0)
    return rest[0, ...] if len(rest) else np.zeros(rest.shape[1:], dtype_of(x).numpy)


def make_names_unique(graph: Any, prefix: str) -> None:
    """Rename a subgraph's own tensors, since ONNX lets none hide one of an enclosing graph."""
    own = [each.name for each in (*graph.input, *graph.initializer)]
    own += [name for node in graph.node for name in node.output if name]  # "" skips one
    names = {name: prefix + name for name in own}
    for each in (*graph.input, *graph.initializer):
        each.name = names[each.name]
    _rename(graph, names)


def _rename(graph: Any, names: Mapping[str, str]) -> None:
    for each in graph.output:
        each.name = names.get(each.name, each.name)
    for node in graph.node:
        for listed in (node.input, node.output):
            listed[:] = [names.get(name, name) for name in listed]
        for attribute in node.attribute:
            if attribute.HasField("g"):
                _rename(attribute.g, names)
