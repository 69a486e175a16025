"""Bugs of If, Loop, Scan and SequenceMap."""

from typing import Any

import numpy as np

from opconform.audit.fault import fault, given, right_result, with_input
from opconform_reference.core.call import Call
from opconform_reference.core.containers import TensorSequence


@fault("takes the other branch", "If")
def other_branch(call: Call) -> Any:
    return with_input(call, 0, np.logical_not)


@fault("takes any condition that is no scalar for true", "If")
def true_unless_scalar(call: Call) -> Any:
    return with_input(call, 0, lambda cond: cond | (cond.ndim > 0))


@fault("runs one iteration too few", "Loop")
def one_too_few(call: Call) -> Any:
    return with_input(call, 0, lambda trips: trips - 1)


@fault("runs at least once", "Loop")
def at_least_once(call: Call) -> Any:
    return with_input(call, 0, lambda trips: np.maximum(trips, 1))


@fault("does not test the condition before the first iteration", "Loop")
def do_while(call: Call) -> Any:
    return with_input(call, 1, np.ones_like)


@fault("keeps the trip count in 32 bits", "Loop")
def narrow_count(call: Call) -> Any:
    return with_input(call, 0, lambda trips: trips.astype(np.int32))


@fault("obeys the body's condition in a loop without one", "Loop")
def obeys_body(call: Call) -> Any:
    return (
        right_result(call, call.inputs[0], np.array(True), *call.inputs[2:])
        if given(call, 1) is None
        else None
    )


def _carried(call: Call) -> int:
    if call.op.name == "Loop":
        return max(len(call.inputs) - 2, 0)
    return len(call.inputs) - int(call.attrs["num_scan_inputs"]) - (call.op.since < 9)


@fault("stacks a buffer that every iteration overwrites", "Loop", "Scan")
def last_in_every_row(call: Call) -> Any:
    outputs, carried = right_result(call), _carried(call)
    return *outputs[:carried], *(np.broadcast_to(y[-1:], y.shape) for y in outputs[carried:])


@fault("returns the first values in place of the final ones", "Loop", "Scan")
def initial_values(call: Call) -> Any:
    first, carried = 2 if call.op.name == "Loop" else int(call.op.since < 9), _carried(call)
    return *call.inputs[first : first + carried], *right_result(call)[carried:]


@fault("writes in the direction in which it reads", "Scan")
def one_direction(call: Call) -> Any:
    return right_result(call, scan_output_directions=call.attrs["scan_input_directions"])


@fault("writes along the axis along which it reads", "Scan")
def one_axis(call: Call) -> Any:
    return right_result(call, scan_output_axes=call.attrs["scan_input_axes"])


@fault("reads every input in the direction of the first", "Scan")
def first_direction(call: Call) -> Any:
    directions = call.attrs["scan_input_directions"]
    return right_result(call, scan_input_directions=directions[:1] * len(directions))


@fault("gives every run the first item of a further sequence", "SequenceMap")
def first_item(call: Call) -> Any:
    others = (x[0] if isinstance(x, TensorSequence) else x for x in call.inputs[1:])
    return right_result(call, call.inputs[0], *others)


@fault("collects the results in reverse", "SequenceMap")
def results_reversed(call: Call) -> Any:
    return tuple(output[::-1] for output in right_result(call))
