"""Rules for ops whose extremes lie at the ends of their operands' intervals, or at known points."""

import contextlib
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.interval import Interval, hull_of_outputs, point
from opconform.expected.step_reference import Operands, Rule, StepReference
from opconform_reference.core.bounds import finite
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import Attrs
from opconform_reference.core.validity import InvalidInput

# From one operand, all of them and the attrs: where a function turns round, jumps or ends.
TurningPoints = Callable[[Interval, Operands, Attrs], Iterable[Any]]

ZEROS = (-0.0, 0.0)  # a pole at zero has both infinities
MOST_LOOKUPS = 256


def increasing(reference: StepReference, operands: Operands) -> list[Interval]:
    """No output falls when an element of an operand rises, as in a sum or a maximum."""
    lows, highs = zip(*((x.low, x.high) if x else (None, None) for x in operands), strict=True)
    return hull_of_outputs(map(reference.intervals, (lows, highs)))


def increasing_in_magnitude(reference: StepReference, operands: Operands) -> list[Interval]:
    """The output rises with the magnitude of each element, as a norm does."""
    [x] = operands
    assert x
    nearest_zero = np.minimum(np.maximum(x.low, 0), x.high)
    farthest = np.maximum(np.abs(x.low), np.abs(x.high))
    return increasing(reference, [Interval(np.abs(nearest_zero), farthest)])


def moving(reference: StepReference, operands: Operands) -> list[Interval]:
    """Each output element is a copy of an input element, or a constant."""
    return _for_each_choice(increasing, reference, operands)


def looking_up(position: int) -> Rule:
    """The operand at `position` holds indices, and each output element depends on one of them."""

    def rule(reference: StepReference, operands: Operands) -> list[Interval] | None:
        indices = operands[position]
        assert indices
        choices = indices.choices
        if not choices and not indices.is_point:
            count = int((indices.high - indices.low.astype(np.float64)).max(initial=0)) + 1
            if count > MOST_LOOKUPS:
                return None
            choices = tuple(np.minimum(indices.low + n, indices.high) for n in range(count))
        listed = [*operands]
        listed[position] = replace(indices, choices=choices)
        return _for_each_choice(increasing, reference, listed)

    return rule


def looking_up_tuples(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """With certain indices, GatherND only moves."""
    indices = operands[1]
    return moving(reference, operands) if indices and indices.is_point else None


def scattering(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """With certain indices, a scatter moves, adds or selects."""
    indices = operands[1]
    covered = indices and indices.is_point and reference.step.attrs.get("reduction") != "mul"
    return increasing(reference, operands) if covered else None


def resizing(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """Only the cubic filter has negative weights."""
    return None if reference.step.attrs["mode"] == "cubic" else increasing(reference, operands)


def at_corners(turning_points: TurningPoints = lambda x, operands, attrs: ()) -> Rule:
    """Each output element depends on one element of each operand.

    Between the turning points it is monotone in each, so it is enough to try their combinations.
    """

    def rule(reference: StepReference, operands: Operands) -> list[Interval]:
        names, attrs = reference.step.inputs, reference.step.attrs
        points = {}
        for name, x in zip(names, operands, strict=True):
            if x:
                # An operand that is given twice has one value, and x * x turns round at zero.
                twice = [0.0] if names.count(name) > 1 else []
                points[name] = _points_of(x, [*turning_points(x, operands, attrs), *twice])
        corners = (dict(zip(points, x, strict=True)) for x in itertools.product(*points.values()))
        return hull_of_outputs(
            _where_valid(reference, ([x.get(n) for n in names] for x in corners))
        )

    return lambda reference, operands: _for_each_choice(rule, reference, operands)


def with_inner_rounding(rule: Rule) -> Rule:
    """For an op whose bound holds the actual rounding of a value inside it, such as a gate.

    That rounding can be small at every corner, and half an ULP between them.
    """

    def widened(reference: StepReference, operands: Operands) -> list[Interval] | None:
        [x], [result] = operands, rule(reference, operands) or []
        assert x
        size = np.maximum(np.abs(result.low), np.abs(result.high))
        unit = (reference.dtypes[0] or DType.FLOAT64).unit
        return [result.widened(np.where(x.low < x.high, 2 * unit * finite(size), 0.0))]

    return widened


def batch_normalization(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """Outside training, each output element depends on one element of each operand."""
    return None if reference.step.attrs["training_mode"] else at_corners()(reference, operands)


def at(*places: float) -> TurningPoints:
    return lambda x, operands, attrs: places


def quarter_turns(x: Interval, operands: Operands, attrs: Attrs) -> Iterator[Array]:
    """Both sides of the next four multiples of pi/2, where Sin, Cos and Tan have their extremes."""
    first = np.ceil(x.low / (math.pi / 2))
    for turns, side in itertools.product(range(4), (-np.inf, np.inf)):
        yield np.nextafter((first + turns) * (math.pi / 2), side)


def around_thresholds(x: Interval, operands: Operands, attrs: Attrs) -> Iterator[float]:
    """Both sides of each place at which Shrink or ThresholdedRelu jumps."""
    threshold = attrs.get("lambd", attrs.get("alpha"))
    for place in (-threshold, threshold):
        if x.is_float:
            yield from (np.nextafter(place, -np.inf), place, np.nextafter(place, np.inf))
        else:
            yield from np.floor(place) + np.arange(-1, 2)


def common_value(x: Interval, operands: Operands, attrs: Attrs) -> list[Array]:
    """A value that both operands of Equal can have, if there is one."""
    a, b = filter(None, operands)
    return [np.maximum(a.low, b.low)]


def _points_of(x: Interval, turning_points: Iterable[Any]) -> list[Array]:
    points = list(x.ends)
    for place in turning_points:
        if not x.is_point and (inside := (x.low < place) & (place < x.high)).any():
            points.append(np.where(inside, place, x.low).astype(x.low.dtype))
    return points


def _where_valid(
    reference: StepReference, corners: Iterable[Sequence[Array | None]]
) -> Iterator[list[Interval]]:
    """A corner can be invalid input, such as an integer zero to divide by. No kernel gets there."""
    for corner in corners:
        with contextlib.suppress(InvalidInput):
            yield reference.intervals(corner)


def _for_each_choice(
    rule: Callable[[StepReference, Operands], list[Interval]],
    reference: StepReference,
    operands: Operands,
) -> list[Interval]:
    """Keep indices a choice among a few values through a step that moves or converts them."""
    chosen = next((x for x in operands if x and x.choices), None)
    if chosen is None:
        return rule(reference, operands)
    results = [
        rule(reference, [point(choice) if x is chosen else x for x in operands])
        for choice in chosen.choices
    ]
    outputs = hull_of_outputs(results)
    for index, each in enumerate(zip(*results, strict=True)):
        if not each[0].is_float and all(x.simplified().is_point for x in each):
            outputs[index] = replace(outputs[index], choices=tuple(x.low for x in each))
    return outputs
