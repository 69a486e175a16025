"""Collects the steps and the constants of a function as it runs."""

import itertools
import weakref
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
        self._perhaps_shared: dict[str, weakref.ref[Any]] = {}
        self._names = (f"t{number}" for number in itertools.count())

    def given(self, values: Any, is_independent: bool = False) -> str:
        """Add a tensor that a kernel has exactly, and return its name."""
        name, tensor = next(self._names), Tracked.given(np.array(values), is_independent)
        self.inputs[name] = replace(tensor, dtype=self.working) if tensor.right.is_float else tensor
        return name

    def constant(self, values: Any, source: Any = None) -> str:
        """Add a tensor that the function made without its float inputs, and return its name.

        `source` is the operand that the values were converted from.
        """
        name = self.given(values)
        tensor = self.inputs[name]
        if not tensor.right.is_float:
            return name
        if not same(dtypes.round_to(tensor.value, self.held_as), tensor.value).all():
            self._take_for_computed(name)
        elif self.held_as.bits >= 32 and not _has_few_digits(tensor.value):
            # It may fit its dtype only because it was computed in that dtype.
            if isinstance(source, np.ndarray):
                is_view = isinstance(source.base, np.ndarray)
                self._perhaps_shared[name] = weakref.ref(source.base if is_view else source)
            else:
                self._take_for_computed(name)
        return name

    def _take_for_computed(self, name: str) -> None:
        """Give a constant the error of a kernel that works it out in its own way."""
        tensor = replace(self.inputs[name], is_computed=True)
        value = tensor.value
        if np.unique(value[value != 0]).size <= 1:  # a number, or a mask made of one
            margin = 4 * self._ctx.u * np.abs(value)
        else:
            margin = rule_of_thumb(value, self.working, self._ctx)
            tensor = replace(tensor, estimate="the reference computes a table from no float input")
        self.inputs[name] = replace(tensor, right=tensor.right.widened(margin))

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
        """Return the record, once the function has returned."""
        # An array that outlives the call, such as a weight in a closure, is the kernel's too.
        for name, array in self._perhaps_shared.items():
            if array() is None:
                self._take_for_computed(name)
        return Program(tuple(self.makers.values()), tuple(outputs))

    def _add(self, step: Step) -> str:
        if len(self.makers) == MOST_STEPS:
            raise Escape(f"it takes more than {MOST_STEPS:,} steps")
        [name] = step.outputs
        self.makers[name] = replace(step, name=f"{step.name}_{len(self.makers)}")
        return name


def _has_few_digits(value: Array) -> bool:
    """Return whether all values are whole, or too short to have been rounded."""
    return bool((same(np.rint(value), value) | (np.frexp(value)[0] * 2**12 % 1 == 0)).all())
