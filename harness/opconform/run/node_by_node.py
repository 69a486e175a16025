"""Runs a graph through a target's kernels.

Each node is judged on the target's own intermediates, so no error piles up.
"""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from opconform.compare.outputs import Mismatch, Wanted
from opconform.compare.tolerance import AUTO
from opconform.registry import default_registry
from opconform.run.advisory import with_advisory_values
from opconform.run.expectation import Prepared, as_wanted
from opconform.run.graph_bound import check_graph
from opconform.run.invoke import Executor, Outcome
from opconform.run.judge import (
    allow_for_open_input,
    as_array,
    judge,
    judge_graph,
    judge_refusal,
    outputs_of,
)
from opconform.run.kernel import Demand, Unsupported, choose_kernel
from opconform.run.requests import kernel_call
from opconform_reference.call import Call
from opconform_reference.context import WORKING_FORMATS, Precision
from opconform_reference.validity import Invalid


def run_node_by_node(
    prepared: Prepared, executor: Executor, declared: Precision | None
) -> float | None:
    """Raises as `Trial.run` does, or returns the share of the tolerance that was used."""
    sample, program, target = prepared.sample, prepared.sample.program, executor.target
    assert program
    for step in program.steps:
        if not target.offers(step.op.name):
            raise Unsupported(f"no {step.op.name} kernel")
    if not sample.error:
        check_graph(program, prepared.named_inputs)
    tensors: dict[str, Any] = prepared.named_inputs
    layout_of = {each.name: each.layout for each in sample.inputs if each}
    used, first_wrong, precisions = 0.0, None, []
    # A written tolerance is for the graph's outputs: under it, a node's bound only explains.
    binding = sample.tolerance == AUTO and not sample.error
    for step in program.steps:
        call = step.call(tensors)
        layouts = [layout_of.get(name, "contiguous") for name in step.inputs]
        demand = Demand(step.op, sample.opset, call.dtype, step.attrs, layouts)
        kernel = choose_kernel(target.kernels, demand, default_registry())
        precisions.append(declared or target.precision_of(kernel))
        wanted_of = _wanted_of_node(call, precisions[-1], sample.case.advisory)
        try:
            wanted = wanted_of(call.outputs)[: call.outputs]
        except Invalid:
            if not sample.error:
                raise
            wanted = []
        outcome = executor.run(kernel_call(target, kernel, call, layouts, wanted))
        if sample.error and (not wanted or outcome.kind == "exception"):
            judge_refusal(outcome, sample.error)
            return None
        try:
            used = max(used, judge(outputs_of(outcome), call, wanted_of))
        except Mismatch as mismatch:
            mismatch.summary = f"node {step.name!r} ({step.op.label}): {mismatch.summary}"
            if sample.case.advisory or not sample.expect:
                allow_for_open_input(mismatch, wanted, call)
            if mismatch.kind != "value" or (binding and not mismatch.advisory):
                raise
            first_wrong = first_wrong or mismatch
        tensors.update(zip(step.outputs, map(as_array, outcome.outputs, wanted), strict=False))
    if sample.error:
        judge_refusal(Outcome("returned"), sample.error)
    if binding and first_wrong:
        raise first_wrong
    if binding and not sample.expect:
        return used
    precision = Precision(*map(_coarsest, zip(*precisions, strict=True)))
    try:
        return judge_graph([tensors[name] for name in program.outputs], prepared.wanted(precision))
    except Mismatch as mismatch:
        if first_wrong:
            mismatch.details.append(f"first outside its own bound: {first_wrong.summary}")
        raise


def _wanted_of_node(
    call: Call, precision: Precision, advisory: bool
) -> Callable[[int], list[Wanted]]:
    @functools.cache
    def wanted_of(outputs: int) -> list[Wanted]:
        truth = Call(call.op, call.inputs, call.attrs, outputs).expected(precision)
        wanted = as_wanted(truth, AUTO)
        return with_advisory_values(wanted, truth, False) if advisory else wanted

    return wanted_of


def _coarsest(names: Sequence[str | None]) -> str | None:
    return max(filter(None, names), key=lambda name: WORKING_FORMATS[name].unit, default=None)
