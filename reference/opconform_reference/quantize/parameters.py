"""Generated quantized data, scales and zero points, such as a calibrated model would hold."""

from collections.abc import Callable, Sequence

import numpy as np

from opconform_reference.dtypes import BF16, Array, DType, Shape
from opconform_reference.op import Attrs
from opconform_reference.operand import Domain, Drawing, Operand, Versioned

FLOAT32, INT32 = frozenset({DType.FLOAT32}), frozenset({DType.INT32})
SCALES = FLOAT32 | BF16 | {DType.FLOAT16}

ShapeRule = Callable[[Sequence[Shape | None], Attrs], Shape]


def scalar(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return ()


def shape_of_operand(index: int) -> ShapeRule:
    return lambda shapes, attrs: shapes[index] or ()


def levels(drawing: Drawing) -> Domain:
    """Quantized data uses the whole of an integer type."""
    low, high = drawing.dtype.limits
    return Domain(usual=(-16, 16) if drawing.dtype.is_float else (low, high + 1))


def zero_points(drawing: Drawing) -> Domain:
    """Near the middle of the type. ONNX expects 0 for float8 and int32."""
    if drawing.dtype.is_float or drawing.dtype == "int32":
        return Domain(0, 0, strict=True)
    middle = sum(drawing.dtype.limits) // 2
    return Domain(strict=True, usual=(middle - 15, middle + 17))


def zero_point(
    dtypes: Versioned | None = None,
    *,
    like: str | None = None,
    usual: str | None = None,
    shape: ShapeRule = scalar,
) -> Operand:
    def odd_for_ties(values: Array, drawing: Drawing) -> Array:
        """Only an odd zero point shows whether it is added before the rounding or after."""
        is_free = zero_points(drawing).high > 0
        return values | 1 if drawing.fill == "ties" and is_free else values

    return Operand(dtypes, like, usual, shape=shape, domain=zero_points, adjust=odd_for_ties)


def scale(
    typical: Callable[[Drawing], float],
    dtypes: Versioned | None = None,
    *,
    like: str | None = None,
    shape: ShapeRule = scalar,
) -> Operand:
    """A positive scale, from the typical one to twice that. For `ties` it is a power of two."""

    def positive(drawing: Drawing) -> Domain:
        least = drawing.dtype.min_normal if drawing.dtype.is_float else 1
        low = min(max(typical(drawing), least), drawing.dtype.limits[1] / 4)
        return Domain(least, strict=True, usual=(low, 2 * low))

    def calibrated(values: Array, drawing: Drawing) -> Array:
        """The patterns are meant for data: as scales, they would saturate every result."""
        if drawing.fill in ("uniform", "normal"):
            return values
        low, high = positive(drawing).usual or (1, 2)
        if drawing.fill == "ties":
            return np.full(values.shape, 2 ** np.ceil(np.log2(low)))
        return np.asarray(drawing.rng.uniform(low, high, values.shape))

    return Operand(dtypes, like, shape=shape, domain=positive, adjust=calibrated)
