"""Tries wrong kernels on one sample."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from opconform.audit.fault import WrongKernel
from opconform.compare.outputs import Mismatch, is_left_open
from opconform.model.function_op import CannotJudge, FunctionOp
from opconform.model.program import Program, Step
from opconform.model.sample import Sample
from opconform.trial.judge import judge
from opconform.trial.materialized import MaterializedSample
from opconform_reference.core import dtypes
from opconform_reference.core.call import FULL_PRECISION, Call
from opconform_reference.core.containers import Option, leaves, unwrapped
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import Array, dtype_of
from opconform_reference.core.op import ANY_NUMBER
from opconform_reference.core.outputs import Expected, Output, map_tensors, tensors_of


@dataclass(frozen=True)
class RememberingCall(Call):
    """Evaluates its reference once, however many faults start from the right result."""

    @cached_property
    def _truth(self) -> list[Output]:
        return super().expected()

    def expected(self, precision: Precision = FULL_PRECISION) -> list[Output]:
        return self._truth if precision == FULL_PRECISION else super().expected(precision)

    @cached_property
    def _result(self) -> list[Any]:
        return super().result()

    def result(self) -> list[Any]:
        copies: list[Any] = map_tensors(np.array, self._result)
        return copies


@dataclass(frozen=True, kw_only=True)
class GraphCall(RememberingCall):
    """A call of a fused kernel, whose reference is a graph."""

    program: Program
    names: tuple[str | None, ...]  # of the inputs

    @cached_property
    def _truth(self) -> list[Output]:
        return self.run(Call.expected)

    def run(self, node: Callable[[Call], Sequence[Output]]) -> list[Output]:
        """Return the graph's outputs, if each node gives what `node` says."""

        def apply(step: Step, operands: list[Any]) -> Sequence[Any]:
            rounded = functools.partial(map_tensors, Expected.rounded)
            return node(step.with_outer(rounded).call([x and rounded(x) for x in operands]))

        pairs = zip(self.names, self.inputs, strict=True)
        inputs = {
            name: map_tensors(Expected.exactly, x) for name, x in pairs if name and x is not None
        }
        return list(self.program.run(inputs, apply).values())


def wrong_result(kernel: WrongKernel, call: Call) -> list[Any] | None:
    """Return a wrong kernel's result in the outputs' dtypes, or None if it is the right one."""
    try:
        with np.errstate(all="ignore"):
            returned = kernel(call)
            if returned is None:
                return None
            given = returned if isinstance(returned, tuple) else (returned,)
            right = call.result()
            outputs = [_in_dtype_of(*pair) for pair in zip(given, right, strict=False)]
    except Exception:
        # A fault may hand the reference anything. What it can't compute, no case need catch.
        return None
    if outputs and (call.op.max_outputs != ANY_NUMBER or isinstance(call.op, FunctionOp)):
        outputs += right[len(outputs) :]
    return None if _same(outputs, right) else outputs


def _in_dtype_of(output: Any, right: Any) -> Any:
    if isinstance(right, np.ndarray):
        return dtypes.cast(np.asarray(output), dtype_of(right))
    if isinstance(right, Option):
        return (
            None
            if (output := unwrapped(output)) is None
            else _in_dtype_of(output, right[0])
            if right
            else output
        )
    # The members of a sequence or a map all have one type.
    like = next(iter(right.values() if isinstance(right, dict) else right), None)
    if like is None:
        return output
    if isinstance(output, dict):
        return {key: _in_dtype_of(item, like) for key, item in output.items()}
    return [_in_dtype_of(item, like) for item in output]


def _same(a: Any, b: Any) -> bool:
    if isinstance(b, Option):
        return _same(unwrapped(a), b[0]) if b else unwrapped(a) is None
    if isinstance(a, np.ndarray) and isinstance(b, np.ndarray):
        return a.shape == b.shape and a.tobytes() == b.tobytes()
    if isinstance(a, list) and isinstance(b, list):
        return len(a) == len(b) and all(map(_same, a, b))
    return False


def is_binding(sample: Sample) -> bool:
    """Return whether a kernel that gives a wrong result for the sample can fail by it."""
    return bool(sample.op) and not sample.case.advisory and not sample.error


class Probe:
    """A binding sample. Its arrays are made, and its reference run, once and only if needed."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.materialized = sample, MaterializedSample(sample)

    @cached_property
    def call(self) -> Call:
        sample = self.sample
        assert sample.op
        inputs = tuple(map(_read_only, self.materialized.inputs))
        outputs = sample.outputs
        if isinstance(sample.op, FunctionOp):  # written arguments and gradients count too
            outputs = len(self.materialized.expected())
        parts = sample.reference_op, inputs, sample.attrs, outputs
        if sample.graph:
            return GraphCall(*parts, program=sample.graph, names=sample.input_names)
        return RememberingCall(*parts)

    @cached_property
    def problem(self) -> Exception | None:
        """Why the right kernel does not pass. Such a sample fails anything, and proves nothing."""
        try:
            right = self.call.result()
            if self.sample.expect:
                self._judge(right)
        except Exception as error:
            return error
        return None

    @property
    def tensor_count(self) -> int:
        return 0 if self.problem else len(list(tensors_of(self.call.expected())))

    def catches(self, kernel: WrongKernel) -> bool:
        outputs = None if self.problem else wrong_result(kernel, self.call)
        return outputs is not None and self.fails(outputs)

    def fails(self, outputs: Sequence[Any]) -> bool:
        """Return whether a run would say `failed` of a kernel that returned these."""
        try:
            self._judge(outputs)
        except Mismatch as mismatch:
            if mismatch.kind == "value":
                return not mismatch.advisory
            if not outputs:  # that stands for an exception, which any open shape excuses
                return not is_left_open(self.materialized.expected()[: self.sample.outputs])
            return not mismatch.is_unsettled
        except CannotJudge:
            return False
        return False

    def _judge(self, outputs: Sequence[Any]) -> None:
        judge(outputs, self.call, self.materialized.expected(returned=len(outputs)))


def _read_only(array: Array | None) -> Array | None:
    for each in leaves(array):
        each.setflags(write=False)
    return array
