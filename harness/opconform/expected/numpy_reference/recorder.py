"""Collects the steps and the constants of a function as it runs."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.interval import same
from opconform.expected.rule_of_thumb import rule_of_thumb
from opconform.expected.rules import Kind, RecordedOp
from opconform.expected.step_reference import step_of
from opconform.expected.tracked import Tracked
from opconform.model.program import Program, Step
from opconform_reference.core import dtypes
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import OURS

MOST_STEPS = 1000


class Escape(Exception):
    """The function does something that the record can't follow."""


class Recorder:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self.working = ctx.dtype.working
        is_storable = ctx.dtype.is_float and ctx.dtype.bits > 8
        # No kernel keeps intermediate results in 8 bits unless its reference says so.
        self.held_as = (
            ctx.dtype if is_storable else DType.BFLOAT16 if ctx.dtype.is_float else self.working
        )
        self.inputs: dict[str, Tracked] = {}
        self.makers: dict[str, Step] = {}
        self._names = (f"t{number}" for number in itertools.count())

    def given(self, values: Any, is_independent: bool = False) -> str:
        """Add a tensor that a kernel has exactly, and return its name."""
        name, tensor = next(self._names), Tracked.given(np.array(values), is_independent)
        self.inputs[name] = replace(tensor, dtype=self.working) if tensor.right.is_float else tensor
        return name

    def constant(self, values: Any, is_result: bool = False) -> str:
        """Add a tensor that the function made without its float inputs, and return its name."""
        name = self.given(values)
        tensor, value = self.inputs[name], self.inputs[name].value
        if not tensor.right.is_float or self._is_exact(value, is_result):
            return name
        tensor = replace(tensor, is_computed=True)
        if np.unique(value[value != 0]).size <= 1:  # a number, or a mask made of one
            margin = 4 * self._ctx.u * np.abs(value)
        else:
            margin = rule_of_thumb(value, self.working, self._ctx)
            tensor = replace(tensor, estimate="the reference computes a table from no float input")
        self.inputs[name] = replace(tensor, right=tensor.right.widened(margin))
        return name

    def _is_exact(self, value: Array, is_result: bool) -> bool:
        """Return whether a kernel is expected to have a constant without any error.

        A result may fit its dtype only because it was computed in that dtype. So it must also have
        too few digits to have been rounded.
        """
        if not same(dtypes.round_to(value, self.held_as), value).all():
            return False
        if not is_result or self.held_as.bits < 32:
            return True
        return bool((same(np.rint(value), value) | (np.frexp(value)[0] * 2**12 % 1 == 0)).all())

    def step(self, op: str, inputs: Sequence[str], **attrs: Any) -> str:
        """Add a step of a bundled op, and return the name of its result."""
        return self._add(step_of(op, inputs, next(self._names), **attrs))

    def call(
        self, label: str, function: Callable[..., Any], kind: Kind, inputs: Sequence[str]
    ) -> str:
        """Add a step that calls a function on arrays, which gets `ctx` if it computes."""
        op = RecordedOp(
            label, 1, OURS, function, (), {}, dtypes.ALL, takes_context=kind.computes, kind=kind
        )
        return self._add(Step(label, op, tuple(inputs), (next(self._names),), {}))

    def program(self, outputs: Sequence[str]) -> Program:
        return Program(tuple(self.makers.values()), tuple(outputs))

    def _add(self, step: Step) -> str:
        if len(self.makers) == MOST_STEPS:
            raise Escape(f"it takes more than {MOST_STEPS:,} steps")
        [name] = step.outputs
        self.makers[name] = replace(step, name=f"{step.name}_{len(self.makers)}")
        return name
