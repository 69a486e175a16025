"""What a case's own `advisory: true` excuses, on top of what the reference leaves open."""

from collections.abc import Sequence
from dataclasses import replace

from opconform.compare.outputs import Want, Wanted
from opconform_reference.openness import Openness, may_be, may_be_anything, may_lie_between
from opconform_reference.outputs import Expected, Output, tensors_of


def with_advisory_values(
    wanted: Sequence[Wanted], truth: Sequence[Output], has_written_values: bool
) -> list[Wanted]:
    """Return `wanted`, with the values that an advisory case excuses as alternatives.

    The case may be advisory for something that the reference knows to be open, or for a tolerance
    that asks more than the op does. Then only what the reference allows is plausible. Otherwise
    the case's author knows of another reading that we do not, and no value can be ruled out.
    """
    reference_is_open = any(tensor.advisory for tensor in tensors_of(list(truth)))

    def opened(want: Wanted, true: Output | None) -> Wanted:
        if isinstance(want, list):
            items = dict(enumerate(true)) if isinstance(true, list) else {}
            return [opened(item, items.get(index)) for index, item in enumerate(want)]
        if isinstance(want, dict):
            entries = true if isinstance(true, dict) else {}
            return {key: opened(item, entries.get(key)) for key, item in want.items()}
        asks_more = want.tolerance.kind != "auto" and not has_written_values
        comparable = isinstance(true, Expected) and true.value.shape == want.expected.value.shape
        if isinstance(true, Expected) and comparable and (reference_is_open or asks_more):
            advisory = _allowed_by(true)
        else:
            advisory = may_be_anything(True) | want.expected.advisory
        return Want(replace(want.expected, advisory=advisory), want.tolerance, want.asserted_shape)

    return [opened(want, dict(enumerate(truth)).get(index)) for index, want in enumerate(wanted)]


def _allowed_by(true: Expected) -> Openness:
    between = may_lie_between(True, *true.between) if true.between else None
    return may_be(True, true.value, error=true.error) | between | true.advisory
