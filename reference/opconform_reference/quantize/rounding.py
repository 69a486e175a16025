"""The last step of every quantizer: a real number, known to within an error, becomes a level."""

from typing import Any

import numpy as np

from opconform_reference.bounds import finite
from opconform_reference.dtypes import FORMATS, Array, limits
from opconform_reference.outputs import Expected
from opconform_reference.quantize.cast import narrowed


def is_power_of_two(scale: Array) -> Array:
    """Where every way to divide by the scale is exact, so that ties go as the op says."""
    return np.asarray(np.abs(np.frexp(scale)[0]) == 0.5)


def quantized(
    quotient: Array,
    error: Any,
    zero_point: Any,
    dtype: str,
    saturate: bool = True,
    advisory: Any = False,
) -> Expected:
    """saturate(round(quotient) + zero_point). Within `error` of a tie, both levels are right."""

    def level(real: Array) -> Array:
        if dtype in FORMATS:
            return narrowed(np.asarray(real + zero_point), dtype, saturate)
        shifted = np.nan_to_num(np.rint(real)) + zero_point
        return np.asarray(np.clip(shifted, *limits(dtype))).astype(dtype)

    error = finite(np.asarray(error))
    low, y, high = level(quotient - error), level(quotient), level(quotient + error)
    # No integer stands for NaN; and nothing lies between a float8's largest value and NaN.
    is_open = np.isnan(low) != np.isnan(high) if dtype in FORMATS else np.isnan(quotient)
    return Expected(y, dtype, between=(low, high), advisory=advisory | is_open)
