"""Replays a chain of large steps one block at a time.

A rule makes dozens of temporary tensors. Small ones stay in the processor's cache, and need no
fresh pages from the system. The limits are the same as those of one application to the whole.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from opconform.model.program import Step
from opconform_torch.chains import Chain, axis_in_result
from opconform_torch.operation import Operation
from opconform_torch.recording.record import kind_of_step
from opconform_torch.rules import SOFTMAX
from opconform_torch.tracked import Tracked, empty_float64, middle_line

_FIELDS = ("value", "error", "variance", "shift")

# Once glibc has freed this much in one piece, it reuses the memory of the blocks' temporaries.
# Until then it keeps handing that back to the system, which can double the time of a first check.
np.empty(2**25 - 2**16, np.uint8)


class NeedsTheWhole(Exception):
    """A rule decides something from all the elements, so blocks would change the limits."""


def require_plain(call: Operation) -> None:
    """Raise unless the rule decides nothing from all the elements, apart from `is_varied`."""
    tensors = [x for x in call.operands if x.value.ndim]
    if not (
        all(x.value.dtype == torch.float64 and not x.ends for x in call.operands)
        and all(x.held == call.arithmetic.held and x.dtype == call.dtypes[0] for x in tensors)
        and not all(x.is_constant for x in tensors)
    ):
        raise NeedsTheWhole


class InBlocks:
    """One run of a chain. `apply` replays a step on the blocks of its operands."""

    def __init__(self, chain: Chain, apply: Callable[[Step, list[Tracked]], Tracked]) -> None:
        self._chain, self._apply = chain, apply
        self._wholes: dict[str, Tracked] = {}
        # The rules take the chain's own tensors for varied. These lines of them tell if they are.
        self._lines: dict[str, dict[int, Tensor]] = defaultdict(dict)
        self._fields: dict[str, list[str]] = {}  # those that each step's results have
        self._rows = 0, 0  # the start and the length of the current block

    def run(self, operands: Sequence[Tracked]) -> list[Tracked]:
        """Return the chain's outputs, or raise `NeedsTheWhole`."""
        program, split = self._chain.program, self._chain.split
        given = dict(zip(self._chain.inputs, operands, strict=True))
        for start in range(0, split.length, split.rows):
            self._rows = start, min(split.rows, split.length - start)
            parts = {x: self._part(x) for x in operands}
            made = program.run({name: parts[x] for name, x in given.items()}, self._replay)
            for step in (each for each in program.steps if each.outputs[0] in made):
                self._keep(step, made[step.outputs[0]])
        if not all(Tracked(torch.cat([*x.values()])).is_varied for x in self._lines.values()):
            raise NeedsTheWhole
        wholes = (self._wholes[name] for name in program.outputs)
        return [x if x.shift is None or x.is_varied else replace(x, shift=None) for x in wholes]

    def _part(self, x: Tracked) -> Tracked:
        axis = self._chain.split.axis - self._chain.split.rank  # from the end, as in broadcasting
        if x.value.ndim < -axis or x.value.shape[axis] == 1:
            return x
        part = x.moved(lambda tensor: tensor.narrow(axis, *self._rows))
        vars(part)["is_varied"] = x.is_varied
        return part

    def _replay(self, step: Step, operands: list[Any]) -> list[Tracked]:
        kind = kind_of_step(step)
        for name, x in zip(step.reads, operands, strict=True):
            is_asked = x.shift is not None or (kind.sums and kind is not SOFTMAX)
            if is_asked and name in self._fields:
                self._assume_varied(name, x)
        part = self._apply(step, operands)
        # One element that may overflow changes how all the others are kept.
        fields = _own_fields(part)
        if part.ends or self._fields.setdefault(step.outputs[0], fields) != fields:
            raise NeedsTheWhole
        return [part]

    def _assume_varied(self, name: str, part: Tracked) -> None:
        (start, rows), (axis, _, length, _) = self._rows, self._chain.split
        self._lines[name][start] = middle_line(part.value, axis).clone()
        if start <= length // 2 < start + rows:
            if not Tracked(part.value.narrow(axis, length // 2 - start, 1)).is_varied:
                raise NeedsTheWhole
        vars(part)["is_varied"] = True

    def _keep(self, step: Step, part: Tracked) -> None:
        [name], axis = step.outputs, axis_in_result(step, self._chain.split)
        if name not in self._wholes:
            shape = list(part.value.shape)
            shape[axis] = self._chain.split.length
            room = {x: empty_float64(shape, part.value.device) for x in self._fields[name]}
            self._wholes[name] = replace(part, **room)
        for field in self._fields[name]:
            getattr(self._wholes[name], field).narrow(axis, *self._rows).copy_(getattr(part, field))


def _own_fields(x: Tracked) -> list[str]:
    return [name for name in _FIELDS if getattr(x, name) is not None]
