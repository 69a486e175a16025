"""BlockScaledMatMul: the products of MXFP4, MXFP8, NVFP4 and block-scaled FP8."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import E8M0, FP8, SUB_BYTE, Array, DType, Shape
from opconform_reference.core.op import OURS, Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.product.sums import sum_of_products
from opconform_reference.ops.quantize import op
from opconform_reference.ops.quantize.parameters import FLOAT32, SCALES, ShapeRule, scalar

CODES = FP8 | {DType.INT4, DType.INT8} | {each for each in SUB_BYTE if each.is_float}
BLOCK_SCALES = SCALES | E8M0 | {DType.FLOAT8_E4M3FN}
# A kernel multiplies by three scales, each of which it may first round to float32.
_SCALINGS = 6


def _blocks(shape: Shape, rows: int, columns: int) -> Shape:
    return -(-shape[0] // rows), -(-shape[1] // columns)


def _one_for_each_block(position: int, rows: str) -> ShapeRule:
    def shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
        return _blocks(shapes[position] or (), attrs[rows], attrs["block_size"])

    return shape


def _positive(fill_ctx: FillContext) -> ValueRange:
    """Neighbouring scales differ widely, so that using the wrong one shows."""
    return ValueRange(fill_ctx.dtype.min_subnormal, strict=True, usual=(2.0**-6, 0.5))


def _product_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    return (shapes[0] or ())[0] * (shapes[2] or ())[0]


@op(
    "BlockScaledMatMul",
    {1: CODES},
    domain=OURS,
    operands={
        "a_scale": Operand(
            BLOCK_SCALES, shape=_one_for_each_block(0, "a_block_rows"), value_range=_positive
        ),
        "b": Operand(CODES),
        "b_scale": Operand(
            like="a_scale", shape=_one_for_each_block(2, "b_block_rows"), value_range=_positive
        ),
        "tensor_scale": Operand(FLOAT32, shape=scalar, value_range=_positive),
    },
    max_output_size=_product_size,
)
def block_scaled_matmul(
    a: Array,
    a_scale: Array,
    b: Array,
    b_scale: Array,
    tensor_scale: Array | None = None,
    *,
    block_size: int = 32,
    a_block_rows: int = 1,
    b_block_rows: int = 1,
    output_dtype: DType | None = None,
    ctx: Context,
) -> Bounded:
    """Return (a * a_scale) @ (b * b_scale).T * tensor_scale, for a of [M, K] and b of [N, K].

    The codes and scales are exact, so the bound is a sum's, and 6 u S for applying the scales.
    """
    dtype = output_dtype or DType.FLOAT32
    require(dtype in SCALES, f"the output's dtype cannot be {dtype}")
    require(a.ndim == b.ndim == 2, "a and b must be matrices, of shapes [M, K] and [N, K]")
    require(a.shape[1] == b.shape[1], f"the inner sizes differ: {a.shape[1]} and {b.shape[1]}")
    require(min(block_size, a_block_rows, b_block_rows) > 0, "a block's sizes must be positive")
    require(tensor_scale is None or tensor_scale.size == 1, "`tensor_scale` must be one number")
    left = _dequantized("a", a, a_scale, a_block_rows, block_size)
    right = _dequantized("b", b, b_scale, b_block_rows, block_size).T
    left = left if tensor_scale is None else left * tensor_scale.item()
    y = sum_of_products(np.matmul, (left, right), a.shape[1], ctx)
    return replace(y, error=y.error + _SCALINGS * ctx.u * (abs(left) @ abs(right)), dtype=dtype)


def _dequantized(name: str, codes: Array, scales: Array, rows: int, columns: int) -> Array:
    """The last block along an axis may be partial."""
    blocks = _blocks(codes.shape, rows, columns)
    require(
        scales.shape == blocks,
        f"blocks of {rows} x {columns} in {name} need scales of shape {list(blocks)}, "
        f"not {list(scales.shape)}",
    )
    places = np.ix_(np.arange(codes.shape[0]) // rows, np.arange(codes.shape[1]) // columns)
    return np.asarray(codes * scales[places])
