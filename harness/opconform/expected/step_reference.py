"""A step's reference, as the error rules call it: on values that a kernel might hold."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from opconform.expected.interval import Interval, allowed_by, plausible_for
from opconform.model.program import Step
from opconform_reference.catalog import bundled_ops
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import Op
from opconform_reference.core.outputs import Expected, Output, tensors_of

# `opconform_reference.core.call.evaluate`, or a function that takes the same arguments.
Evaluate = Callable[..., list[Output]]


@dataclass
class StepReference:
    step: Step
    dtypes: tuple[DType | None, ...]  # of the operands
    precision: Precision
    evaluate: Evaluate
    independent: bool = False  # as in `Context`
    with_open_values: bool = False  # intervals hold what the specification leaves open, too
    met_open_values: bool = False  # some evaluation so far has left an element open

    def outputs(self, operands: Sequence[Array | None]) -> list[Output]:
        """Return the step's outputs for these widened operands, or raise `InvalidInput`."""
        step, count = self.step, len(self.step.outputs)
        arguments = step.op, operands, self.dtypes, step.attrs, count, self.precision
        outputs = self.evaluate(*arguments, self.independent)[:count]
        self.met_open_values |= any(tensor.advisory for tensor in tensors_of(outputs))
        return outputs

    def tensors(self, operands: Sequence[Array | None]) -> list[Expected]:
        """Return the same outputs, with the items of a sequence or a map listed one by one."""
        return list(tensors_of(self.outputs(operands)))

    def interval(self, tensor: Expected) -> Interval:
        return plausible_for(tensor) if self.with_open_values else allowed_by(tensor)

    def intervals(self, operands: Sequence[Array | None]) -> list[Interval]:
        """Return what a right kernel may make of exactly these operands."""
        return list(map(self.interval, self.tensors(operands)))


Operands = Sequence[Interval | None]

# From the intervals of a step's operands, the intervals of its outputs, with the step's own error.
# A rule returns None for operands that it does not cover.
Rule = Callable[[StepReference, Operands], list[Interval] | None]

# Whether every right kernel decides alike, where an operand's values decide the result's form.
Certainty = Callable[[StepReference, Operands], bool]


@functools.cache
def newest(name: str) -> Op:
    """Return the newest version of a bundled op."""
    return [op for op in bundled_ops() if op.name == name][-1]


def step_of(name: str, inputs: Sequence[str | None], output: str, **attrs: Any) -> Step:
    """Return a step of a bundled op, with defaults for the attrs that are not given."""
    op = newest(name)
    settings = {key: attrs.get(key, attr.default) for key, attr in op.attrs.items()}
    for key, attr in op.attrs.items():
        if attr.kind == "dtype" and settings[key]:
            settings[key] = DType(settings[key])
    return Step(name, op, tuple(inputs), (output,), settings)
