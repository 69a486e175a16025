"""What a case's own `advisory: true` excuses, on top of what the reference leaves open."""

from collections.abc import Sequence
from dataclasses import replace

from opconform.compare.outputs import Want, Wanted
from opconform.expected.interval import same
from opconform_reference.dtypes import widen
from opconform_reference.openness import Openness, may_be, may_be_anything, may_lie_between
from opconform_reference.outputs import Expected, Output, tensors_of


def with_advisory_values(wanted: Sequence[Wanted], truth: Sequence[Output]) -> list[Wanted]:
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
        comparable = isinstance(true, Expected) and true.value.shape == want.expected.value.shape
        if (
            isinstance(true, Expected)
            and comparable
            and (reference_is_open or _asks_more(want, true))
        ):
            advisory = _allowed_by(true)
        else:
            advisory = may_be_anything(True) | want.expected.advisory
        return Want(replace(want.expected, advisory=advisory), want.tolerance, want.asserted_shape)

    return [opened(want, dict(enumerate(truth)).get(index)) for index, want in enumerate(wanted)]


def _asks_more(want: Want, true: Expected) -> bool:
    """Return whether the case wants the reference's own values, under a tolerance of its own."""
    ours, theirs = (widen(each.rounded()) for each in (true, want.expected))
    return want.tolerance.kind != "auto" and bool(same(ours, theirs).all())


def _allowed_by(true: Expected) -> Openness:
    if true.between:
        return may_be(True, true.value) | may_lie_between(True, *true.between) | true.advisory
    return may_be(True, true.value, error=true.error) | true.advisory
