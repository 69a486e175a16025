"""The outputs that a sample's program gives, each with its limit."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.flow import tracked
from opconform.expected.interval import point
from opconform.expected.numpy_reference import with_derived_limits
from opconform.expected.propagation import propagate, require_dtypes
from opconform.expected.tracked import Tracked
from opconform.model.program import Program, Step
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call, evaluate, only_passes_on
from opconform_reference.core.context import Precision
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import USERS, Attrs, Op
from opconform_reference.core.outputs import Output, map_tensors
from opconform_reference.core.validity import InvalidInput, require


def expected_outputs(
    program: Program,
    inputs: Mapping[str, Array],
    precision: Precision,
    seed: str,
    independent: Collection[str] = (),
    unrounded: Collection[str] = (),
) -> list[Output]:
    """Return the true outputs with their limits. Raises `InvalidInput` if a step's input is.

    `independent` names the inputs whose elements were drawn independently. Of the inputs that are
    `unrounded`, a kernel may have had the values from before they were rounded to their dtype.
    """
    if program.is_plain_op:
        # Nothing is carried into the only step, so its own bound is the whole limit.
        [step] = program.steps
        call = step.call([inputs[name] if name else None for name in step.inputs])
        return expected_of_call(replace(call, independent={*inputs} <= {*independent}), precision)
    narrow = _only_read(program, inputs).difference(unrounded)
    given = {
        name: Tracked(x, dtypes.dtype_of(x), point(x), is_independent=name in independent)
        if name in narrow
        else tracked(x, name in independent)
        for name, x in inputs.items()
    }
    given |= {x: map_tensors(Tracked.before_rounding, given[x]) for x in given if x in unrounded}
    return propagate(program, given, precision, seed, _evaluate_with_limits)


def expected_of_call(call: Call, precision: Precision) -> list[Output]:
    """Return the outputs of one call with their limits: those asked for, and perhaps more."""
    if call.op.has_subgraphs:
        return _through_subgraphs(call, precision)
    if only_passes_on(call.op, call.inputs):
        return call.expected()
    wide = [_as_read(call.op, position, x) for position, x in enumerate(call.inputs)]
    arguments = call.input_dtypes, call.attrs, call.outputs, precision, call.independent
    return _evaluate_with_limits(call.op, wide, *arguments)


def _as_read(op: Op, position: int, array: Array | None) -> Array | None:
    return array if array is None or _stays_narrow(op, position, array) else dtypes.widen(array)


def _stays_narrow(op: Op, position: int, array: Array) -> bool:
    return op.operand(position).is_only_read and array.dtype in ("float32", "float16")


def _only_read(program: Program, inputs: Mapping[str, Array]) -> set[str]:
    """Return the names of the inputs that steps read, and that none needs widened."""
    narrow, wide = set[str](), set(program.outputs)
    for step in program.steps:
        wide.update(step.captured)
        for position, name in enumerate(step.inputs):
            if name and isinstance(array := inputs.get(name), np.ndarray):
                (narrow if _stays_narrow(step.op, position, array) else wide).add(name)
    return narrow - wide


def _through_subgraphs(call: Call, precision: Precision) -> list[Output]:
    """Such an op has no bound of its own: its errors are those of its subgraphs' steps."""
    names = tuple(None if x is None else f"input{n}" for n, x in enumerate(call.inputs))
    outputs = tuple(f"output{n}" for n in range(call.outputs))
    program = Program((Step(call.op.name, call.op, names, outputs, call.attrs),), outputs)
    given = {name: tracked(x) for name, x in zip(names, call.inputs, strict=True) if name}
    return propagate(program, given, precision, call.op.name, _evaluate_with_limits)


def check_graph(program: Program, inputs: Mapping[str, Array]) -> None:
    """Raise `InvalidInput` if the input of any node is invalid."""

    def apply(step: Step, operands: list[Any]) -> list[Any]:
        call = step.call(operands)
        try:
            require_dtypes(step, call.input_dtypes)
            results = call.result()
            made, wanted = len(results), len(step.outputs)
            require(made == wanted, f"it makes {made} of its {wanted} outputs")
        except InvalidInput as error:
            raise InvalidInput(f"node {step.name!r}: {error}") from None
        return results

    program.run(inputs, apply)


def _evaluate_with_limits(
    op: Op,
    operands: Sequence[Array | None],
    types: tuple[DType | None, ...],
    attrs: Attrs,
    count: int,
    precision: Precision,
    independent: bool,
) -> list[Output]:
    outputs = evaluate(op, operands, types, attrs, count, precision, independent)
    if op.domain != USERS:
        return outputs
    return with_derived_limits(outputs, op, operands, types, attrs, precision, independent)
