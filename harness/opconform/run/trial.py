"""One sample on one target: as a kernel, as a whole graph, or node by node."""

import contextlib
import functools
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from opconform.compare.outputs import Mismatch, Want, Wanted, compare
from opconform.compare.tolerance import AUTO
from opconform.program import Model, Program, Step
from opconform.registry import default_registry
from opconform.run.expectation import Prepared, as_wanted, has_values
from opconform.run.graph_bound import check_graph
from opconform.run.invoke import Executor, KernelCall, Outcome
from opconform.run.judge import as_array, judge
from opconform.run.kernel import Demand, Kernel, Unsupported, choose_kernel
from opconform.run.reference_check import check_reference
from opconform.wording import shorten
from opconform_reference import dtypes
from opconform_reference.call import Call, keywords_for_user_code, with_scalars_rounded
from opconform_reference.context import WORKING_FORMATS, Precision
from opconform_reference.validity import Invalid


class OurError(Exception):
    """The harness or an adapter failed, which says nothing about the target."""


@dataclass(frozen=True)
class Passed:
    used: float | None = None
    vacuous: bool = False


def run_trial(prepared: Prepared, executor: Executor) -> Passed:
    """Raises `Mismatch` or `Unsupported`; any other exception is the case's fault, or ours."""
    sample, target = prepared.sample, executor.target
    if sample.broken_structure:
        raise Mismatch("structure", "; ".join(sample.broken_structure))
    if target.is_reference:
        return _run_reference(prepared)
    trial = _Trial(prepared, executor)
    if sample.op and (sample.program or not target.runtime):
        return trial.as_kernel()
    if target.runtime:
        return trial.as_model()
    return trial.node_by_node()


def _run_reference(prepared: Prepared) -> Passed:
    sample = prepared.sample
    if not sample.error and not (sample.expect and all(map(has_values, sample.expect))):
        raise Unsupported("no written values: the reference would be compared with itself")
    return Passed(check_reference(prepared))


def attr_values(call: Call) -> dict[str, Any]:
    """The attrs as kernels get them."""
    attrs = keywords_for_user_code(call.op, with_scalars_rounded(call.op, call.attrs, call.dtype))
    for name, attr in call.op.attrs.items():
        if attr.kind == "scalar" and attrs[name] is not None:
            attrs[name] = dtypes.cast(np.array(attrs[name]), call.dtype)[()]
    return attrs


