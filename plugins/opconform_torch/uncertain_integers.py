"""Applies a rule to integers that a kernel may have chosen otherwise, such as a top-k's indices."""

import contextlib
from collections.abc import Callable
from dataclasses import replace

import torch
from torch import Tensor

from opconform_torch.operation import Operation
from opconform_torch.rules import Kind
from opconform_torch.rules.sums import scattering
from opconform_torch.tracked import AVOID_TIES, Tracked, hull

Apply = Callable[[Operation], list[Tracked]]


def for_each_alternative(apply: Apply, call: Operation, kind: Kind) -> list[Tracked]:
    """Return the results of `apply`, widened by those for each other value of the integers."""
    is_elementwise = call.operator and torch.Tag.pointwise in call.operator.tags
    handled = call.operands if is_elementwise or not call.operator else call.data
    uncertain = [
        x
        for x in dict.fromkeys(call.operands)
        if not (x.is_float or x.is_certain)
        and not (kind.takes_ranges and x in handled and not _needs_choices(call, x))
    ]
    if not uncertain or not kind.reads_values:
        return apply(call)

    nominal = call.with_values({x: x.value for x in uncertain})
    found, alternatives = apply(nominal), {x: x.alternatives() for x in uncertain}
    doubt = f"rounding decides the integers that {call.operator} reads. {AVOID_TIES}"
    if not all(alternatives.values()):
        return [replace(each, doubt=doubt) for each in found]
    listed = {x: values for x, values in alternatives.items() if values}
    calls, runs = [], []
    for turn in range(max(map(len, listed.values()))):
        calls.append(
            call.with_values({x: values[turn % len(values)] for x, values in listed.items()})
        )
        with contextlib.suppress(RuntimeError, IndexError):  # no kernel gets to an invalid index
            runs.append(apply(calls[-1]))
    for position, first in enumerate(found):
        others = [each[position] for each in runs]
        if any(each.value.shape != first.value.shape for each in others) or not others:
            doubt = f"rounding decides the shape of what {call.operator} gives. {AVOID_TIES}"
            found[position] = replace(first, doubt=doubt)
            continue
        found[position] = hull(first, others)
        if not first.is_float and any(x.choices for x in uncertain) and found[position].ends:
            choices = tuple(each.value for each in (first, *others))
            found[position] = replace(found[position], choices=choices[1:] or choices)
    if kind.rule is scattering and found[0].terms and len(runs) == len(calls):
        found[0] = found[0].widened(_movable(nominal, calls))
    return found


def _needs_choices(call: Operation, x: Tracked) -> bool:
    """An index is no quantity, so its range says too little for any step that can list it."""
    keeps_them = not call.operator or call.name in ("clone", "_to_copy")
    return bool(x.choices) and not keeps_them and x.alternatives() is not None


def _movable(nominal: Operation, calls: list[Operation]) -> Tensor:
    """Return, for each element of a scattered sum, the size of the terms that may come or go.

    A kernel decides each index on its own, so it can mix the alternatives that were tried.
    """
    generator = torch.Generator().manual_seed(0)
    marks = {
        x: torch.rand(x.value.shape, generator=generator, dtype=torch.float64).to(x.value)
        for x in nominal.data
    }
    marked, sizes = nominal.run(marks.__getitem__), nominal.run(lambda x: x.size)
    total = torch.zeros_like(sizes)
    for call in calls:
        is_touched = (call.run(marks.__getitem__) - marked).abs() > 2.0**-40
        total = torch.maximum(total, is_touched * (sizes + call.run(lambda x: x.size)))
    return total
