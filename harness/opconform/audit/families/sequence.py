"""Bugs of the ops on sequences and optionals."""

from typing import Any

import numpy as np

from opconform.audit.fault import fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.containers import unwrapped

_WITH_POSITION = ("SequenceAt", "SequenceErase", "SequenceInsert")


def _position(call: Call) -> int:
    return len(call.op.operands) - 1


@fault("drops the sign of its position", *_WITH_POSITION)
def unsigned_position(call: Call) -> Any:
    return with_input(call, _position(call), np.abs)


@fault("takes any negative position for the last", *_WITH_POSITION)
def last_position(call: Call) -> Any:
    return with_input(call, _position(call), lambda at: np.maximum(at, -1))


@fault("inserts after the tensor that a negative position names", "SequenceInsert")
def inserts_after(call: Call) -> Any:
    return with_input(call, 2, lambda at: at + (at < 0) * (len(given(call)) + 1))


@fault("works at the front when it has no position", "SequenceErase", "SequenceInsert")
def front_by_default(call: Call) -> Any:
    is_given = given(call, _position(call)) is not None
    return None if is_given else right_result(call, *call.inputs, np.array(0))


@fault("fills the gap with the last tensor", "SequenceErase")
def swaps_with_last(call: Call) -> Any:
    items = list(given(call))
    items[int(given(call, 1))] = items[-1]
    return items[:-1]


@fault(
    "leaves out tensors that have no elements",
    "SequenceConstruct",
    "SequenceErase",
    "SequenceInsert",
)
def drops_empty(call: Call) -> Any:
    return [item for item in right_result(call)[0] if item.size]


@fault("does not count tensors that have no elements", "SequenceLength")
def counts_only_full(call: Call) -> Any:
    return sum(item.size > 0 for item in given(call))


@fault("starts with one empty tensor", "SequenceEmpty")
def not_empty(call: Call) -> Any:
    return [np.zeros(0)]


@fault("counts a negative new axis in the inputs' rank", "ConcatFromSequence")
def new_axis_too_early(call: Call) -> Any:
    is_hit = call.attrs["new_axis"] and call.attrs["axis"] < 0
    return right_result(call, axis=call.attrs["axis"] - 1) if is_hit else None


@fault("joins the tensors in reverse", "ConcatFromSequence")
def joins_backwards(call: Call) -> Any:
    return right_result(call, given(call).holding(given(call)[::-1]))


@fault("takes an element without numbers for none", "Optional")
def empty_as_none(call: Call) -> Any:
    return None if given(call) is None or given(call).size else (None,)


@fault("takes an element without numbers for none", "OptionalHasElement")
def empty_as_false(call: Call) -> Any:
    return np.array(given(call) is not None and given(call).size > 0)


@fault("is true for any input that is there", "OptionalHasElement")
def true_if_given(call: Call) -> Any:
    return np.array(given(call) is not None)


@fault("gives the first tensor of a sequence", "OptionalGetElement")
def first_of_sequence(call: Call) -> Any:
    element = unwrapped(given(call))
    return element[:1] if isinstance(element, list) else None
