"""BitCast."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import SMALL_INTEGERS, Array, DType, cast, since, widen
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be_anything
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.shape import op

_TYPES = since(24)[24] | SMALL_INTEGERS


def _width(dtype: DType) -> int:
    return 8 if dtype == DType.BOOL else dtype.bits


def _all_codes(fill_ctx: FillContext) -> ValueRange:
    """Return the range to draw from. Small integers would leave most of their bits alike."""
    dtype = fill_ctx.dtype
    if dtype.is_float:
        return ValueRange()
    low, high = (0, 1) if fill_ctx.attrs["to"] == DType.BOOL else dtype.limits
    return ValueRange(low, high, usual=(low, high + 1))


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if attrs["to"] == DType.BOOL and (np.ascontiguousarray(inputs[0]).view(np.uint8) > 1).any():
        return "ONNX does not say what a bool is whose byte is neither 0 nor 1"
    return None


@op("BitCast", {26: _TYPES}, value_range=_all_codes, ambiguity=_ambiguity)
def bit_cast(x: Array, *, to: DType, ctx: Context) -> Expected:
    """A reference gets floats as float64, which may lose a NaN's bits. So those are left open."""
    width = _width(ctx.dtype)
    require(to in _TYPES and _width(to) == width, f"{ctx.dtype} can't be read as {to}")
    codes = cast(x, ctx.dtype).view(f"u{ctx.dtype.itemsize}")
    codes = np.asarray(codes & codes.dtype.type(2**width - 1))
    is_open = np.isnan(x) & (ctx.dtype not in (DType.FLOAT64, to))
    if to == DType.BOOL:
        return Expected(codes != 0, to, advisory=may_be_anything(is_open | (codes > 1)))
    return Expected(widen(codes.view(to.numpy)), to, advisory=may_be_anything(is_open))
