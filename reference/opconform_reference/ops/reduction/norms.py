"""ReduceL1, ReduceSumSquare and ReduceL2."""

import math
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import through
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite, is_float, quantum, sum_of, summed, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.ops.reduction.axes import Result, count_along, reduce_op, reduced_count
from opconform_reference.ops.reduction.rounding import (
    in_data_type,
    overflowed_sum,
    overflows,
    storing_error,
)
from opconform_reference.ops.reduction.sums import summable


def squares_summable(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which the squares are normal numbers, and their sum fits the dtype."""
    high = math.sqrt(summable(fill_ctx).high)
    if not fill_ctx.dtype.is_float:
        return ValueRange(-high, high)
    least = 2 * math.sqrt(fill_ctx.dtype.min_normal * reduced_count(fill_ctx))
    return ValueRange(-high, high, min(least, high))


@reduce_op("ReduceL1", value_range=summable)
def reduce_l1(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    if is_float(x):
        return summed(np.abs(x), axes, keepdims, ctx)
    y = np.asarray(np.abs(x).sum(axes, x.dtype, keepdims=keepdims))
    return wrapping(y, np.abs(x, dtype=np.float64).sum(axes, keepdims=keepdims))


@reduce_op("ReduceSumSquare", value_range=squares_summable)
def reduce_sum_square(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    """The bound is a sum's, E = (n + 1) u y. In a half type, each square may be stored too."""
    total, squares_error = _sum_of_squares(x, axes, keepdims, ctx)
    if not is_float(x):
        return wrapping(np.asarray((x * x).sum(axes, x.dtype, keepdims=keepdims)), total)
    divisor = quantum(x, axes, keepdims) ** 2
    y = sum_of(total, total, count_along(x, axes), ctx, divisor)
    return replace(y, error=y.error + squares_error)


@reduce_op("ReduceL2", value_range=squares_summable)
def reduce_l2(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    """The bound is E = (n / 2 + 8) u y.

    The sum of squares has a relative error of n u, which the root halves. The 8 is a margin for the
    squares and the root. What underflow loses, and in a half type what storing the squares and
    their sum loses, is carried through the root as well.
    """
    total, squares_error = _sum_of_squares(x, axes, keepdims, ctx)
    count = count_along(x, axes)
    y = np.sqrt(total)
    total_error = squares_error + storing_error(total, ctx, squares_error) + count * ctx.floor
    root_error = np.maximum(
        np.sqrt(total + total_error) - y, y - np.sqrt(np.maximum(total - total_error, 0))
    )
    error = y * (count / 2 * ctx.u_sum + 8 * ctx.u) + root_error
    other_totals = overflowed_sum(overflows(total, x, axes, keepdims, ctx), x * x, axes, keepdims)
    return in_data_type(y, error, through(other_totals, np.sqrt), ctx)


def _sum_of_squares(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> tuple[Array, Array]:
    """Return the sum, and its error if each square is stored, as in ONNX's function body."""
    squares = np.square(x, dtype=np.float64)
    stored = storing_error(finite(squares), ctx)
    return squares.sum(axes, keepdims=keepdims), stored.sum(axes, keepdims=keepdims)
