"""One sample on one target: as a kernel, as a whole model, or node by node."""

import contextlib
from collections.abc import Sequence
from typing import NamedTuple

from opconform.compare.outputs import Mismatch, is_vacuous
from opconform.program import Model
from opconform.registry import default_registry
from opconform.run.companions import shared_companion
from opconform.run.expectation import Prepared, has_values
from opconform.run.invoke import Executor, Request
from opconform.run.judge import (
    Passed,
    allow_for_open_input,
    judge,
    judge_graph,
    judge_refusal,
    outputs_of,
)
from opconform.run.kernel import Demand, Unsupported, choose_kernel
from opconform.run.node_by_node import run_node_by_node
from opconform.run.reference_check import check_reference
from opconform.run.requests import kernel_call, model_for
from opconform.run.target import Target
from opconform_reference.context import Precision
from opconform_reference.outputs import Output


class _Plan(NamedTuple):
    request: Request
    precision: Precision
    expected: Sequence[Output]  # nothing, of invalid input
    vacuous: bool


class Trial:
    """`precision` stands in for the one that the target declares.

    If it is the sample's companion that fails, `prepared` becomes that, for the reproducer.
    """

    def __init__(
        self, prepared: Prepared, target: Target, precision: Precision | None = None
    ) -> None:
        self.prepared, self.target, self._precision = prepared, target, precision
        self._plan: _Plan | None = None

    def plan(self) -> _Plan:
        """Does all that needs none of the target's code, for a sample that takes one request."""
        self._plan = self._plan or self._make_plan()
        return self._plan

    def run(self, executor: Executor) -> Passed:
        """Raises `Mismatch` or `Unsupported`; any other exception is the case's fault, or ours."""
        passed = self.run_alone(executor)
        companion = self._plan and shared_companion(self.prepared, self._plan.precision)
        if not companion:
            return passed
        try:
            # A kernel that does not take the companion's values has still passed the sample.
            with contextlib.suppress(Unsupported):
                also = Trial(companion, self.target, self._precision).run_alone(executor)
                return passed._replace(vacuous=passed.vacuous and also.vacuous)
        except Mismatch as mismatch:
            self.prepared, self._plan = companion, None
            mismatch.details.append(companion.note)
            raise
        return passed

    def run_alone(self, executor: Executor) -> Passed:
        """Like `run`, on the sample's own input only."""
        prepared, sample = self.prepared, self.prepared.sample
        if sample.broken_structure:
            raise Mismatch("structure", "; ".join(sample.broken_structure))
        if self.target.is_reference:
            return _run_reference(prepared)
        if not (sample.op or self.target.runtime):
            return run_node_by_node(prepared, executor, self._precision)
        request, precision, expected, vacuous = self.plan()
        outcome = executor.run(request)
        if sample.error:
            judge_refusal(outcome, sample.error)
            return Passed()
        try:
            outputs = outputs_of(outcome)
            if sample.graph and isinstance(request, Model):
                return Passed(judge_graph(outputs, expected), vacuous)
            with_optional = prepared.expected(precision, len(outputs))
            return Passed(judge(outputs, prepared.call, with_optional, len(expected)), vacuous)
        except Mismatch as mismatch:
            allow_for_open_input(mismatch, expected, prepared)
            raise

    def _make_plan(self) -> _Plan:
        prepared, sample, target = self.prepared, self.prepared.sample, self.target
        request: Request
        if target.runtime and not (sample.op and sample.graph):
            request = model_for(target.runtime, prepared)
            precision = self._precision or target.precision
            expected = [] if sample.error else prepared.required(precision)
        else:
            demand = Demand.of(sample)
            kernel = choose_kernel(target.kernels, demand, default_registry())
            precision = self._precision or target.precision_of(kernel)
            expected = [] if sample.error else prepared.required(precision)
            request = kernel_call(target, kernel, prepared.call, demand.layouts, expected)
        return _Plan(request, precision, expected, is_vacuous(expected))


def _run_reference(prepared: Prepared) -> Passed:
    sample = prepared.sample
    if not sample.error and not (sample.expect and all(map(has_values, sample.expect))):
        raise Unsupported("no written values: the reference would be compared with itself")
    return Passed(check_reference(prepared))
