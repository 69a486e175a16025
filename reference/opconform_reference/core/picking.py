"""What else a maximum or a minimum of a few operands may pick."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from opconform_reference.core.bounds import is_float, subnormal
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import SETTLED, Openness, may_be


def other_picks(y: Array, operands: Sequence[Any], ctx: Context) -> Openness:
    """Return what may be picked in place of y, which is one of the operands.

    ONNX does not say that NaN is picked, and `a > b ? a : b` drops it with all that came before.
    A device that reads subnormal numbers as zero gives zero for them, or can't tell them apart.
    """
    if not is_float(y):
        return SETTLED
    openness = may_be(np.isnan(y), *operands)
    reads_as_zero = np.abs(y) < ctx.floor / 2
    if reads_as_zero.any():
        openness |= may_be(subnormal(y, ctx), 0.0)
        for each in operands:
            openness |= may_be(reads_as_zero & subnormal(each, ctx) & (each != y), each)
    return openness