class _Trial:
    def __init__(self, prepared: Prepared, executor: Executor) -> None:
        self.prepared, self.sample = prepared, prepared.sample
        self.executor, self.target = executor, executor.target
        self.layouts = [each.layout if each else "contiguous" for each in self.sample.inputs]

    def as_kernel(self) -> Passed:
        sample = self.sample
        kernel = choose_kernel(self.target.kernels, Demand.of(sample), default_registry())
        precision = self.target.precision_of(kernel)
        wanted_of = functools.partial(self.prepared.wanted, precision)
        call = self.prepared.call
        if sample.error:
            return self._refused(self._call(kernel, call, self.layouts, None))
        wanted = self.prepared.asked(precision)
        with _allowing_for_open_results(wanted):
            outputs = _returned(self._call(kernel, call, self.layouts, wanted))
            used = judge(outputs, call, wanted_of, len(wanted))
        return Passed(used, self.prepared.is_vacuous(precision))

    def as_model(self) -> Passed:
        sample, runtime = self.sample, self.target.runtime
        assert runtime
        program = sample.program or self._one_step()
        for step in program.steps:
            if not runtime.offers(step.op):
                raise Unsupported(f"no {step.op.name} kernel")
        if odd := set(self.layouts) - {"contiguous"}:
            raise Unsupported(f"a model takes no {min(odd)} layout")
        inputs = self.prepared.named_inputs
        specs = [each for each in sample.inputs if each]
        constants = frozenset(name for name, x in zip(inputs, specs, strict=True) if x.constant)
        model = Model(program, sample.opset, inputs, constants)
        if sample.error:
            return self._refused(self.executor.run(model))
        wanted_of = functools.partial(self.prepared.wanted, self.target.precision)
        wanted = wanted_of(0)[: sample.outputs]
        with _allowing_for_open_results(wanted):
            outputs = _returned(self.executor.run(model))
            if sample.program:
                return Passed(
                    self._judge_graph(outputs, wanted),
                    self.prepared.is_vacuous(self.target.precision),
                )
            return Passed(
                judge(outputs, self.prepared.call, wanted_of),
                self.prepared.is_vacuous(self.target.precision),
            )

    def node_by_node(self) -> Passed:
        """Each node is judged on the target's own intermediates, so no error piles up."""
        sample, program = self.sample, self.sample.program
        assert program
        for step in program.steps:
            if not self.target.offers(step.op.name):
                raise Unsupported(f"no {step.op.name} kernel")
        if not sample.error:
            check_graph(program, self.prepared.named_inputs)
        tensors: dict[str, Any] = self.prepared.named_inputs
        used, first_wrong, precisions = 0.0, None, []
        # A written tolerance is for the graph's outputs: under it, a node's bound only explains.
        binding = sample.tolerance == AUTO and not sample.error
        for step in program.steps:
            operands = tuple(tensors[name] if name else None for name in step.inputs)
            call = Call(step.op, operands, step.attrs, len(step.outputs))
            kernel, layouts = self._kernel_for(step, call)
            precisions.append(self.target.precision_of(kernel))
            wanted_of = _wanted_of_node(call, precisions[-1])
            try:
                wanted = wanted_of(call.outputs)[: call.outputs]
            except Invalid:
                if not sample.error:
                    raise
                return self._refused(self._call(kernel, call, layouts, None))
            outcome = self._call(kernel, call, layouts, wanted)
            if sample.error and outcome.kind == "exception":
                return self._refused(outcome)
            try:
                used = max(used, judge(_returned(outcome), call, wanted_of))
            except Mismatch as mismatch:
                mismatch.summary = f"node {step.name!r} ({step.op.label}): {mismatch.summary}"
                if mismatch.kind != "value" or (binding and not mismatch.advisory):
                    raise
                first_wrong = first_wrong or mismatch
            tensors.update(zip(step.outputs, map(as_array, outcome.outputs, wanted), strict=False))
        if sample.error:
            return self._refused(Outcome("returned"))
        if binding and first_wrong:
            raise first_wrong
        if binding and not sample.expect:
            return Passed(used)
        precision = Precision(*map(_coarsest, zip(*precisions, strict=True)))
        try:
            outputs = [tensors[name] for name in program.outputs]
            return Passed(self._judge_graph(outputs, self.prepared.wanted(precision)))
        except Mismatch as mismatch:
            if first_wrong:
                mismatch.details.append(f"first outside its own bound: {first_wrong.summary}")
            raise

    def _one_step(self) -> Program:
        sample = self.sample
        assert sample.op
        inputs = tuple(f"input{n}" if each else None for n, each in enumerate(sample.inputs))
        outputs = tuple(f"output{index}" for index in range(sample.outputs))
        step = Step(sample.op.name, sample.op, inputs, outputs, sample.attrs, sample.written_attrs)
        return Program((step,), outputs)

    def _kernel_for(self, step: Step, call: Call) -> tuple[Kernel, list[str]]:
        by_name = {each.name: each.layout for each in self.sample.inputs if each}
        layouts = [by_name.get(name, "contiguous") for name in step.inputs]
        demand = Demand(step.op, self.sample.opset, call.dtype, step.attrs, len(layouts), layouts)
        return choose_kernel(self.target.kernels, demand, default_registry()), layouts

    def _judge_graph(self, outputs: Sequence[Any], wanted: Sequence[Wanted]) -> float:
        if len(outputs) != len(wanted):
            raise Mismatch("structure", f"got {len(outputs)} outputs, expected {len(wanted)}")
        return compare(outputs, wanted)

    def _call(
        self, kernel: Kernel, call: Call, layouts: Sequence[str], wanted: Sequence[Wanted] | None
    ) -> Outcome:
        """`wanted` is None for invalid input."""
        outs = None
        if kernel.takes_out:
            wanted = wanted or ()
            tensors = [want.expected for want in wanted if isinstance(want, Want)]
            if len(tensors) < len(wanted):
                raise Unsupported("a sequence or a map can't be written to `out`")
            outs = tuple((each.value.shape, each.dtype) for each in tensors)
        keywords = kernel.keywords(call.op, attr_values(call), default_registry())
        index = self.target.kernels.index(kernel)
        return self.executor.run(KernelCall(index, call.inputs, tuple(layouts), keywords, outs))

    def _refused(self, outcome: Outcome) -> Passed:
        pattern = self.sample.error
        assert pattern
        if outcome.kind != "exception":
            _returned(outcome)
            raise Mismatch("accepted", "the input is invalid, but it was accepted")
        message = outcome.summary.partition(": ")[2]
        if not (pattern.search(outcome.summary) or pattern.search(message)):
            summary = (
                f"the error does not match {pattern.pattern!r}: {shorten(outcome.summary, 500)}"
            )
            raise Mismatch("exception", summary, list(outcome.details))
        return Passed()


@contextlib.contextmanager
def _allowing_for_open_results(wanted: Sequence[Wanted]) -> Iterator[None]:
    """Where the specification leaves a whole output open, so it does its shape, and a refusal."""
    try:
        yield
    except Mismatch as mismatch:
        masks = [each.expected.advisory for each in wanted if isinstance(each, Want)]
        if mismatch.kind in ("shape", "exception"):
            mismatch.advisory = any(mask is not None and mask.all() for mask in masks)
        raise


def _returned(outcome: Outcome) -> tuple[Any, ...]:
    if outcome.kind == "unsupported":
        raise Unsupported(outcome.summary)
    if outcome.kind == "error":
        raise OurError("\n  ".join([outcome.summary, *outcome.details]))
    if outcome.kind != "returned":
        raise Mismatch(outcome.kind, shorten(outcome.summary, 1000), list(outcome.details))
    return outcome.outputs


def _wanted_of_node(call: Call, precision: Precision) -> Callable[[int], list[Wanted]]:
    @functools.cache
    def wanted_of(outputs: int) -> list[Wanted]:
        return as_wanted(Call(call.op, call.inputs, call.attrs, outputs).expected(precision), AUTO)

    return wanted_of


def _coarsest(names: Sequence[str | None]) -> str | None:
    return max(filter(None, names), key=lambda name: WORKING_FORMATS[name].unit, default=None)
