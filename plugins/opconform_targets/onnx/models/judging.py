"""Judges one node, or a few together, on the inputs that the target itself gave them."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.compare.outputs import Mismatch, is_vacuous
from opconform.expected.outputs import expected_of_call, expected_outputs
from opconform.model.program import Program
from opconform.model.sample import Data, Input, Sample, dtypes_of
from opconform.trial.judge import Match, allow_for_open_input, as_array, judge, judge_graph
from opconform.trial.materialized import MaterializedSample
from opconform.trial.specimen import Specimen, describing
from opconform_reference.core.call import data_dtype
from opconform_reference.core.containers import Container, form_of
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import dtype_of
from opconform_reference.core.outputs import Expected, map_tensors
from opconform_targets.onnx.models.graph import Node
from opconform_targets.onnx.models.tensors import Tensors
from opconform_targets.onnx.nodes import NotConvertible

_WIDEST_WINDOW = 32  # nodes
_MOST_WEIGHTS = 2**21  # elements


class Judge:
    """Nodes become a sample of their own, which is also where a reproducer starts from."""

    def __init__(self, sample: Sample, tensors: Tensors, precision: Precision) -> None:
        self._sample, self._tensors = replace(sample, model=None, graph=None), tensors
        self._precision = precision

    def sample_of_node(self, node: Node) -> MaterializedSample:
        step = self._tensors.step_of(node)
        specimen = self._specimen(step.inputs)
        types = dtypes_of(specimen.sample.inputs)
        return specimen.changed(
            op=step.op,
            opset=node.opset,
            dtype=data_dtype(step.op, types, step.attrs),
            attrs=step.attrs,
            written_attrs=step.written,
            outputs=len(step.outputs),
        ).materialized()

    def sample_of_run(self, nodes: Sequence[Node]) -> MaterializedSample:
        steps = tuple(map(self._tensors.step_of, nodes))
        made = {name for step in steps for name in step.outputs}
        read = dict.fromkeys(x for step in steps for x in step.inputs if x and x not in made)
        program = Program(steps, nodes[-1].writes)
        specimen = self._specimen(list(read))
        opset = max(node.opset for node in nodes)
        return specimen.changed(
            graph=program, opset=opset, outputs=len(program.outputs)
        ).materialized()

    def node(self, node: Node, sample: MaterializedSample, made: Mapping[str, Any]) -> Match:
        """Raise `Mismatch` unless what the target `made` is within the node's own bound."""
        with contextlib.suppress(Mismatch):  # the whole is then judged, for the message
            if match := self._by_columns(sample, made[node.writes[0]]):
                return match
        expected = sample.expected(self._precision)
        # An optional output that the model skips has no value, and is not judged.
        outputs = [
            made[name] if name else map_tensors(Expected.rounded, own)
            for name, own in zip(node.proto.output, expected, strict=False)
        ]
        for name, own in zip(node.proto.output, expected, strict=False):
            if isinstance(own, Container) and name in self._tensors:  # a plain list has no dtype
                self._tensors[name] = as_array(self._tensors[name], own)
        try:
            return Match(judge(outputs, sample.call, expected), is_vacuous(expected))
        except Mismatch as mismatch:
            allow_for_open_input(mismatch, expected, sample)
            raise

    def run(self, sample: MaterializedSample, made: Mapping[str, Any]) -> float:
        outputs = [made[name] for name in sample.sample.program.outputs]
        return judge_graph(outputs, sample.expected(self._precision))

    def with_ancestors(self, node: Node, segment: Sequence[Node]) -> float | None:
        """Return the share of tolerance used, if a node is right together with those before it.

        A runtime may show a tensor and not read it: its kernel may use the value from before it
        was rounded, or compute it anew from earlier tensors.
        """
        names = {name for each in segment for name in each.writes}
        for window in self._windows(node, segment):
            sample = self.sample_of_run(window)
            program, inputs = sample.sample.program, sample.named_inputs
            expected = expected_outputs(
                program, inputs, self._precision, self._sample.seed, unrounded=names
            )
            if is_vacuous(expected):
                break
            try:
                return judge_graph([self._tensors[name] for name in node.writes], expected)
            except Mismatch:
                continue
        return None

    def _by_columns(self, sample: MaterializedSample, result: Any) -> Match | None:
        """Judge a product with a huge weight in parts, since its bound takes four times as much."""
        if sample.sample.op_name != "MatMul" or not isinstance(result, np.ndarray):
            return None
        (a, b), matches = sample.named_inputs.values(), []
        if b.ndim != 2 or b.size <= _MOST_WEIGHTS or result.shape[-1:] != b.shape[1:]:
            return None
        step = max(_MOST_WEIGHTS // len(b), 1)
        for part in (slice(start, start + step) for start in range(0, b.shape[1], step)):
            expected = expected_of_call(
                replace(sample.call, inputs=(a, b[:, part])), self._precision
            )
            matches.append((judge_graph([result[..., part]], expected), is_vacuous(expected)))
        return Match(max(used for used, _ in matches), all(vacuous for _, vacuous in matches))

    def _windows(self, node: Node, segment: Sequence[Node]) -> Iterator[list[Node]]:
        """Yield the node alone, then with its parents, then with theirs too, and so on."""
        producers, window = self._tensors.graph.producers, {node}
        candidates = {each for each in segment if each.op}
        while len(window) <= _WIDEST_WINDOW:
            yield sorted(window, key=lambda each: each.place)
            parents = {producers.get(name) for each in window for name in each.reads}
            if not (new := candidates.intersection(parents) - window):
                return
            window |= new

    def _specimen(self, names: Sequence[str | None]) -> Specimen:
        arrays = tuple(self._tensors[name] if name else None for name in names)
        where, graph = self._sample.case.location, self._tensors.graph

        def spec_of(name: str, x: Any) -> Input:
            if form_of(x) == "map":
                raise NotConvertible(f"the type of {name!r} is not known")
            is_constant = form_of(x) == "tensor" and graph.is_constant(name)
            content = Data(where, x.shape)
            return describing(Input((), dtype_of(x), content, name=name, constant=is_constant), x)

        pairs = zip(names, arrays, strict=True)
        specs = tuple(spec_of(name, x) if name and x is not None else None for name, x in pairs)
        return Specimen(replace(self._sample, inputs=specs), arrays)


def spellings(materialized: MaterializedSample, node: Node) -> Iterator[MaterializedSample]:
    """Yield a sample. Follow a single node's with a graph, in which the node keeps its names."""
    yield materialized
    sample = materialized.sample
    if sample.graph:
        return
    [step], pairs = sample.program.steps, zip(sample.inputs, materialized.inputs, strict=True)
    inputs = {spec.name: (spec, array) for spec, array in pairs if spec}
    reads = tuple(spec.name if spec else None for spec in sample.inputs)
    writes = tuple(x or own for x, own in zip(node.proto.output, step.outputs, strict=False))
    graph = Program((replace(step, name=node.name, inputs=reads, outputs=writes),), writes)
    specimen = Specimen(
        replace(sample, op=None, attrs={}, written_attrs=frozenset(), graph=graph), ()
    )
    yield specimen.with_inputs(list(inputs.values())).materialized()
