"""What the partial sums of a sum can do, whatever order a kernel adds its terms in."""

from typing import Any

import numpy as np

from opconform_reference.dtypes import Array
from opconform_reference.openness import SETTLED, Openness, may_be


def partial_overflow(y: Array, magnitude: Array, largest: float, error: Any = 0.0) -> Openness:
    """Return what a finite sum `y` may also be, because a partial sum overflows in some order.

    `magnitude` is the sum of the terms' magnitudes. An infinity needs the terms of its sign to add
    up to more than `largest`, to within `error`. Compensated summation turns either into NaN.
    """
    at_risk = (magnitude > largest) & np.isfinite(y)
    if not np.any(at_risk):
        return SETTLED
    upwards = at_risk & (magnitude / 2 + y / 2 + error > largest)
    downwards = at_risk & (magnitude / 2 - y / 2 + error > largest)
    either = upwards | downwards
    return may_be(upwards, np.inf) | may_be(downwards, -np.inf) | may_be(either, np.nan)
