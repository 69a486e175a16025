"""The last step of every quantizer: rounding an inexact quotient to a level.

A level is a value of the quantized dtype.
"""

from typing import Any

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.openness import SETTLED, Openness, may_be, may_lie_between
from opconform_reference.core.outputs import Expected
from opconform_reference.ops.binary.division import DIVISION_STEPS
from opconform_reference.ops.quantize.cast import narrowed


def is_power_of_two(scale: Array) -> Array:
    """Return where every way to divide by the scale is exact, so ties must go as the op says."""
    return np.asarray(np.abs(np.frexp(scale)[0]) == 0.5)


def inexact_division(quotient: Array, dtype: DType, ctx: Context) -> Array:
    """Return the error of dividing by a scale that is not a power of two, E = 5 u (|q| + R).

    The 5 is Div's. R is the width of an integer dtype's range: a kernel may first measure x from
    the least value that the levels stand for, and so round numbers of that size.
    """
    low, high = (0, 0) if dtype.is_float else dtype.limits
    return np.asarray(DIVISION_STEPS * ctx.u * (np.abs(quotient) + (high - low)))


def quantized(
    quotient: Array,
    error: Any,
    zero_point: Any,
    dtype: DType,
    saturate: bool = True,
    advisory: Openness = SETTLED,
) -> Expected:
    """Return saturate(round(quotient) + zero_point). Within `error` of a tie, both levels pass."""

    def level(real: Array) -> Array:
        if dtype.is_float:
            return narrowed(np.asarray(real + zero_point), dtype, saturate)
        shifted = np.nan_to_num(np.rint(real)) + zero_point
        return np.asarray(np.clip(shifted, *dtype.limits)).astype(dtype.holder)

    error = finite(np.asarray(error))
    low, y, high = level(quotient - error), level(quotient), level(quotient + error)
    if not dtype.is_float:
        # No integer stands for NaN. A clamp turns it into either limit, and a conversion into 0.
        advisory |= may_be(np.isnan(quotient), 0, *dtype.limits)
    elif not dtype.has_nan:
        advisory |= may_be(np.isnan(quotient), *dtype.limits)
    elif (at_the_edge := np.isnan(low) != np.isnan(high)).any():
        # Nothing lies between a float8's largest value and NaN.
        ends = (narrowed(quotient + each + zero_point, dtype, True) for each in (-error, error))
        advisory |= may_lie_between(at_the_edge, *ends) | may_be(at_the_edge, np.nan)
    return Expected(y, dtype, between=(low, high), advisory=advisory)
