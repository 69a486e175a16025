"""The products of 8-bit integers whose results are floats."""

from dataclasses import replace

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BYTES, Array, DType, Shape
from opconform_reference.core.op import MICROSOFT, Attrs
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.operand import Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import broadcast_to, require
from opconform_reference.ops.microsoft import op
from opconform_reference.ops.microsoft.stages import Shapes, also_open, require_shape
from opconform_reference.ops.product.matmul import inner_size, product_size, transposed_shape
from opconform_reference.ops.product.sums import sum_of_products
from opconform_reference.ops.quantize.dynamic import SCALE_STEPS, dynamic_quantize_linear
from opconform_reference.ops.quantize.parameters import (
    FLOAT32,
    levels,
    scale,
    shape_of_operand,
    zero_point,
)
from opconform_reference.ops.quantize.rounding import inexact_division

_WEIGHTS = Operand(BYTES, shape=transposed_shape, value_range=levels)


def _per_column(shapes: Shapes, attrs: Attrs) -> Shape:
    return (shapes[1] or ())[-1:]


@op(
    "MatMulIntegerToFloat",
    {1: BYTES},
    domain=MICROSOFT,
    operands={
        "a": Operand(value_range=levels),
        "b": _WEIGHTS,
        "a_scale": scale(lambda _: 0.02, FLOAT32 | {DType.FLOAT16}),
        "b_scale": scale(lambda _: 0.01, like="a_scale"),
        "a_zero_point": zero_point(),
        "b_zero_point": zero_point(like="b", shape=shape_of_operand(3)),
        "bias": Operand(like="a_scale", shape=_per_column),
    },
    max_output_size=product_size,
)
def matmul_integer_to_float(
    a: Array,
    b: Array,
    a_scale: Array,
    b_scale: Array,
    a_zero_point: Array | None = None,
    b_zero_point: Array | None = None,
    bias: Array | None = None,
    *,
    ctx: Context,
) -> Bounded:
    """In float16, the dequantized operands and the product may be stored: 3 u_dtype S more."""
    left, right = _dequantized(a, a_scale, a_zero_point), _weights(b, b_scale, b_zero_point)
    y, dtype = _product(left, right, bias, ctx), ctx.dtype_at(2)
    if dtype == "float16":
        narrow = ctx.working_in(dtype)
        sizes = (np.abs(each) + narrow.floor / narrow.u for each in (left, right))
        y = replace(y, error=y.error + 3 * narrow.u * np.matmul(*sizes))
    return replace(y, dtype=dtype)


@op(
    "DynamicQuantizeMatMul",
    {1: FLOAT32},
    domain=MICROSOFT,
    operands={
        "a": Operand(value_range=ValueRange(-1e30, 1e30)),
        "b": _WEIGHTS,
        "b_scale": scale(lambda _: 0.01),
        "b_zero_point": zero_point(like="b", shape=shape_of_operand(2)),
        "bias": Operand(shape=_per_column),
    },
    max_output_size=product_size,
)
def dynamic_quantize_matmul(
    a: Array,
    b: Array,
    b_scale: Array,
    b_zero_point: Array | None = None,
    bias: Array | None = None,
    *,
    ctx: Context,
) -> Bounded:
    """It is DynamicQuantizeLinear of A, and then MatMulIntegerToFloat.

    An element of A that is near a tie may take either level. The schema names no way to quantize,
    so what any other way with steps of that size gives is left open.
    """
    right = _weights(b, b_scale, b_zero_point)
    _, step, zero = dynamic_quantize_linear(a, ctx=ctx)
    assert zero.between
    quotient = a / step.value
    doubt = SCALE_STEPS * ctx.u * np.abs(quotient) + inexact_division(quotient, DType.UINT8, ctx)

    def dequantized(quotient: Array, zero_point: Array) -> Array:
        lowest = -float(zero_point)
        return np.asarray(np.clip(np.rint(quotient), lowest, lowest + 255) * step.value)

    left = dequantized(quotient, zero.value)
    low, high = map(dequantized, (quotient - doubt, quotient + doubt), zero.between[::-1])
    slack = finite(np.maximum(high - left, left - low) + SCALE_STEPS * ctx.u * np.abs(left))
    y, sizes = _product(left, right, bias, ctx), np.abs(right)
    y = replace(y, error=y.error + slack @ sizes)
    unquantized = a @ right + (0.0 if bias is None else bias)
    reach = y.error + np.minimum(np.abs(a), step.value / 2) @ sizes
    # A step that is not a normal number settles no level.
    is_lost = bool(step.advisory) and a.size > 0
    return also_open(y, may_be(True, unquantized, error=reach) | may_be_anything(is_lost))


def _weights(b: Array, scales: Array, zero_points: Array | None) -> Array:
    for each in (scales, zero_points):
        by_column = (
            each is None or each.size == 1 or (b.ndim > 1 and each.shape[-2:-1] in ((), (1,)))
        )
        require(by_column, "B takes one scale and zero point, or one for each column")
    return _dequantized(b, scales, zero_points)


def _dequantized(codes: Array, scales: Array, zero_points: Array | None) -> Array:
    def spread(values: Array) -> Array:
        return broadcast_to(values.reshape(()) if values.size == 1 else values, codes.shape)

    centred = codes.astype(np.float64) - (0 if zero_points is None else spread(zero_points))
    return np.asarray(centred * spread(scales))


def _product(left: Array, right: Array, bias: Array | None, ctx: Context) -> Bounded:
    """The bound is a sum's, with one more rounding for each dequantized factor."""
    terms = inner_size(left.shape, right.shape)
    require_shape(bias, "bias", right.shape[-1])
    require(bias is None or right.ndim > 1, "a vector B has no columns for a bias")
    return sum_of_products(np.matmul, (left, right), terms + 2, ctx, bias)
