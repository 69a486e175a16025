"""Runs a recorded program in float64, and carries each element's error through its steps."""

import contextlib
import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from opconform.model.program import Program, Step
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import DType
from opconform_reference.core.outputs import Expected
from opconform_torch.arithmetic import Arithmetic, coarsest, stored, unit_of, with_overflow
from opconform_torch.blocks import InBlocks, NeedsTheWhole, require_plain
from opconform_torch.chains import Chain, split_of, with_chains
from opconform_torch.operation import Operation, formals_of, leaves, map_leaves
from opconform_torch.python_numbers import NumberErrors, cancellation_in_settings
from opconform_torch.recording.record import Name, kind_of_step, replay_device
from opconform_torch.rules import COPY, ESTIMATE, STEPPING, Kind
from opconform_torch.tracked import (
    AVOID_TIES,
    LEAST_VARIANCE,
    Tracked,
    distance,
    is_finite,
    is_float,
    magnitude,
    or_unknown,
    wide,
)
from opconform_torch.uncertain_integers import for_each_alternative

# What code outside PyTorch is taken to err by, in roundings of its results' typical size.
_FOREIGN_ROUNDINGS = 256
_FEW_SUMS = 4


@contextlib.contextmanager
def replaying() -> Iterator[None]:
    """Keep autograd and the caller's function modes, such as a default device, out of the rules."""
    with torch.no_grad(), torch._C.DisableTorchFunction():
        yield


def has_many_sums(program: Program) -> bool:
    """Return whether errors can cancel in ways that the rules don't see."""
    return sum(kind_of_step(step).sums for step in program.steps) > _FEW_SUMS


class Replay:
    """One run of a program. Call `run`, or give `apply` to `Program.run`."""

    def __init__(
        self,
        program: Program,
        inputs: Mapping[str, Tracked],
        precision: Precision,
        with_all_statistics: bool = False,
    ) -> None:
        self._plain = set() if with_all_statistics else _steps_after_every_sum(program)
        self._program, self._inputs, self._precision = program, inputs, precision
        floats = [x.held for x in inputs.values() if x.is_float]
        is_double = floats and coarsest(*floats) == torch.float64
        self._working = torch.float64 if is_double else torch.float32
        self._chained = _chained_steps(program)
        # What has left PyTorch so far. Any later number or tensor may have been made from it.
        self._scalar_error, self._has_left_as_array = 0.0, False
        numbers = leaves(float, [list(x.attrs["arguments"].values()) for x in program.steps])
        self._derived_error = cancellation_in_settings(numbers) * unit_of(self._working)
        self.estimate = self.doubt = ""

    def run(self) -> dict[str, Tracked]:
        shapes = {name: tuple(x.value.shape) for name, x in self._inputs.items()}
        return with_chains(self._program, shapes).run(self._inputs, self._apply_chain)

    def _apply_chain(self, step: Step, operands: Sequence[Any]) -> list[Tracked]:
        if not (chain := step.attrs.get("chain")):
            return self.apply(step, operands)
        # Where rounding decides a shape, the replay may differ from the record.
        if [x.value.shape for x in operands] == step.attrs["input_shapes"]:
            with contextlib.suppress(NeedsTheWhole):
                return InBlocks(chain, self._apply_to_block).run(operands)
        made = chain.program.run(dict(zip(chain.inputs, operands, strict=True)), self.apply)
        return list(made.values())

    def apply(self, step: Step, operands: Sequence[Any]) -> list[Tracked]:
        if step.op.name == "escape":
            self._note_escape(self.operation(step, operands))
            return []
        if split := split_of(step, [x.value.shape for x in operands]):
            chain = Chain(Program((step,), step.outputs), split)
            tensors = dict(zip(step.reads, operands, strict=True))
            with contextlib.suppress(NeedsTheWhole):
                return InBlocks(chain, self._apply_to_block).run([*tensors.values()])
        return self._results(step, self.operation(step, operands))

    def _apply_to_block(self, step: Step, operands: list[Tracked]) -> Tracked:
        call = self.operation(step, operands)
        require_plain(call)
        [result] = self._results(step, call.changed(is_a_block=True))
        return result

    def _results(self, step: Step, call: Operation) -> list[Tracked]:
        kind = kind_of_step(step)
        if step.outputs in self._plain:
            plain = {x: x.without_statistics() for x in call.operands}
            call = call.with_operands(plain.__getitem__).changed(has_statistics=False)
        if step.op.name == "from_python":
            found = [self._from_python(call)]
        else:
            found = for_each_alternative(functools.partial(_by_rule, kind), call, kind)
        sources = call.operands if kind.reads_values and step.op.name != "from_python" else []
        if kind is COPY:  # its first operand gives only the shape
            sources = sources[1:]
        return [
            _finished(x, dtype, sources, step.attrs["decisions"].get(position), kind)
            for position, (x, dtype) in enumerate(zip(found, call.dtypes, strict=True))
        ]

    def operation(self, step: Step, operands: Sequence[Any]) -> Operation:
        tensors, attrs = dict(zip(step.inputs, operands, strict=True)), step.attrs
        operator: Any = None if step.op.domain == "record" else step.op.function
        arguments = dict(attrs["arguments"])
        if operator:
            arguments = {
                name: map_leaves(tensors.__getitem__, Name, _in_float64(value))
                for name, value in arguments.items()
            }
            takes_dtype = any(x.name == "dtype" and x.kwarg_only for x in formals_of(operator))
            if takes_dtype and is_float(attrs["dtypes"][0]) and "norm" not in step.op.name:
                arguments["dtype"] = wide(attrs["dtypes"][0])
        else:
            arguments |= {name: tensors[x] for name, x in arguments.items() if isinstance(x, Name)}
        reads = operands if kind_of_step(step).reads_values else []
        held = coarsest(*attrs["dtypes"], *(x.held for x in reads))
        return Operation(
            operator,
            step.op.name,
            arguments,
            attrs["dtypes"],
            attrs["device"],
            _arithmetic(held, self._working, self._precision),
            step.outputs in self._chained,
            NumberErrors(self._scalar_error, self._derived_error),
        )

    def expected_number(self, number: float) -> Expected:
        """Return the limit for a Python number that the function returned."""
        if not isinstance(number, float):
            return Expected.exactly(np.array(number))
        error = np.abs(number) * (self._scalar_error + unit_of(self._working))
        return Expected(np.array(number), DType.FLOAT64, np.nan_to_num(error, posinf=0.0))

    def _note_escape(self, call: Operation) -> None:
        """The function has read a tensor's values, and what it does next may depend on them."""
        x = stored(call.first)
        self.doubt = self.doubt or x.doubt
        if not x.is_float:
            if not x.is_certain:
                self.doubt = f"the reference's Python code reads a near tie. {AVOID_TIES}"
            return
        self._has_left_as_array |= call["arrays"]
        if x.error is not None and x.value.numel():
            # Later numbers were made from what the function saw, which has an error of its own.
            error = x.error + distance(call["seen"].to(x.value), x.value)
            self._scalar_error = max(self._scalar_error, float(magnitude(error / x.size).max()))
            self.estimate = "the reference computes in Python with numbers from inexact tensors"

    def _from_python(self, call: Operation) -> Tracked:
        """A tensor that was made from Python's numbers or NumPy's, and was rounded on the way."""
        x = Tracked(call.first.value)
        if not x.is_float or not x.value.numel():
            return x
        unit = unit_of(coarsest(*call.dtypes)) + self._scalar_error
        if self._has_left_as_array:
            unit += _FOREIGN_ROUNDINGS * call.arithmetic.unit
            found = x.widened(unit * (x.size + x.size.mean()))
            return replace(found, estimate="the reference computes part of it outside PyTorch")
        is_whole = x.size == x.size.round()
        return x if is_whole.all() else x.widened(unit * x.size * ~is_whole)


