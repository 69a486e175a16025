"""GroupedMatMul: each token times the weights of the experts that it chose."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, INDICES, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.activation.function_bodies import stored
from opconform_reference.ops.llm import op
from opconform_reference.ops.product.matmul import factors, inner_size
from opconform_reference.ops.product.sums import sum_of_products


def _groups(fill_ctx: FillContext) -> ValueRange:
    count = max(fill_ctx.shape_of(1)[0], 1)
    return ValueRange(0, count - 1, strict=True, usual=(0, count))


def _bias_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    groups, rows, columns = shapes[1] or ()
    return groups, rows if attrs["transB"] else columns


@op(
    "GroupedMatMul",
    {29: FLOATS | BF16},
    operands={
        "group_indices": Operand(
            INDICES, shape=lambda shapes, attrs: ((shapes[0] or ())[0], 1), value_range=_groups
        ),
        "bias": Operand(shape=_bias_shape),
    },
    value_range=factors,
    max_output_size=lambda shapes, attrs: (
        math.prod(shapes[2] or ()) * _bias_shape(shapes, attrs)[1]
    ),
)
def grouped_matmul(
    x: Array,
    weights: Array,
    group_indices: Array,
    bias: Array | None = None,
    *,
    transB: bool = False,
    ctx: Context,
) -> Bounded:
    """The bound is MatMul's, with the bias as one more term.

    ONNX's function body stores the product in the data's dtype before it adds the bias.
    """
    require(x.ndim == 2 and weights.ndim == 3, "the input must have rank 2, and the weights 3")
    weights = weights.swapaxes(1, 2) if transB else weights
    terms, (groups, _, columns) = inner_size(x.shape, weights.shape), weights.shape
    require(group_indices.shape[:-1] == (len(x),), "the indices must have a row for each token")
    require(np.all((group_indices >= 0) & (group_indices < groups)), "a group is out of range")
    require(bias is None or bias.shape == (groups, columns), "the bias must have shape [G, N]")
    used = np.unique(group_indices)

    def product(x: Array, used_weights: Array) -> Array:
        y = np.empty((*group_indices.shape, columns))
        for group, matrix in zip(used, used_weights, strict=True):
            tokens, choices = np.nonzero(group_indices == group)
            y[tokens, choices] = x[tokens] @ matrix
        return y

    addend = None if bias is None else bias[group_indices]
    y = sum_of_products(product, (x, weights[used]), terms, ctx, addend)
    if addend is None or ctx.dtype == ctx.dtype.working:
        return y
    return replace(y, error=stored(y.value - addend, y.error, ctx))
