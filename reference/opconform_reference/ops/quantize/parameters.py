"""Generates quantized data, scales and zero points like those of a calibrated model."""

from collections.abc import Callable, Sequence

import numpy as np

from opconform_reference.core.dtypes import BF16, SUB_BYTE, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange, Versioned

FLOAT32, INT32 = frozenset({DType.FLOAT32}), frozenset({DType.INT32})
SCALES = FLOAT32 | BF16 | {DType.FLOAT16}

ShapeRule = Callable[[Sequence[Shape | None], Attrs], Shape]


def scalar(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return ()


def shape_of_operand(index: int) -> ShapeRule:
    return lambda shapes, attrs: shapes[index] or ()


def levels(fill_ctx: FillContext) -> ValueRange:
    """Return the range of quantized data, which is the whole of an integer type."""
    low, high = fill_ctx.dtype.limits
    if fill_ctx.dtype in SUB_BYTE:
        return ValueRange()  # for which the default fill draws every code
    return ValueRange(usual=(-16, 16) if fill_ctx.dtype.is_float else (low, high + 1))


def zero_points(fill_ctx: FillContext) -> ValueRange:
    """Return a range near the middle of the type. ONNX expects 0 for float8 and int32."""
    if fill_ctx.dtype.is_float or fill_ctx.dtype == "int32":
        return ValueRange(0, 0, strict=True)
    middle = sum(fill_ctx.dtype.limits) // 2
    return ValueRange(strict=True, usual=(middle - 15, middle + 17))


def zero_point(
    dtypes: Versioned | None = None,
    *,
    like: str | None = None,
    usual: str | None = None,
    shape: ShapeRule = scalar,
) -> Operand:
    def odd_for_ties(values: Array, fill_ctx: FillContext) -> Array:
        """Only an odd zero point shows whether it is added before the rounding or after."""
        is_free = zero_points(fill_ctx).high > 0
        return values | 1 if fill_ctx.fill == "ties" and is_free else values

    return Operand(dtypes, like, usual, shape=shape, value_range=zero_points, adjust=odd_for_ties)


def scale(
    typical: Callable[[FillContext], float],
    dtypes: Versioned | None = None,
    *,
    like: str | None = None,
    shape: ShapeRule = scalar,
) -> Operand:
    """Return an operand whose values run from the typical scale to twice that.

    With the `ties` fill, they are powers of two.
    """

    def positive(fill_ctx: FillContext) -> ValueRange:
        least = fill_ctx.dtype.min_normal if fill_ctx.dtype.is_float else 1
        low = min(max(typical(fill_ctx), least), fill_ctx.dtype.limits[1] / 4)
        return ValueRange(least, strict=True, usual=(low, 2 * low))

    def calibrated(values: Array, fill_ctx: FillContext) -> Array:
        """Replace the patterned fills, which as scales would saturate every result."""
        if fill_ctx.fill in ("uniform", "normal"):
            return values
        low, high = positive(fill_ctx).usual or (1, 2)
        if fill_ctx.fill == "ties":
            return np.full(values.shape, 2 ** np.ceil(np.log2(low)))
        return np.asarray(fill_ctx.rng.uniform(low, high, values.shape))

    return Operand(dtypes, like, shape=shape, value_range=positive, adjust=calibrated)
