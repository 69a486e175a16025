"""Rules for operators that return indices. Any index is right that the values' errors allow."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
import torch
from torch import Tensor

from opconform.expected.interval import Interval
from opconform.expected.rules.ranking import possible_indices
from opconform_torch.arithmetic import stored
from opconform_torch.operation import Operation
from opconform_torch.rules.moves import increasing
from opconform_torch.tracked import Tracked, spanning

# PyTorch's documents promise that these return the first of equal values.
_FIRST_OF_EQUALS = ("argmax", "argmin", "max", "min")
_RANDOM_RAISES = 16


def _range(x: Tracked, breaks_ties: bool) -> tuple[Tensor, Tensor]:
    """Return the ends of the deciding values. With `breaks_ties`, any of equal values can win."""
    low, high = (end.double() for end in stored(x).limits())
    return low, torch.nextafter(high, high.new_tensor(torch.inf)) if breaks_ties else high


def ranking(call: Operation) -> list[Tracked]:
    """Maxima and minima along an axis, `topk` and `sort`."""
    found, x = increasing(call), call.first
    indices = found[-1].value
    if len(found) == 1 and not call.name.startswith("arg"):
        return found
    is_settled = call.name in _FIRST_OF_EQUALS or call["stable"]
    if not indices.numel() or not x.value.ndim or (is_settled and stored(x).is_certain):
        return found
    low, high = _range(x, not is_settled)
    axis = call["dim"]
    if axis is None:
        low, high, axis = low.flatten(), high.flatten(), 0
    count = call["k"] if call.name == "topk" else low.shape[axis] if call.name == "sort" else 1
    largest = bool(call["largest"] or call["descending"] or "max" in call.name)
    in_order = call["sorted"] is not False
    ends = Interval(*(np.nan_to_num(end.numpy(force=True), nan=np.inf) for end in (low, high)))
    possible = possible_indices(ends, axis, count, largest, in_order, from_the_end=False)
    kept, is_among = possible.low.shape, possible.accepts
    assert is_among

    def tensor(array: Any) -> Tensor:
        return torch.from_numpy(np.ascontiguousarray(array)).to(call.device).reshape(indices.shape)

    found[-1] = replace(
        spanning(indices, map(tensor, (possible.low, possible.high))),
        choices=tuple(map(tensor, possible.choices)),
        accepts=lambda actual: is_among(actual.reshape(kept)).reshape(actual.shape),
    )
    if found[-1].is_certain:
        found[-1] = Tracked(indices)
    if not in_order:
        found[0] = _in_any_order(found[0], axis)
    return found


def _in_any_order(values: Tracked, axis: int) -> Tracked:
    low, high = values.limits()
    whole = low.amin(axis, keepdim=True), high.amax(axis, keepdim=True)
    return replace(spanning(values.value, whole), is_unrounded=values.is_unrounded)


def choosing(call: Operation) -> list[Tracked]:
    """Max pools, running extremes and medians: an element can win if it does when it is raised."""
    found = increasing(call)
    if len(found) == 1 or not found[1].value.numel():
        return found
    low, high = _range(call.first, breaks_ties=True)
    low, high = (high, low) if "min" in call.name else (low, high)
    winners = [found[1].value]
    for raised in _patterns(call, low):
        winner = call.run_on(torch.where(raised, high, low))[1]
        if not any(torch.equal(winner, other) for other in winners):
            winners.append(winner)
    if len(winners) > 1:
        found[1] = replace(spanning(winners[0], winners), choices=tuple(winners))
    return found


def _patterns(call: Operation, x: Tensor) -> Iterator[Tensor]:
    """Yield sets of elements to raise. For a pool, each has one element of every window."""
    if not call.name.startswith("max_pool"):
        generator = torch.Generator().manual_seed(0)
        for turn in range(_RANDOM_RAISES):
            chance = 0.5 ** (1 + turn % 3)
            yield (torch.rand(x.shape, generator=generator) < chance).to(x.device)
        return
    rank = int(call.name[8])
    kernel, gaps = (
        (list(each) * rank)[:rank] if isinstance(each, list | tuple) else [each] * rank
        for each in (call["kernel_size"], call["dilation"])
    )
    for offsets in itertools.product(*map(range, kernel)):
        raised = x.new_ones((), dtype=torch.bool)
        for size, length, gap, offset in zip(x.shape[-rank:], kernel, gaps, offsets, strict=True):
            places = torch.arange(size, device=x.device)
            raised = raised[..., None] & (places // gap % length == offset)
        yield raised
