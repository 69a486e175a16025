"""The error function."""

import numpy as np

from opconform_reference.core import error_function
from opconform_reference.core.bounds import absolute, is_float
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, NUMBERS, Array
from opconform_reference.core.openness import may_be
from opconform_reference.core.outputs import Bounded
from opconform_reference.ops.unary import op
from opconform_reference.ops.unary.approximation import rounding_its_input


@op("Erf", {9: NUMBERS, 13: FLOATS | BF16})
@rounding_its_input
def erf(x: Array, *, ctx: Context) -> Bounded:
    """The bound is E = 16 u. It is absolute, like Tanh's, and 16 is a margin."""
    if not is_float(x):
        # Opset 9 takes integers without saying how the result is rounded. The reference rounds to
        # the nearest integer, and a kernel that truncates gives 0.
        return Bounded(np.sign(x), 0, advisory=may_be(x != 0, 0))
    return absolute(error_function.erf(x), 16, ctx)
