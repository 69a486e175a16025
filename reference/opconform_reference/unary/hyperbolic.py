"""The hyperbolic functions."""

import numpy as np

from opconform_reference.bounds import absolute
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, Array
from opconform_reference.op import op
from opconform_reference.outputs import Bounded


@op("Tanh", {6: FLOATS, 13: FLOATS | BF16})
def tanh(x: Array, *, ctx: Context) -> Bounded:
    return absolute(np.tanh(x), 16, ctx)
