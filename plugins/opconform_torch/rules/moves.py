"""Rules for operators whose results are copies of their operands' elements, or selected ones."""

from dataclasses import replace

import torch

from opconform_torch.arithmetic import is_representable
from opconform_torch.operation import Operation
from opconform_torch.rules.casts import converted
from opconform_torch.tracked import Tracked, distance, is_float

# The arguments that hold a number to pad or fill with.
_FILLS = ("value", "padding_value")


def identity(call: Operation) -> Tracked:
    return call.first


def moving(call: Operation) -> list[Tracked]:
    """Each error goes where its element goes."""
    dtype = call.dtypes[0]
    call = call.with_data(lambda x: converted(x, dtype))
    values, data = call.results(), call.data
    fills = [name for name in _FILLS if isinstance(call.arguments.get(name), int | float)]
    is_unrounded = any(x.is_unrounded for x in data) or (
        is_float(dtype)
        and not all(is_representable(values[0].new_tensor(call[name]), dtype) for name in fills)
    )
    found = [Tracked(value, is_unrounded=is_unrounded) for value in values]
    if any(x.error is not None for x in data):
        unfilled = call.with_arguments(**dict.fromkeys(fills, 0.0))
        errors = unfilled.results(lambda x: x.errors().contiguous())
        variances = unfilled.results(lambda x: x.variances().contiguous())
        found = [x.widened(*y) for x, *y in zip(found, errors, variances, strict=True)]
    if any(x.ends for x in data):
        lows, highs = call.results_at_ends()
        found = [replace(x, ends=tuple(y)) for x, *y in zip(found, lows, highs, strict=True)]
    return [each.simplified() for each in found]


def increasing(call: Operation) -> list[Tracked]:
    """No float result falls when an operand rises, as with a maximum or a sort.

    Rounding commutes with such a selection, so an operand that is unrounded stays so.
    """
    values, data = call.results(), call.data
    is_unrounded = any(x.is_unrounded for x in data)
    found = [Tracked(x, is_unrounded=is_unrounded and is_float(x.dtype)) for x in values]
    if all(x.is_certain for x in data):
        return found
    lows, highs = call.results_at_ends()
    moved = call.results(lambda x: x.value + x.deviations() if x.is_float else x.value)
    for position, (x, low, high) in enumerate(zip(found, lows, highs, strict=True)):
        if x.is_float:
            error = torch.maximum(distance(low, x.value), distance(high, x.value))
            # Another element may win, whose deviation does not reach the winner but its error does.
            deviation = torch.maximum(distance(moved[position], x.value), error / 4).minimum(error)
            ends = (low, high) if any(each.ends for each in data) else None
            found[position] = replace(x, error=error, variance=deviation.square(), ends=ends)
    return found