_arithmetic = functools.cache(Arithmetic.of)


def _in_float64(argument: Any) -> Any:
    if isinstance(argument, torch.dtype):
        return wide(argument)
    return replay_device(argument) if isinstance(argument, torch.device) else argument


def _by_rule(kind: Kind, call: Operation) -> list[Tracked]:
    has_floats = any(map(is_float, call.dtypes)) or any(x.is_float for x in call.operands)
    if call.operator and not has_floats and kind.computes:
        if all(x.is_certain for x in call.operands) and kind is not ESTIMATE:
            return [Tracked(each) for each in call.results()]
        if torch.Tag.pointwise in call.operator.tags:
            kind = STEPPING
    found = kind.rule(call)
    return [found] if isinstance(found, Tracked) else list(found)


def _finished(
    x: Tracked, dtype: torch.dtype, sources: Sequence[Tracked], decision: Tensor | None, kind: Kind
) -> Tracked:
    """Give a rule's result what it inherits from the operands whatever the rule is."""
    x = x.changed(
        dtype=dtype,
        held=coarsest(dtype, *(each.held for each in sources if each.is_float)),
        is_constant=all(each.is_constant for each in sources),
        estimate=x.estimate or next((each.estimate for each in sources if each.estimate), ""),
        doubt=x.doubt or next((each.doubt for each in sources if each.doubt), ""),
    )
    if kind.computes and x.variance is not None and dtype.to_real() == torch.float64:
        # The squares of such numbers may overflow or underflow.
        x = x.changed(variance=or_unknown(x.variance).clamp_(min=LEAST_VARIANCE))
    if decision is not None and x.ends and decision.shape == x.value.shape:
        # Where both are right, follow the function's own run, since later shapes may depend on it.
        decision = decision.to(x.value.device)
        is_right = (x.ends[0] <= decision) & (decision <= x.ends[1])
        return replace(x, value=torch.where(is_right, decision, x.value))
    if not (kind.computes and x.is_float) or x.reach <= torch.finfo(dtype).max:
        return x
    if x.error is not None and not (is_finite(x.value) and is_finite(x.error)):
        # NaN and the infinities have no error, unless an operand of theirs may be anything.
        x = x.with_errors_at(~x.value.isfinite() & x.error.isfinite(), 0.0)
    return with_overflow(x) if x.is_unrounded else x


def _steps_after_every_sum(program: Program) -> set[tuple[str, ...]]:
    """Return the outputs of the elementwise steps whose results reach no sum.

    Only a sum or an estimate makes an error from its operands' variances and shifts.
    """
    plain, summed = set(), set[str | None]()
    for step in reversed(program.steps):
        kind = kind_of_step(step)
        is_elementwise = kind.splits == "elements"
        if (kind.computes and not is_elementwise) or not summed.isdisjoint(step.outputs):
            summed.update(step.inputs)
        elif is_elementwise:
            plain.add(step.outputs)
    return plain


def _chained_steps(program: Program) -> set[tuple[str, ...]]:
    """Return the outputs of the steps that have arithmetic before them or after them."""
    chained = set()
    for is_forward in (True, False):
        reached: set[str | None] = set()
        for step in program.steps if is_forward else reversed(program.steps):
            near, far = (step.inputs, step.outputs) if is_forward else (step.outputs, step.inputs)
            if is_reached := not reached.isdisjoint(near):
                chained.add(step.outputs)
            computes = kind_of_step(step).computes and any(map(is_float, step.attrs["dtypes"]))
            if is_reached or computes:
                reached.update(far)
    return chained
