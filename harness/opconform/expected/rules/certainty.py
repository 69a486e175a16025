"""For ops whose result can change altogether, even in shape, when an operand moves a little.

Each function here says whether the operands' intervals are narrow enough to rule that out.
"""

import itertools

import numpy as np

from opconform.expected.interval import Interval
from opconform.expected.rules.monotone import MOST_LOOKUPS, index_count
from opconform.expected.step_reference import Certainty, Operands, StepReference
from opconform_reference.core.dtypes import DType
from opconform_reference.core.validity import InvalidInput


def always(reference: StepReference, operands: Operands) -> bool:
    return True


def points_from(position: int) -> Certainty:
    """The operands from this position on must be known exactly."""
    return lambda reference, operands: all(
        x.simplified().is_point for x in operands[position:] if x
    )


def few_indices(position: int) -> Certainty:
    """The indices at this position have so few candidates that each one can be looked up."""

    def is_certain(reference: StepReference, operands: Operands) -> bool:
        x = operands[position]
        assert x
        return bool(x.is_point or x.choices or index_count(x) <= MOST_LOOKUPS)

    return is_certain


def zeros_are_known(reference: StepReference, operands: Operands) -> bool:
    """Each element is zero for every right kernel, or for none."""
    [x] = operands
    assert x
    tiny = _least_normal(reference, x)
    is_zero = (x.low == 0) & (x.high == 0) & (x.specials == 0)
    return bool(np.all(is_zero | (x.low > tiny) | (x.high < -tiny) | np.isnan(x.low)))


def order_is_known(reference: StepReference, operands: Operands) -> bool:
    """Any two elements are either equal for every right kernel, or in one order."""
    [x] = operands
    assert x
    order = np.argsort(x.low, None)
    low, high = x.low.ravel()[order], x.high.ravel()[order]
    are_equal = (low[:-1] == high[1:]) & (high[:-1] == low[1:])
    are_apart = high[:-1] + _least_normal(reference, x) < low[1:]
    return not np.any(x.specials) and bool(np.all(are_equal | are_apart))


def length_is_known(reference: StepReference, operands: Operands) -> bool:
    """Range has one length, at whichever ends of their intervals its operands are."""
    given = list(filter(None, operands))
    try:
        ranges = [reference.tensors(x)[0] for x in itertools.product(*(x.ends for x in given))]
    except InvalidInput:
        return False
    is_open = any(x.advisory for x in ranges) or any(np.any(x.specials) for x in given)
    return not is_open and len({x.value.shape for x in ranges}) == 1


def _least_normal(reference: StepReference, x: Interval) -> float:
    """Return the magnitude below which a device may read a number as zero."""
    return (reference.dtypes[0] or DType.FLOAT64).working.min_normal if x.is_float else 0
