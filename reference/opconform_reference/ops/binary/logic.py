"""The ops on booleans and bits, and Where."""

from typing import Literal

import numpy as np

from opconform_reference.core.dtypes import BF16, BOOL, CLASSIC, INTEGERS, UNSIGNED, Array
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import broadcast
from opconform_reference.ops.binary.broadcasting import broadcasting_op


def every_bit(fill_ctx: FillContext) -> ValueRange:
    low, high = fill_ctx.dtype.limits
    return ValueRange(usual=(low, high + 1))


def shift_counts(fill_ctx: FillContext) -> ValueRange:
    width = 8 * fill_ctx.dtype.itemsize
    return ValueRange(0, width - 1, strict=True, usual=(0, width))


@broadcasting_op("And", {7: BOOL})
@broadcasting_op("BitwiseAnd", {18: INTEGERS}, value_range=every_bit)
def both(a: Array, b: Array) -> Array:
    a, b = broadcast(a, b)
    return a & b


@broadcasting_op("Or", {7: BOOL})
@broadcasting_op("BitwiseOr", {18: INTEGERS}, value_range=every_bit)
def either(a: Array, b: Array) -> Array:
    a, b = broadcast(a, b)
    return a | b


@broadcasting_op("Xor", {7: BOOL})
@broadcasting_op("BitwiseXor", {18: INTEGERS}, value_range=every_bit)
def just_one(a: Array, b: Array) -> Array:
    a, b = broadcast(a, b)
    return a ^ b


@broadcasting_op(
    "BitShift",
    {11: UNSIGNED},
    operands={"x": Operand(value_range=every_bit), "y": Operand(value_range=shift_counts)},
)
def bit_shift(x: Array, y: Array, *, direction: Literal["LEFT", "RIGHT"]) -> Expected:
    """Bits that are shifted out are lost. A count of the type's width or more is open, as in C."""
    x, y = broadcast(x, y)
    shift, width = np.left_shift if direction == "LEFT" else np.right_shift, 8 * x.itemsize
    if not (too_far := y >= width).any():
        return Expected(shift(x, y))
    # A processor reads only the count's low bits: enough for the type, for a register, or a byte.
    counts = (y & (size - 1) for size in (width, 32, 64, 256) if size >= width)
    return Expected(shift(x, y), advisory=may_be(too_far, *(shift(x, each) for each in counts)))


def any_counts(fill_ctx: FillContext) -> ValueRange:
    """Return the counts' range where all are valid. Most generated ones still leave some bits."""
    return ValueRange(usual=(max(fill_ctx.dtype.limits[0], -2), fill_ctx.dtype.bits + 3))


@broadcasting_op(
    "BitShift",
    {28: INTEGERS},
    operands={"x": Operand(value_range=every_bit), "y": Operand(value_range=any_counts)},
)
def bit_shift_by_any_count(x: Array, y: Array, *, direction: Literal["LEFT", "RIGHT"]) -> Array:
    """A right shift extends the sign. A count that is negative or too large shifts all bits out."""
    x, y = broadcast(x, y)
    width = 8 * x.itemsize
    in_range = (y >= 0) & (y < width)
    counts = np.where(in_range, y, width - 1)
    if direction == "LEFT":
        return np.where(in_range, x << counts, 0)
    return np.where(in_range | (x < 0), x >> counts, 0)


@broadcasting_op(
    "Where", {9: CLASSIC, 16: CLASSIC | BF16}, operands={"condition": Operand(BOOL)}, data=1
)
def where(condition: Array, x: Array, y: Array) -> Array:
    return np.where(*broadcast(condition, x, y))
