"""One sample on one target: as a kernel, as a whole model, or node by node."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from opconform.compare.outputs import Mismatch, is_vacuous
from opconform.execute.in_process import Executor, Request, Response
from opconform.model.program import Model
from opconform.target.kernel import KernelRequirements, Unsupported, choose_kernel
from opconform.target.target import ReferenceTarget, Target
from opconform.trial.companions.recipes import shared_companion
from opconform.trial.judge import (
    Match,
    allow_for_open_input,
    judge,
    judge_graph,
    judge_refusal,
    outputs_of,
)
from opconform.trial.materialized import MaterializedSample, has_values
from opconform.trial.node_by_node import run_node_by_node
from opconform.trial.reference_check import check_reference
from opconform.trial.replay import Replay
from opconform.trial.requests import kernel_call, model_for, with_calling
from opconform_reference.core.context import Precision
from opconform_reference.core.outputs import Output


class _Plan(NamedTuple):
    request: Request
    precision: Precision
    expected: Sequence[Output]  # nothing, of invalid input
    vacuous: bool


class Trial:
    """Runs a sample on a target once, and judges it.

    `precision` stands in for the one that the target declares.

    If it is the sample's companion that fails, `materialized` becomes that, for the reproducer.
    """

    def __init__(
        self, materialized: MaterializedSample, target: Target, precision: Precision | None = None
    ) -> None:
        self.materialized, self.target, self._precision = materialized, target, precision
        self._plan: _Plan | None = None
        self.responses: list[Response] = []  # the target's, for `materialized`

    @property
    def is_node_by_node(self) -> bool:
        """Whether it gives a graph to a target's kernels. Such a trial has no plan."""
        return not (self.materialized.sample.op or self.target.runtime)

    def plan(self) -> _Plan:
        """Prepare the request and the expected outputs, which needs none of the target's code."""
        self._plan = self._plan or self._make_plan()
        return self._plan

    def run(self, executor: Executor) -> Match:
        """Run the sample and its companion, and return how well they match.

        Raises `Mismatch` or `Unsupported`. Any other exception is the case's fault, or ours.
        """
        passed = self.run_alone(executor)
        plan = self._plan
        companion = plan and shared_companion(self.materialized, plan.precision, plan.vacuous)
        if not companion:
            return passed
        second = Trial(companion, self.target, self._precision)
        try:
            # A kernel that does not take the companion's values has still passed the sample.
            with contextlib.suppress(Unsupported):
                also = second.run_alone(executor)
                return passed._replace(vacuous=passed.vacuous and also.vacuous)
        except Mismatch as mismatch:
            self.materialized, self._plan, self.responses = companion, None, second.responses
            mismatch.details.append(companion.note)
            raise
        return passed

    def at_precision(self, precision: Precision) -> "Trial":
        """Return a trial that judges the same responses as if this precision were declared."""
        again = Trial(self.materialized, self.target, precision)
        again.responses = list(self.responses)
        return again

    def run_alone(self, executor: Executor) -> Match:
        """Run as `run` does, on the sample's own input only."""
        materialized, sample = self.materialized, self.materialized.sample
        if sample.broken_structure:
            raise Mismatch("structure", "; ".join(sample.broken_structure))
        executor = Replay(executor, self.responses)
        if isinstance(self.target, ReferenceTarget):
            return _run_reference(materialized)
        if self.is_node_by_node:
            return run_node_by_node(materialized, executor, self._precision)
        request, precision, expected, vacuous = self.plan()
        response = executor.run(request)
        if sample.error:
            judge_refusal(response, sample.error)
            return Match()
        try:
            outputs = outputs_of(response)
            if sample.graph and isinstance(request, Model):
                return Match(judge_graph(outputs, expected), vacuous)
            with_optional = materialized.expected(precision, len(outputs))
            return Match(judge(outputs, materialized.call, with_optional, len(expected)), vacuous)
        except Mismatch as mismatch:
            allow_for_open_input(mismatch, expected, materialized)
            raise

    def _make_plan(self) -> _Plan:
        materialized, sample, target = self.materialized, self.materialized.sample, self.target
        request: Request
        if target.runtime and not (sample.op and sample.graph):
            request = model_for(target.runtime, materialized)
            precision = self._precision or target.precision
            expected = [] if sample.error else materialized.required(precision)
        else:
            requirements = KernelRequirements.of(sample)
            kernel = choose_kernel(target.kernels, requirements, target.registry)
            precision = self._precision or target.precision_of(kernel)
            expected = [] if sample.error else materialized.required(precision)
            given = materialized.call, requirements.layouts, expected, sample.inputs
            request = with_calling(kernel_call(target, kernel, *given), sample.calling)
        return _Plan(request, precision, expected, is_vacuous(expected))


def _run_reference(materialized: MaterializedSample) -> Match:
    sample = materialized.sample
    if not sample.error and not (sample.expect and all(map(has_values, sample.expect))):
        raise Unsupported(
            "the case has no written values, so the reference would be compared with itself"
        )
    return Match(check_reference(materialized))
