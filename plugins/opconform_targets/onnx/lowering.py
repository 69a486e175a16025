"""Decides whether a model may be written in an older opset, for a runtime that reads no newer."""

import contextlib
import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from opconform import Unsupported
from opconform.model.program import Model, Step, Subgraph
from opconform.model.registry import default_registry
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import DType, dtype_of
from opconform_reference.core.op import ONNX, USERS, Op
from opconform_reference.core.operand_types import check_attr_dtypes, check_dtypes
from opconform_reference.core.outputs import tensors_of
from opconform_reference.core.validity import InvalidInput


def require_same_meaning(model: Model, older: int) -> None:
    """Raise `Unsupported` unless each op means the same for its inputs at an older opset."""

    def refusal(step: Step) -> Unsupported:
        return Unsupported(f"{step.op.label} needs opset {model.opset}; the runtime loads {older}")

    for step in model.program.all_steps:
        if step.op.domain == USERS:
            continue
        then = default_registry().lookup(step.op.name, older)
        if not then or then.function is not step.op.function or not _can_express(then, step, model):
            raise refusal(step)

    def check(step: Step, operands: Sequence[Callable[[], Any] | None]) -> list[Callable[[], Any]]:
        if step.subgraphs or (step.op.domain == ONNX and step.op.since > older):
            bound = step.with_outer(lambda tensor: tensor())
            if not _agrees(_lowered(bound, older), bound, [x and x() for x in operands]):
                raise refusal(step)
        return step.lazy_results(operands)

    given: dict[str, Callable[[], Any]]
    given = {name: functools.partial(model.inputs.get, name) for name in model.inputs}
    with contextlib.suppress(InvalidInput):  # it is invalid at its own opset too, on purpose
        model.program.run(given, check, keep=())


def _lowered(step: Step, older: int) -> Step:
    """Return the step with the older version of its op, and of those in its subgraphs."""

    def lowered(body: Subgraph) -> Subgraph:
        steps = tuple(_lowered(each, older) for each in body.program.steps)
        return replace(body, program=replace(body.program, steps=steps))

    bodies = {name: lowered(x) for name, x in step.attrs.items() if isinstance(x, Subgraph)}
    op = default_registry().lookup(step.op.name, older) if step.op.domain == ONNX else None
    return replace(step, op=op or step.op, attrs={**step.attrs, **bodies})


def _agrees(then: Step, now: Step, operands: Sequence[Any]) -> bool:
    """Return whether the older version takes these operands, and leaves no more of the result open.

    The sample is judged by the newer version, which may settle what the older one did not.
    """
    call = now.call(operands)
    try:
        left_open = _openness(then.call(operands))
    except InvalidInput:
        call.expected()  # raises if the newer version refuses them too
        return False
    if check_dtypes(then.op, call.input_dtypes):
        return False
    return not any(left_open) or all(map(int.__le__, left_open, _openness(call)))


def _openness(call: Call) -> tuple[int, int]:
    """Return how many outputs may have another shape, and how many other values are allowed."""
    found = [x.advisory for x in tensors_of(call.expected()[: call.outputs]) if x.advisory]
    return sum(x.unsettled for x in found), sum(len(x.alternatives) for x in found)


def _can_express(op: Op, step: Step, model: Model) -> bool:
    """Return whether the older version has the step's attrs, inputs and dtypes."""
    if op.label == "OptionalHasElement-15" and not any(step.inputs):
        return False
    for name, attr in op.attrs.items():
        value = step.attrs[name]
        if value != attr.default and not (attr.settable and value in (attr.choices or [value])):
            return False
        changes = _changes_of(op, value) if attr.kind == "dtype" and value else []
        if any(op.since < opset <= step.op.since for opset in changes):
            return False
    if len(step.inputs) > len(op.operands) and not op.operands[-1].variadic:
        return False
    given = (model.inputs.get(name or "") for name in step.inputs)
    types = tuple(None if each is None else dtype_of(each) for each in given)
    return not (check_dtypes(op, types) or check_attr_dtypes(op, step.attrs))


def _changes_of(op: Op, dtype: DType) -> list[int]:
    """Return the opsets that let an op's attr name a dtype, or that changed what it means."""
    opsets = [opset for opset, types in dtypes.ADDED_IN.items() if dtype in types]
    if dtype in dtypes.FP6:
        opsets.append(28)
    if op.name == "Cast" and dtype.endswith("fnuz"):
        opsets.append(24)  # before that, an infinity did not saturate
    return opsets
