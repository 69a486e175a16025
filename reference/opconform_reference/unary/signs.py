"""Ops on a number's sign."""

import numpy as np

from opconform_reference.bounds import is_float, wrapping
from opconform_reference.dtypes import BF16, FLOATS, SIGNED, Array, limits
from opconform_reference.op import op
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Expected


def negatable(drawing: Drawing) -> Domain:
    _, high = limits(drawing.dtype)
    return Domain(-high, high)


@op("Neg", {6: FLOATS | SIGNED, 13: FLOATS | SIGNED | BF16}, domain=negatable)
def neg(x: Array) -> Array | Expected:
    return -x if is_float(x) else wrapping(-x, -x.astype(np.float64))
