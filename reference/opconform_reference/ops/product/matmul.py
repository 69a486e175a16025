"""MatMul."""

import math
from collections.abc import Sequence

import numpy as np

from opconform_reference.core.bounds import is_float, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, WIDE_INTEGERS, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import broadcast_shape, require
from opconform_reference.ops.product import op
from opconform_reference.ops.product.sums import fitting, sum_of_products


def inner_size(a: Shape, b: Shape) -> int:
    """Return how many products each element of a matrix product sums, and check the shapes."""
    require(a and b, "the operands of a matrix product cannot be scalars")
    terms, rows = a[-1], b[max(len(b) - 2, 0)]
    require(terms == rows, f"the inner sizes differ: {terms} and {rows}")
    broadcast_shape(a[:-2], b[:-2])
    return terms


def transposed_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    """Return the default shape of B, which is that of A with its last two axes swapped."""
    a = shapes[0] or ()
    return a[:-2] + a[-2:][::-1]


def product_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    a, b = shapes[0] or (), shapes[1] or ()
    return math.prod(broadcast_shape(a[:-2], b[:-2]) + a[-2:-1] + b[1:][-1:])


def factors(fill_ctx: FillContext) -> ValueRange:
    return fitting(fill_ctx.dtype, math.prod(fill_ctx.shape_of(0)[-1:]))


@op(
    "MatMul",
    {1: FLOATS, 9: FLOATS | WIDE_INTEGERS, 13: FLOATS | WIDE_INTEGERS | BF16},
    operands={"b": Operand(shape=transposed_shape)},
    value_range=factors,
    max_output_size=product_size,
)
def matmul(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    """The bound is that of a sum, E = (n + 1) u S, where S = |A| @ |B| and n is the inner size."""
    terms = inner_size(a.shape, b.shape)
    if is_float(a):
        return sum_of_products(np.matmul, (a, b), terms, ctx)
    return wrapping(np.asarray(a @ b), a.astype(np.float64) @ b.astype(np.float64))
