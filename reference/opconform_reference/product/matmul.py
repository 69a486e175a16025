"""MatMul."""

import math

import numpy as np

from opconform_reference.bounds import contracted
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, FLOATS, WIDE_INTEGERS, Array, limits
from opconform_reference.op import op
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.validity import broadcast_shape, require


def factors(drawing: Drawing) -> Domain:
    terms = math.prod(drawing.shape_of(0)[-1:])
    high = math.isqrt(int(limits(drawing.dtype)[1]) // (terms + 1))
    return Domain(-high, high, least=1 / max(high, 1))


@op("MatMul", {9: FLOATS | WIDE_INTEGERS, 13: FLOATS | WIDE_INTEGERS | BF16}, domain=factors)
def matmul(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    require(a.ndim and b.ndim, "MatMul takes no scalars")
    terms, rows = a.shape[-1], b.shape[max(b.ndim - 2, 0)]
    require(terms == rows, f"the inner sizes differ: {terms} and {rows}")
    broadcast_shape(a.shape[:-2], b.shape[:-2])
    return contracted(np.matmul, a, b, terms, ctx)
