"""ReduceProd and CumProd."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import is_float, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, Array
from opconform_reference.core.openness import may_be, may_lie_between
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import wrap_axis
from opconform_reference.ops.reduction import op
from opconform_reference.ops.reduction.axes import (
    REDUCIBLE,
    Result,
    count_along,
    reduce_op,
    reduced_count,
)
from opconform_reference.ops.reduction.scanning import Scan


def multipliable(fill_ctx: FillContext) -> ValueRange:
    """Return a range in which no partial product overflows or underflows.

    It leaves out zero, which would hide all the other factors.
    """
    root = 1 / reduced_count(fill_ctx)
    high = (0.99 * fill_ctx.dtype.limits[1]) ** root
    if not fill_ctx.dtype.is_float:
        return ValueRange(-math.floor(high), math.floor(high), nonzero=True)
    least = (4 * fill_ctx.dtype.min_normal) ** root
    return ValueRange(
        -high, high, least, nonzero=True, usual=(max(least, 0.5), min(1 / least, 1.7))
    )


@reduce_op("ReduceProd", value_range=multipliable)
def reduce_prod(x: Array, axes: Ints, keepdims: bool, ctx: Context) -> Result:
    """The bound is E = (exp((n + 1) u) - 1) |y|, which is about (n + 1) u |y|.

    In any order, each rounding changes the product by a factor of at most 1 + u, and (1 + u)^k is
    below exp(k u). Where a partial product can overflow or underflow, the result is left open.
    """

    def fold(combine: np.ufunc, terms: Array) -> Array:
        return np.asarray(combine.reduce(terms, axes, terms.dtype, keepdims=keepdims))

    return _product(x, fold, count_along(x, axes), lambda: _size_of_product(x, axes, keepdims), ctx)


@op("CumProd", {26: REDUCIBLE | BF16}, value_range=multipliable)
def cum_prod(
    x: Array, *, axis: int, exclusive: bool = False, reverse: bool = False, ctx: Context
) -> Result:
    """Each element has the bound of ReduceProd, over the factors that it includes."""
    scan = Scan(wrap_axis(axis, x.ndim), exclusive, reverse)

    def fold(combine: np.ufunc, terms: Array) -> Array:
        return scan.running(combine, terms, combine.identity)

    counts = fold(np.add, np.ones(x.shape))
    return _product(x, fold, counts, lambda: scan.of_rows(_sizes_of_prefixes, x, 1), ctx)


def _product(
    x: Array,
    fold: Callable[[np.ufunc, Array], Array],
    count: Any,
    size: Callable[[], Array],
    ctx: Context,
) -> Result:
    """`fold` combines each result's `count` factors, and `size` gives |y| without overflow."""
    y = fold(np.multiply, x)
    if not is_float(x):
        return wrapping(y, fold(np.multiply, x.astype(np.float64)))
    # In some orders a partial product leaves the range, though the whole does not.
    magnitudes = np.where(np.isfinite(x) & (x != 0), np.abs(x), 1.0)
    greatest = fold(np.multiply, np.maximum(magnitudes, 1.0))
    least = fold(np.multiply, np.minimum(magnitudes, 1.0))
    has_zero = fold(np.logical_or, x == 0)
    has_infinity = fold(np.logical_or, np.isinf(x))
    overflows = (greatest > ctx.largest) & ((least < 1) | has_zero)
    underflows = (least < ctx.floor / 2) & ((greatest > 1) | has_infinity)
    relative_error = np.expm1(count * ctx.u_sum + ctx.u)
    if not (at_risk := overflows | underflows).any():
        return Bounded(y, np.where(y == 0, 0.0, relative_error * np.abs(y)))
    # The order that gave `y` may have left the range of float64 too.
    sign = fold(np.multiply, np.where(np.signbit(x), -1.0, 1.0))
    if ctx.dtype == "float64":
        y = np.where(at_risk, sign * size(), y)
    advisory = may_be(overflows, sign * np.inf).only(~has_zero)
    advisory |= may_be((overflows | has_infinity) & (underflows | has_zero), np.nan)
    # What a partial product loses to underflow is then multiplied by the large factors.
    largest_result = np.where(
        has_infinity, 0.0, np.abs(y) * (1 + relative_error) + ctx.floor * greatest
    )
    advisory |= may_lie_between(underflows & ~has_zero & ~has_infinity, 0.0, sign * largest_result)
    has_nan = fold(np.logical_or, np.isnan(x))
    return Bounded(
        y, np.where(y == 0, 0.0, relative_error * np.abs(y)), advisory=advisory.only(~has_nan)
    )


def _size_of_product(x: Array, axes: Ints, keepdims: bool) -> Array:
    """Return |prod(x)|, keeping the exponents apart so that no step overflows or underflows."""
    shape = x.sum(axes, keepdims=keepdims).shape
    rows = np.moveaxis(np.abs(x), axes, range(len(axes))).reshape(count_along(x, axes), -1)
    exponent = np.zeros(rows.shape[1], np.int64)
    while len(rows) > 1:
        fractions, exponents = np.frexp(rows)
        exponent += exponents.sum(0)
        rows = np.multiply.reduceat(fractions, range(0, len(rows), 2))
    return np.asarray(np.ldexp(rows[0], exponent).reshape(shape))


def _sizes_of_prefixes(rows: Array) -> Array:
    """Return |cumprod(rows)| in the same way, by doubling the span of each partial product."""
    fractions, exponents = np.frexp(np.abs(rows))
    span = 1
    while span < rows.shape[-1]:
        fractions[..., span:], carries = np.frexp(fractions[..., span:] * fractions[..., :-span])
        exponents[..., span:] += exponents[..., :-span] + carries
        span *= 2
    return np.asarray(np.ldexp(fractions, exponents))
