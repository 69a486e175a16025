"""A result that is computed in floats, and then cast to the output's dtype."""

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.conversion import saturated
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.openness import Openness, may_be, may_lie_between
from opconform_reference.core.outputs import Bounded, Expected


def cast_to(dtype: DType, y: Array, error: Array, is_open: Array) -> Bounded | Expected:
    """A cast to integers truncates, but ONNX's text can also be read to allow rounding.

    In the mask `is_open`, a kernel may give anything.
    """
    if dtype.is_float:
        return Bounded(y, error, dtype, advisory=is_open)
    y, error = finite(y), finite(error)
    if dtype == "bool":
        return Expected(
            y != 0, dtype, advisory=may_be(is_open | (np.abs(y) <= error + 0.5), False, True)
        )
    least, greatest = dtype.limits
    overflows = (y - error <= least - 1) | (y + error >= greatest + 1)
    ends = (np.array(end, dtype.numpy) for end in dtype.limits)
    openness: Openness = may_lie_between(is_open | overflows, *ends)
    rounded = (saturated(np.rint(y + side * error), dtype) for side in (-1, 1))
    openness |= may_lie_between(True, *rounded)
    low, value, high = (saturated(y + side * error, dtype) for side in (-1, 0, 1))
    return Expected(value, dtype, between=(low, high), advisory=openness)
