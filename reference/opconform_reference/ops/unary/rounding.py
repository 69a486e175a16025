"""Rounding to whole numbers."""

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.outputs import Expected
from opconform_reference.ops.unary import op
from opconform_reference.ops.unary.approximation import flushable


@op("Ceil", {6: FLOATS, 13: FLOATS | BF16})
def ceil(x: Array, *, ctx: Context) -> Expected:
    return flushable(np.ceil, x, ctx)


@op("Floor", {6: FLOATS, 13: FLOATS | BF16})
def floor(x: Array, *, ctx: Context) -> Expected:
    return flushable(np.floor, x, ctx)


@op("Round", {11: FLOATS, 22: FLOATS | BF16})
def round_half_to_even(x: Array) -> Array:
    return np.asarray(np.rint(x))
