"""MatMulInteger and QLinearMatMul."""

import math
from collections.abc import Iterable

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BYTES, FP8, Array
from opconform_reference.core.operand import Operand
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import broadcast_to, require
from opconform_reference.ops.product.matmul import inner_size, product_size, transposed_shape
from opconform_reference.ops.quantize import op
from opconform_reference.ops.quantize.parameters import FLOAT32, SCALES, levels, zero_point
from opconform_reference.ops.quantize.products import (
    accumulated,
    per_tensor,
    qlinear_operands,
    requantized,
    unlike_parameters,
)

LEVELS = {10: BYTES, 21: BYTES | FP8}


def _broadcast_parameter(parameters: Iterable[Array | None]) -> str | None:
    if any(each is not None and each.size == 1 and each.ndim > 1 for each in parameters):
        return "ONNX does not say that one scale or zero point may have several axes"
    return None


@op(
    "MatMulInteger",
    {10: BYTES},
    operands={
        "a": Operand(value_range=levels),
        "b": Operand(BYTES, shape=transposed_shape, value_range=levels),
        "a_zero_point": zero_point(),
        "b_zero_point": zero_point(like="b"),
    },
    ambiguity=lambda inputs, attrs: _broadcast_parameter(inputs[2:]),
    max_output_size=product_size,
)
def matmul_integer(
    a: Array, b: Array, a_zero_point: Array | None = None, b_zero_point: Array | None = None
) -> Expected:
    inner_size(a.shape, b.shape)
    return accumulated(np.matmul, a - _per_row(a_zero_point, a), b - _per_column(b_zero_point, b))


@op(
    "QLinearMatMul",
    LEVELS,
    operands=qlinear_operands(
        ("a", "b"),
        LEVELS,
        {10: FLOAT32, 21: SCALES},
        transposed_shape,
        lambda fill_ctx: math.prod(fill_ctx.shape_of(0)[-1:]),
    ),
    ambiguity=lambda inputs, attrs: (
        _broadcast_parameter([*inputs[1:3], *inputs[4:]]) or unlike_parameters(inputs)
    ),
    max_output_size=lambda shapes, attrs: product_size((shapes[0], shapes[3]), attrs),
)
def qlinear_matmul(
    a: Array,
    a_scale: Array,
    a_zero_point: Array,
    b: Array,
    b_scale: Array,
    b_zero_point: Array,
    y_scale: Array,
    y_zero_point: Array,
    *,
    ctx: Context,
) -> Expected:
    terms = inner_size(a.shape, b.shape)
    centred = a - _per_row(a_zero_point, a), b - _per_column(b_zero_point, b)
    scales = _per_row(a_scale, a), _per_column(b_scale, b), per_tensor(y_scale)
    return requantized(np.matmul, centred, scales, per_tensor(y_zero_point), terms, ctx)


def _per_row(values: Array | None, a: Array) -> Array:
    if values is None or (values.size == 1 and values.ndim <= a.ndim):
        return per_tensor(values)
    column = values[:, None] if values.ndim == 1 else values
    require(column.shape[-1] == 1, "A takes one scale and zero point for each row")
    return broadcast_to(column.astype(np.float64), a.shape)


def _per_column(values: Array | None, b: Array) -> Array:
    if values is None or (values.size == 1 and values.ndim <= b.ndim):
        return per_tensor(values)
    row = np.atleast_2d(values)
    require(row.shape[-2] == 1, "B takes one scale and zero point for each column")
    return broadcast_to(row.astype(np.float64), b.shape)
