"""Faults in how a kernel takes its attrs and operands."""

from collections.abc import Callable, Sequence
from typing import Any

from opconform.audit.fault import WrongKernel, right_result
from opconform.audit.generic.damage import Bugs
from opconform.model.sample import Sample
from opconform.wording import shorten, show
from opconform_reference.core.call import Call

Axes = tuple[int, ...]


def _with_attr(name: str, value: Any) -> WrongKernel:
    def kernel(call: Call) -> Any:
        attr = call.op.attrs[name]
        taken = value if attr.required else attr.default  # which differs between versions
        return None if call.attrs[name] == taken else right_result(call, **{name: taken})

    return kernel


def _with_axes(change: Callable[[Axes], Axes]) -> WrongKernel:
    def kernel(call: Call) -> Any:
        name = call.op.axes_attr
        if name is None or call.attrs[name] in (None, ()):
            return None
        right = call.attrs[name]
        wrong = change(right) if isinstance(right, tuple) else change((right,))[0]
        return None if wrong == right else right_result(call, **{name: wrong})

    return kernel


def _swapped(first: int) -> WrongKernel:
    def kernel(call: Call) -> Any:
        inputs = list(call.inputs)
        if len(inputs) < first + 2 or len(set(call.input_dtypes[first : first + 2])) > 1:
            return None
        inputs[first], inputs[first + 1] = inputs[first + 1], inputs[first]
        return right_result(call, *inputs)

    return kernel


def _without_operand(index: int) -> WrongKernel:
    def kernel(call: Call) -> Any:
        if index >= len(call.inputs) or call.inputs[index] is None:
            return None
        rest = call.inputs[index + 1 :]
        return right_result(call, *call.inputs[:index], *((None, *rest) if rest else ()))

    return kernel


def _two_operands(call: Call) -> Any:
    takes_more = len(call.inputs) > 2 and call.op.operand(2).variadic
    return right_result(call, *call.inputs[:2]) if takes_more else None


BUGS: Bugs = {
    "always works along the last axis": _with_axes(lambda axes: (-1,)),
    "always works along the first axis": _with_axes(lambda axes: (0,)),
    "takes a negative axis for its absolute value": _with_axes(lambda axes: tuple(map(abs, axes))),
    "takes any negative axis for the last": _with_axes(lambda xs: tuple(max(x, -1) for x in xs)),
    "takes any positive axis for axis 1": _with_axes(lambda xs: tuple(min(x, 1) for x in xs)),
    "uses only the first of its axes": _with_axes(lambda axes: axes[:1]),
    "swaps its first two operands": _swapped(0),
    "swaps its second and third operands": _swapped(1),
    "uses only its first two operands": _two_operands,
}


def bugs_of_signature(samples: Sequence[Sample]) -> Bugs:
    """Return a bug for each attr and each optional operand of the samples' op."""
    bugs: Bugs = {}
    for op, sample in {each.op: each for each in samples if each.op}.items():
        for name, attr in op.attrs.items():
            # A kernel that ignores a required attr has some value built in.
            value = samples[0].attrs.get(name, sample.attrs[name])
            built_in = f", taking it for {shorten(show(value), 30)}" if attr.required else ""
            bugs[f"ignores `{name}`{built_in}"] = _with_attr(name, value)
        for index, operand in enumerate(op.operands):
            if operand.optional:
                bugs[f"ignores its input `{operand.name}`"] = _without_operand(index)
    return bugs
