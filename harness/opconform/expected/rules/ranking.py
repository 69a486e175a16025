"""Rules for ops that return indices. Any index is right that the error of the values allows."""

import itertools
from dataclasses import replace

import numpy as np

from opconform.expected.interval import Interval, hull, point
from opconform.expected.rules.monotone import increasing
from opconform.expected.rules.normalizing import rows_of
from opconform.expected.step_reference import Operands, StepReference
from opconform_reference.core.dtypes import Array
from opconform_reference.ops.reduction.top_k import ranking

MOST_CHOICES = 256


def top_k(reference: StepReference, operands: Operands) -> list[Interval]:
    [x], attrs = operands, reference.step.attrs
    assert x
    values, at_ends = increasing(reference, operands)
    axis, k = attrs["axis"], attrs["k"]
    if not values.low.size:
        return [values, at_ends]
    if not attrs["sorted"]:
        whole = (values.low.min(axis, keepdims=True), values.high.max(axis, keepdims=True))
        values = hull([values, Interval(*whole)])
    indices = possible_indices(x, axis, k, attrs["largest"], attrs["sorted"], from_the_end=False)
    return [values, hull([indices, at_ends])]


def arg_extreme(reference: StepReference, operands: Operands) -> list[Interval]:
    [x], step = operands, reference.step
    assert x
    [at_ends] = increasing(reference, operands)
    axis, largest = step.attrs["axis"], step.op.name == "ArgMax"
    indices = possible_indices(x, axis, 1, largest, True, step.attrs["select_last_index"])
    accepts, shape, kept = indices.accepts, at_ends.low.shape, indices.low.shape
    assert accepts
    reshaped = replace(
        indices.moved(lambda each: each.reshape(shape)),
        choices=tuple(each.reshape(shape) for each in indices.choices),
        accepts=lambda actual: accepts(actual.reshape(kept)).reshape(shape),
    )
    return [hull([reshaped, at_ends])]


def hardmax(reference: StepReference, operands: Operands) -> list[Interval]:
    [x], step = operands, reference.step
    assert x
    _, axis = rows_of(step, x.low)
    rows = x.moved(lambda each: np.moveaxis(rows_of(step, each)[0], axis, -1))
    best, worst = _possible_ranks(rows.low, rows.high, largest=True)
    ends = (np.moveaxis(rank == 0, -1, axis).reshape(x.low.shape) * 1.0 for rank in (worst, best))
    return [hull([Interval(*ends), *increasing(reference, operands)])]


def max_pool(reference: StepReference, operands: Operands) -> list[Interval]:
    """An element can win its window if it does when it is high and the others are low."""
    [x], attrs = operands, reference.step.attrs
    assert x
    outputs = increasing(reference, operands)
    if len(outputs) == 1:
        return outputs
    kernel = attrs["kernel_shape"]
    gaps = attrs["dilations"] or [1] * len(kernel)
    winners = []
    for offsets in itertools.product(*map(range, kernel)):
        # These elements are a kernel apart, so each window has at most one of them.
        raised = np.ones((), bool)
        for size, length, gap, offset in zip(x.low.shape[2:], kernel, gaps, offsets, strict=True):
            raised = np.logical_and.outer(raised, np.arange(size) // gap % length == offset)
        high = np.nextafter(x.high, np.inf) if x.is_float else x.high  # any of equal maxima
        winners.append(reference.tensors([np.where(raised, high, x.low)])[1].value)
    return [outputs[0], replace(hull([*map(point, winners), outputs[1]]), choices=tuple(winners))]


def _possible_ranks(low: Array, high: Array, largest: bool) -> tuple[Array, Array]:
    """Return each element's best and worst rank in its row. Of equal values the first is better."""
    # Each element enters twice: at its best, and then at its worst.
    ends = np.stack([high, low] if largest else [low, high], -1).reshape(*low.shape[:-1], -1)
    order = ranking(ends, -1, largest)
    is_worst = order % 2
    worsts_ahead, bests_ahead = np.cumsum(is_worst, -1), np.cumsum(1 - is_worst, -1)
    ranks = np.empty_like(order)
    np.put_along_axis(ranks, order, np.where(is_worst, bests_ahead - 1, worsts_ahead), -1)
    return ranks[..., 0::2], ranks[..., 1::2]


def possible_indices(
    x: Interval, axis: int, k: int, largest: bool, in_order: bool, from_the_end: bool
) -> Interval:
    """Return the indices that the best k elements along an axis may have."""
    step, length = -1 if from_the_end else 1, x.low.shape[axis]
    low, high = (np.moveaxis(end, axis, -1)[..., ::step] for end in (x.low, x.high))
    best, worst = (each[..., ::step] for each in _possible_ranks(low, high, largest))
    # The ranks that each place of the output stands for.
    first, last = (np.arange(k),) * 2 if in_order else (np.zeros(k, int), np.full(k, k - 1))

    def accepts(actual: Array) -> Array:
        given = np.moveaxis(actual, axis, -1)
        inside = np.clip(given, 0, length - 1)
        at_best, at_worst = (np.take_along_axis(each, inside, -1) for each in (best, worst))
        fits = (given == inside) & (at_best <= last) & (first <= at_worst)
        repeats = (np.diff(np.sort(given, -1), axis=-1) == 0).any(-1, keepdims=True)
        return np.asarray(np.moveaxis(fits & ~repeats, -1, axis))

    # Sorted by their best ranks, the candidates for each place lie in one run.
    order = np.argsort(best, -1, stable=True)
    start = _count_below(np.maximum.accumulate(np.take_along_axis(worst, order, -1), -1), first)
    count = _count_below(np.take_along_axis(best, order, -1), last + 1) - start

    def choice(turn: int) -> Array:
        places = start + (np.arange(k) - start + turn) % count
        return np.moveaxis(np.take_along_axis(order, places, -1), -1, axis).astype(np.int64)

    if (turns := int(count.max(initial=1))) > MOST_CHOICES:
        is_open = np.moveaxis(count > 1, -1, axis)
        ends = (np.where(is_open, end, choice(0)) for end in (0, length - 1))
        return replace(Interval(*ends), accepts=accepts)
    choices = tuple(map(choice, range(turns)))
    return replace(hull(map(point, choices)), choices=choices, accepts=accepts)


def _count_below(rising: Array, limits: Array) -> Array:
    """For each row of ranks, return how many of them lie below each limit."""
    length = rising.shape[-1]
    rows = np.arange(rising.size // length).reshape(*rising.shape[:-1], 1)
    found = np.searchsorted((rising + rows * length).ravel(), limits + rows * length)
    return np.asarray(found - rows * length)
