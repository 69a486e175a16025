"""Rules for ops whose extremes lie at the ends of their operands' intervals, or at known points."""

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.expected.interval import Interval, hull, hull_of_outputs, point
from opconform.expected.step_reference import Operands, Rule, StepReference
from opconform_reference.core.bounds import finite
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.op import Attrs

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


def log_of_sum(reference: StepReference, operands: Operands) -> list[Interval]:
    """If a sum may have either sign, its logarithm may be as low as any."""
    [x] = operands
    assert x
    [least], [most] = (reference.intervals([end]) for end in (x.low, x.high))
    found = hull([least, most])
    if not found.is_float:
        return [found]
    crosses_zero = np.isnan(least.low) & ~np.isnan(most.low)
    return [replace(found, low=np.where(crosses_zero, -np.inf, found.low))]


def moving(reference: StepReference, operands: Operands) -> list[Interval]:
    """Each output element is a copy of an input element, or a constant."""
    return _for_each_choice(increasing, reference, operands)


def looking_up(position: int) -> Rule:
    """The operand at `position` holds indices, and each output element depends on one of them."""

    def rule(reference: StepReference, operands: Operands) -> list[Interval]:
        indices = operands[position]
        assert indices
        if indices.is_point:
            return moving(reference, operands)
        choices = indices.choices or _whole_numbers(indices)
        if position and (table := operands[0]):
            # No kernel has a result for an index that is out of range.
            size = table.low.shape[reference.step.attrs["axis"]]
            choices = tuple(np.clip(x.astype(np.int64), -size, size - 1) for x in choices)
        listed = [x and replace(x, choices=()) for x in operands]
        listed[position] = replace(indices, choices=choices)
        return _for_each_choice(increasing, reference, listed)

    return rule


def index_count(x: Interval) -> float:
    """Return the most indices that one element may stand for. A float's fraction is cut off."""
    low, high = (np.trunc(end.astype(np.float64)) for end in (x.low, x.high))
    return float(np.where(low < high, high - low, 0.0).max(initial=0)) + 1


def _whole_numbers(x: Interval) -> tuple[Array, ...]:
    """Return arrays that together give each element every index that it may be."""
    steps = (np.trunc(x.low.astype(np.float64)) + n for n in range(int(index_count(x))))
    return tuple(np.where(each < x.high, each.astype(x.low.dtype), x.high) for each in steps)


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
        return hull_of_outputs(reference.intervals([x.get(n) for n in names]) for x in corners)

    return lambda reference, operands: _for_each_choice(rule, reference, operands)


def periodic(reference: StepReference, operands: Operands) -> list[Interval]:
    """Sin, Cos and Tan take all their values in a whole turn, however far from zero that lies."""
    [x] = operands
    assert x
    readings = [x]
    if (is_whole := x.high - x.low >= math.tau).any():
        readings.append(Interval(np.where(is_whole, 0.0, x.low), np.where(is_whole, 7.0, x.high)))
    return hull_of_outputs(at_corners(_quarter_turns)(reference, [each]) or [] for each in readings)


def remainder(reference: StepReference, operands: Operands) -> list[Interval]:
    """It is monotone while the quotient's whole part stays, and else anything up to the divisor."""
    a, b = filter(None, operands)
    if not a.is_float:
        return without_order(reference, operands)
    [found] = at_corners(at(0))(reference, operands) or []
    whole, signed = (np.trunc, a) if reference.step.attrs["fmod"] else (np.floor, b)
    corners = itertools.product(a.ends, b.ends, (1 - 2.0**-50, 1 + 2.0**-50))
    quotients = np.array([whole(x / y * rounding) for x, y, rounding in corners])
    jumps = (quotients.min(0) < quotients.max(0)) | np.isinf(quotients).any(0)
    jumps &= ((a.low < a.high) | (b.low < b.high)) & ~np.isnan(found.low)
    size = np.maximum(np.abs(b.low), np.abs(b.high))
    low = np.where(jumps, np.where(signed.low < 0, -size, 0.0), found.low)
    high = np.where(jumps, np.where(signed.high > 0, size, 0.0), found.high)
    return [replace(found, low=low, high=high)]


def without_order(reference: StepReference, operands: Operands) -> list[Interval]:
    """A remainder, or an op on bits, can give anything between the ends of an integer operand."""
    given = list(filter(None, operands))
    [found] = at_corners()(reference, operands) or []
    chosen = next((x for x in given if x.choices), None)  # each of its choices has been tried
    is_wide = np.zeros(found.low.shape, bool)
    for x in given:
        is_wide |= (x is not chosen) & (x.low < x.high) & (x.low + 1 < x.high)
    if not is_wide.any():
        return [found]
    least, greatest = (reference.dtypes[0] or DType.INT64).limits
    return [Interval(np.where(is_wide, least, found.low), np.where(is_wide, greatest, found.high))]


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
    rule = at_corners(lambda x, given, attrs: [-attrs["epsilon"]] if x is given[4] else [])
    return None if reference.step.attrs["training_mode"] else rule(reference, operands)


def at(*places: float) -> TurningPoints:
    return lambda x, operands, attrs: places


def _quarter_turns(x: Interval, operands: Operands, attrs: Attrs) -> Iterator[Array]:
    """Both sides of the next four multiples of pi/2, where Sin, Cos and Tan have their extremes."""
    first = np.ceil(x.low / (math.pi / 2))
    for turns, side in itertools.product(range(4), (-np.inf, np.inf)):
        yield np.nextafter((first + turns) * (math.pi / 2), side)


def of_power(x: Interval, operands: Operands, attrs: Attrs) -> list[Any]:
    """Zero and one; and for a negative base the whole exponents, which alone give numbers."""
    base, exponent = operands
    assert base
    if x is not exponent or not (base.low < 0).any():
        return [*ZEROS, 1]
    first, last = np.ceil(x.low), np.floor(x.high)
    return [*ZEROS, 1, first, first + 1, last - 1, last]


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
