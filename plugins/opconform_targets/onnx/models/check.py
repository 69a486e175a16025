"""One model on one target, to one result."""

import math
from collections.abc import Callable
from typing import Any

from opconform.compare.outputs import Mismatch
from opconform.execute.in_process import Executor
from opconform.model.result import Result
from opconform.model.signature import ModelError
from opconform.target.kernel import Unsupported
from opconform.target.target import ReferenceTarget
from opconform.trial.excuses import excuse_for
from opconform.trial.judge import HarnessError, Match
from opconform.trial.materialized import MaterializedSample
from opconform.trial.trial import Trial
from opconform.trial.verdict import describe_sample, verdict
from opconform.wording import count
from opconform_reference.core.context import Precision
from opconform_reference.core.validity import InvalidInput
from opconform_targets.onnx.models.drift import has_drifted, judge_drift
from opconform_targets.onnx.models.file import OnnxFile
from opconform_targets.onnx.models.graph import ModelGraph
from opconform_targets.onnx.models.judging import spellings
from opconform_targets.onnx.models.ledger import Fault, Ledger
from opconform_targets.onnx.models.passes import Passes
from opconform_targets.onnx.models.pieces import LARGEST_MESSAGE, Pieces
from opconform_targets.onnx.runner import OnnxRunner


def judge_model(
    materialized: MaterializedSample,
    executor: Executor,
    progress: Callable[[str], None],
    strict: bool = False,
    pictures: bool = False,
    precision: Precision | None = None,
) -> tuple[Result, MaterializedSample]:
    """Return a model's result, and the sample of its first wrong node, or else its own.

    `precision` stands in for the one that the target declares.
    """
    check = _Check(materialized, executor, progress, strict, precision)
    result = verdict(materialized.sample, executor.target.name, check.run, strict, pictures)
    if not (ledger := check.ledger):
        return result, materialized
    if result.status == "passed" and ledger.unjudged:
        others = count(len(ledger.unjudged), "node")
        message = f"no wrong node was found, but {others} could not be judged"
        result = result._replace(status="inconclusive", message=message)
    head, case, place = result.message.partition("\n  case:  ")
    if result.kind is None and result.status != "error":
        about = f"{describe_sample(materialized.sample)} on {executor.target.name}"
        head = f"{about}: {head or 'no node is wrong'}"
    message = "\n  ".join([head, *ledger.lines()]) + case + place
    return result._replace(message=message, nodes=ledger.rows()), check.wrong or materialized


class _Check:
    def __init__(
        self,
        materialized: MaterializedSample,
        executor: Executor,
        progress: Callable[[str], None],
        strict: bool,
        declared: Precision | None,
    ) -> None:
        self._materialized, self._executor, self._progress = materialized, executor, progress
        self._strict, self._declared = strict, declared
        self._precision = declared or executor.target.precision
        self.ledger: Ledger | None = None
        self.wrong: MaterializedSample | None = None  # a part of the model that fails by itself

    def run(self) -> Match:
        sample, target = self._materialized.sample, self._executor.target
        if isinstance(target, ReferenceTarget):
            raise Unsupported("the references would be compared with themselves")
        assert sample.model
        inputs = self._materialized.named_inputs
        graph = ModelGraph(OnnxFile(sample.model.path, sample.model.size), inputs)
        passes = Passes(sample, graph, inputs, self._precision, self._strict, self._progress)
        self.ledger = ledger = passes.ledger
        whole: dict[str, Any] | Exception | None = None
        if isinstance(target.runtime, OnnxRunner):
            pieces = Pieces(graph, self._executor)
            whole = self._run_whole(graph, pieces, ledger)
            passes.on_runtime(pieces, has_run_whole=isinstance(whole, dict))
        else:
            passes.on_kernels(self._executor, self._declared)
        if ledger.first_fault:
            raise self._explained(ledger.first_fault)
        for node in ledger.with_status("error"):
            raise ModelError(
                f"at node {node.name!r} ({node.op_type}), {ledger.entries[node].why}. "
                "Give the model other inputs or dimensions"
            )
        if isinstance(whole, Mismatch):
            whole.summary = f"no single node is at fault, but the whole model is: {whole.summary}"
        if isinstance(whole, Exception):
            raise whole
        if len(ledger.unjudged) == len(graph.nodes):
            raise Unsupported("none of the model's nodes could be judged")
        if whole:
            self._judge_outputs(graph, whole, passes)
        return Match(ledger.used, not ledger.with_status("passed", "differs"))

    def _explained(self, fault: Fault) -> Mismatch:
        """Find a sample that fails as the node did, and note if a lower precision explains it."""
        mismatch = fault.mismatch
        for sample in spellings(fault.sample, fault.node) if fault.sample else ():
            trial = Trial(sample, self._executor.target, self._declared)
            try:
                trial.run_alone(self._executor)
            except Mismatch as again:
                self.wrong = sample
                if again.kind == "value" and math.isfinite(again.max_error or 0.0):
                    mismatch.details.append(f"note: {excuse_for(trial, self._executor)}")
                break
            except (Unsupported, InvalidInput, HarnessError):
                break
        return mismatch

    def _run_whole(
        self, graph: ModelGraph, pieces: Pieces, ledger: Ledger
    ) -> dict[str, Any] | Exception | None:
        """Return the untouched model's outputs, or why the runtime gave none."""
        if graph.file.size > LARGEST_MESSAGE:
            ledger.notes.append("the model is over 2 GB, so it ran in pieces and never whole")
            return None
        self._progress("the whole model")
        try:
            return pieces.run_whole(self._materialized.named_inputs)
        except (Mismatch, Unsupported) as problem:
            return problem.with_traceback(None)

    def _judge_outputs(self, graph: ModelGraph, whole: dict[str, Any], passes: Passes) -> None:
        judged = passes.tensors
        if not all(map(judged.has, whole)) or not has_drifted(whole, judged):
            return
        if passes.ledger.unjudged or graph.may_draw:
            why = "it draws random numbers" if graph.may_draw else "some nodes were not judged"
            passes.ledger.notes.append(
                f"the untouched model's outputs differ, but that is not judged, as {why}"
            )
            return
        self._progress("the outputs of the whole model")
        judge_drift(graph, self._materialized.named_inputs, whole, judged, self._precision)
