"""Runs a graph through a target's kernels.

Each node is judged on the target's own intermediates, so no error piles up.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from opconform.compare.outputs import Mismatch, is_vacuous
from opconform.execute.in_process import Executor, Response
from opconform.expected.advisory import with_advisory_values
from opconform.expected.outputs import check_graph, expected_of_call
from opconform.model.program import Step
from opconform.model.sample import Sample
from opconform.target.kernel import KernelRequirements, Unsupported, choose_kernel
from opconform.trial.judge import (
    Match,
    allow_for_open_input,
    as_array,
    judge,
    judge_graph,
    judge_refusal,
    outputs_of,
)
from opconform.trial.materialized import MaterializedSample
from opconform.trial.requests import kernel_call, with_calling
from opconform_reference.core.call import Call
from opconform_reference.core.context import WORKING_FORMATS, Precision
from opconform_reference.core.outputs import Output
from opconform_reference.core.tolerance import AUTO
from opconform_reference.core.validity import InvalidInput


class _Refused(Exception):
    """A node refused the invalid input, as the case expects, so the later nodes are not run."""


def run_node_by_node(
    materialized: MaterializedSample, executor: Executor, declared: Precision | None
) -> Match:
    """Run and judge each node in turn. Raises as `Trial.run` does."""
    sample, program = materialized.sample, materialized.sample.program
    for step in program.steps:
        if not executor.target.offers(step.op.name):
            raise Unsupported(f"no {step.op.name} kernel")
    if sample.calling.out_is_input is not None:
        raise Unsupported("a graph that runs node by node has no one `out`")
    if not sample.error:
        check_graph(program, materialized.named_inputs)
    nodes = _Nodes(sample, executor, declared)
    try:
        outputs = program.run(materialized.named_inputs, nodes.run)
    except _Refused:
        return Match()
    if sample.error:
        judge_refusal(Response("returned"), sample.error)
    if nodes.bind and nodes.first_wrong:
        raise nodes.first_wrong
    if nodes.bind and not sample.expect:
        return Match(nodes.used, nodes.vacuous)
    accumulate, compute, fast_math = zip(*nodes.precisions, strict=True)
    expected = materialized.expected(
        Precision(_coarsest(accumulate), _coarsest(compute), any(fast_math))
    )
    try:
        return Match(judge_graph(list(outputs.values()), expected), is_vacuous(expected))
    except Mismatch as mismatch:
        if nodes.first_wrong:
            mismatch.details.append(f"first outside its own bound: {nodes.first_wrong.summary}")
        raise


@dataclass
class _Nodes:
    """Runs and judges a graph's nodes, and remembers how they did."""

    sample: Sample
    executor: Executor
    declared: Precision | None
    used: float = 0.0
    vacuous: bool = True  # all zeros would have passed at every node so far
    first_wrong: Mismatch | None = None
    precisions: list[Precision] = field(default_factory=list)

    @property
    def bind(self) -> bool:
        """Whether a node outside its bound fails.

        Under a written tolerance it only explains a failure.
        """
        return self.sample.tolerance == AUTO and not self.sample.error

    def run(self, step: Step, operands: list[Any]) -> list[Any]:
        sample, target, call = self.sample, self.executor.target, step.call(operands)
        layout_of = {each.name: each.layout for each in sample.inputs if each}
        layouts = [layout_of.get(name, "contiguous") for name in step.inputs]
        requirements = KernelRequirements(step.op, sample.opset, call.dtype, call.attrs, layouts)
        kernel = choose_kernel(target.kernels, requirements, target.registry)
        self.precisions.append(self.declared or target.precision_of(kernel))
        precision, is_advisory = self.precisions[-1], sample.case.advisory
        try:
            with_optional = _expected_of_node(call, precision, is_advisory)
        except InvalidInput:
            if not sample.error:
                raise
            with_optional = []
        expected = with_optional[: call.outputs]
        request = kernel_call(target, kernel, call, layouts, expected)
        response = self.executor.run(with_calling(request, sample.calling))
        if sample.error and (not expected or response.kind == "exception"):
            judge_refusal(response, sample.error)
            raise _Refused
        self.vacuous = self.vacuous and is_vacuous(expected)
        if len(response.outputs) > len(with_optional):
            with contextlib.suppress(InvalidInput):
                longer = replace(call, outputs=len(response.outputs))
                with_optional = _expected_of_node(longer, precision, is_advisory)
        try:
            self.used = max(self.used, judge(outputs_of(response), call, with_optional))
        except Mismatch as mismatch:
            mismatch.summary = f"node {step.name!r} ({step.op.label}): {mismatch.summary}"
            if sample.case.advisory or not sample.expect:
                allow_for_open_input(mismatch, expected, call)
            if mismatch.kind != "value" or (self.bind and not mismatch.advisory):
                raise
            self.first_wrong = self.first_wrong or mismatch
        return list(map(as_array, response.outputs, expected))


def _expected_of_node(call: Call, precision: Precision, is_advisory: bool) -> list[Output]:
    outputs = expected_of_call(call, precision)
    return with_advisory_values(outputs, outputs) if is_advisory else outputs


def _coarsest(names: Sequence[str | None]) -> str | None:
    return max(filter(None, names), key=lambda name: WORKING_FORMATS[name].unit, default=None)
