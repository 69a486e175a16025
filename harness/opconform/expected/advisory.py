"""What a case's own `advisory: true` excuses, on top of what the reference leaves open."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform.expected.interval import same
from opconform_reference.core.containers import Option, like, unwrapped
from opconform_reference.core.dtypes import widen
from opconform_reference.core.openness import Openness, may_be, may_be_anything, may_lie_between
from opconform_reference.core.outputs import Expected, Output, tensors_of


def with_advisory_values(
    expected: Sequence[Output], reference_outputs: Sequence[Output]
) -> list[Output]:
    """Return `expected`, with the values that an advisory case excuses as alternatives.

    The case may be advisory for something that the reference knows to be open, or for a tolerance
    that asks more than the op does. Then only what the reference allows is plausible. Otherwise
    the case's author knows of another reading that we do not, and no value can be ruled out.
    """
    reference_is_open = any(tensor.advisory for tensor in tensors_of(list(reference_outputs)))

    def opened(output: Output, of_reference: Output | None) -> Output:
        if not isinstance(output, Option):
            of_reference = unwrapped(of_reference)
        if isinstance(output, list):
            items = dict(enumerate(of_reference)) if isinstance(of_reference, list) else {}
            return like(output, [opened(item, items.get(n)) for n, item in enumerate(output)])
        if isinstance(output, dict):
            entries = of_reference if isinstance(of_reference, dict) else {}
            return {key: opened(item, entries.get(key)) for key, item in output.items()}
        comparable = (
            isinstance(of_reference, Expected) and of_reference.value.shape == output.value.shape
        )
        if (
            isinstance(of_reference, Expected)
            and comparable
            and (reference_is_open or _asks_more(output, of_reference))
        ):
            advisory = _allowed_by(of_reference)
        else:
            advisory = may_be_anything(True) | output.advisory
        return replace(output, advisory=advisory)

    return [
        opened(output, dict(enumerate(reference_outputs)).get(index))
        for index, output in enumerate(expected)
    ]


def with_open_specials(tensor: Expected) -> Expected:
    """Leave open what a variation makes NaN or infinite, since honest algorithms differ there."""
    value = tensor.value
    if not tensor.dtype.is_float or np.isfinite(value).all():
        return tensor
    advisory = may_be_anything(np.isnan(value)) | may_be(np.isinf(value), np.nan) | tensor.advisory
    return replace(tensor, advisory=advisory)


def _asks_more(output: Expected, of_reference: Expected) -> bool:
    """Return whether the case wants the reference's own values, under a tolerance of its own."""
    ours, theirs = (widen(each.rounded()) for each in (of_reference, output))
    return output.tolerance.kind != "auto" and bool(same(ours, theirs).all())


def _allowed_by(of_reference: Expected) -> Openness:
    if of_reference.between:
        return (
            may_be(True, of_reference.value)
            | may_lie_between(True, *of_reference.between)
            | of_reference.advisory
        )
    return may_be(True, of_reference.value, error=of_reference.error) | of_reference.advisory
