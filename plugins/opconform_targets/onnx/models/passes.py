"""Takes a model's nodes through a target, and notes in the ledger how each one did."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor
from opconform.model.function_op import CannotJudge
from opconform.model.sample import Sample
from opconform.target.kernel import Unsupported
from opconform.trial.judge import Match, as_array
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import Array
from opconform_reference.core.validity import InvalidInput
from opconform_targets.onnx.models.graph import ModelGraph, Node
from opconform_targets.onnx.models.judging import Judge
from opconform_targets.onnx.models.ledger import Entry, Ledger
from opconform_targets.onnx.models.pieces import Pieces
from opconform_targets.onnx.models.runs import Run, batches, short_runs
from opconform_targets.onnx.models.shapes import estimated_bytes
from opconform_targets.onnx.models.tensors import Tensors
from opconform_targets.onnx.nodes import NotConvertible

SEGMENT_BYTES = 128 << 20  # of the weights and the exposed tensors in one call of the runtime


class Passes:
    def __init__(
        self,
        sample: Sample,
        graph: ModelGraph,
        inputs: Mapping[str, Array],
        precision: Precision,
        strict: bool,
        progress: Callable[[str], None],
    ) -> None:
        self._graph, self._inputs, self._strict, self._progress = graph, inputs, strict, progress
        self._runs = short_runs(graph)
        self.tensors = Tensors(graph, inputs, self._runs)
        self.ledger = Ledger(graph.nodes)
        self._judge = Judge(sample, self.tensors, precision)

    def on_kernels(self, executor: Executor, declared: Precision | None) -> None:
        """Give each node to a target that reads no ONNX, as a sample of its op."""
        for node in self._graph.nodes:
            self._announce(node)
            if all(map(self.tensors.has, node.reads)):
                with self._noting(node) as sample_of:
                    self._on_kernel(node, sample_of(), executor, declared)
                self._stand_in(node)
            self.tensors.release(node)

    def on_runtime(self, pieces: Pieces, has_run_whole: bool) -> None:
        """Run each segment with all its tensors exposed, and then its short runs without."""
        for segment in self._segments():
            self._exposed(segment, pieces, has_run_whole)
            places = range(segment[0].place, segment[-1].place + 1)
            runs = [x for x in self._runs if x[-1].place in places and self._have_passed(x)]
            for batch in batches(runs):
                self._together(batch, pieces)
            self.tensors.release(segment[-1])

    def _segments(self) -> Iterator[list[Node]]:
        sizes, segment, total = estimated_bytes(self._graph, self._inputs), list[Node](), 0
        for node in self._graph.nodes:
            weights = filter(self._graph.weights.__contains__, node.reads)
            size = sum(sizes[name] for name in [*weights, *node.writes])
            if segment and total + size > SEGMENT_BYTES:
                yield segment
                segment, total = [], 0
            segment.append(node)
            total += size
        if segment:
            yield segment

    def _on_kernel(
        self, node: Node, sample: MaterializedSample, executor: Executor, declared: Precision | None
    ) -> None:
        trial = Trial(sample, executor.target, declared)
        self._note_match(node, trial.run_alone(executor))
        outputs = map(as_array, trial.responses[-1].outputs, trial.plan().expected)
        self.tensors.update(zip(node.proto.output, outputs, strict=False))

    def _exposed(self, nodes: Sequence[Node], pieces: Pieces, has_run_whole: bool) -> None:
        """Run nodes and judge each. If the runtime gives no result, halve them to find out why."""
        if not (nodes := self._reachable(nodes)):
            return
        try:
            names = [name for node in nodes for name in node.writes]
            self.tensors.update(pieces.run(nodes, names, self.tensors))
        except (Mismatch, Unsupported) as problem:
            if len(nodes) == 1:
                self._refused(nodes[0], problem, has_run_whole)
                return
        else:
            for node in nodes:
                self._announce(node)
                with self._noting(node) as sample_of:
                    self._in_place(node, sample_of(), nodes, pieces)
            return
        for half in (nodes[: len(nodes) // 2], nodes[len(nodes) // 2 :]):
            self._exposed(half, pieces, has_run_whole)

    def _reachable(self, nodes: Sequence[Node]) -> list[Node]:
        reached, made = [], set[str]()
        for node in nodes:
            if all(name in made or self.tensors.has(name) for name in node.reads):
                reached.append(node)
                made.update(node.writes)
        return reached

    def _refused(self, node: Node, problem: Exception, has_run_whole: bool) -> None:
        with self._noting(node) as sample_of:
            if has_run_whole and not (isinstance(problem, Mismatch) and problem.kind == "crash"):
                raise Unsupported(f"the runtime runs it only inside the model: {problem}")
            with contextlib.suppress(NotConvertible):
                sample_of().expected()  # a runtime is right to refuse invalid input
            raise problem
        self._stand_in(node)

    def _in_place(
        self, node: Node, sample: MaterializedSample, segment: Sequence[Node], pieces: Pieces
    ) -> None:
        try:
            self._note_match(node, self._judge.node(node, sample, self.tensors))
        except Mismatch as mismatch:
            if mismatch.kind != "value" or self._is_wrong_alone(node, sample, pieces):
                raise
            with contextlib.suppress(InvalidInput, NotConvertible):
                if (used := self._judge.with_ancestors(node, segment)) is not None:
                    self._note_match(node, Match(used))
                    return
            mismatch.details.append("note: it is wrong only beside the nodes around it")
            raise

    def _is_wrong_alone(self, node: Node, sample: MaterializedSample, pieces: Pieces) -> bool:
        try:
            self._judge.node(node, sample, pieces.run([node], node.writes, self.tensors))
        except Mismatch as mismatch:
            return mismatch.kind == "value"
        except Unsupported:
            pass
        return False

    def _have_passed(self, nodes: Sequence[Node]) -> bool:
        return all(self.ledger.entries[x].status in ("passed", "inconclusive") for x in nodes)

    def _together(self, runs: Sequence[Run], pieces: Pieces) -> None:
        """Run short runs with only their ends exposed, so that the runtime can fuse each."""
        self._progress(f"short runs up to node {runs[-1][-1].place + 1:,}")
        ends = [name for run in runs for name in run[-1].writes]
        try:
            made = pieces.run((node for run in runs for node in run), ends, self.tensors)
        except (Mismatch, Unsupported):
            # Whether the runtime can run these nodes together is for the whole model to show.
            for run in runs if len(runs) > 1 else ():
                self._together([run], pieces)
            return
        for run in runs:
            self.ledger.runs += 1
            # Nodes that pass one by one pass together, so an equal result needs no second look.
            if all(_is_same(made[name], self.tensors[name]) for name in run[-1].writes):
                continue
            sample = self._judge.sample_of_run(run)
            try:
                self._judge.run(sample, made)
            except Mismatch as mismatch:
                if self._strict or not mismatch.advisory:
                    self.ledger.add_fault(run, mismatch, sample)

    def _stand_in(self, node: Node) -> None:
        """Let the reference make what the target did not, so that later nodes can be judged."""
        if not all(map(self.tensors.has, node.writes)):
            with contextlib.suppress(InvalidInput, NotConvertible, CannotJudge):
                outputs = self._judge.sample_of_node(node).call.result()
                self.tensors.update(zip(node.proto.output, outputs, strict=False))

    def _note_match(self, node: Node, match: Match) -> None:
        self.ledger.entries[node] = Entry("inconclusive" if match.vacuous else "passed", match.used)

    @contextlib.contextmanager
    def _noting(self, node: Node) -> Iterator[Callable[[], MaterializedSample]]:
        """Yield a function that makes the node's sample, and note why the node does not pass."""
        made: list[MaterializedSample] = []

        def sample_of() -> MaterializedSample:
            made.append(self._judge.sample_of_node(node))
            return made[0]

        entries = self.ledger.entries
        try:
            yield sample_of
        except (NotConvertible, Unsupported, CannotJudge) as why:
            entries[node] = Entry("unsupported", why=str(why))
        except InvalidInput as why:
            entries[node] = Entry("error", why=f"its input is invalid: {why}")
        except Mismatch as mismatch:
            if mismatch.advisory and not self._strict:
                entries[node] = Entry("differs", why=mismatch.summary)
            else:
                self.ledger.add_fault([node], mismatch, next(iter(made), None))

    def _announce(self, node: Node) -> None:
        self._progress(f"node {node.place + 1:,} of {len(self._graph.nodes):,}")


def _is_same(a: Any, b: Any) -> bool:
    are_arrays = isinstance(a, np.ndarray) and isinstance(b, np.ndarray)
    return are_arrays and a.dtype == b.dtype and np.array_equal(a, b)
