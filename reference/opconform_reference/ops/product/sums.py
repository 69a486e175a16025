"""Sums of products, as every op of this family forms them: their bound, and factors that fit."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from opconform_reference.core.bounds import quantum, sum_of
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.operand import ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.summation import in_random_order, may_cancel


def sum_of_products(
    product: Callable[..., Array],
    factors: Sequence[Array],
    terms: int,
    ctx: Context,
    addend: Array | None = None,
) -> Bounded:
    """`product(*factors) + addend`, where `product` sums `terms` products of float elements."""
    y = np.asarray(product(*factors))
    magnitude = np.asarray(product(*map(np.abs, factors)))
    at_most = None
    if may_cancel(terms, ctx):
        squares = np.asarray(product(*map(np.square, factors)))
        at_most = in_random_order(
            y, magnitude, squares, terms, ctx, 0 if addend is None else addend
        )
        # Each factor past the second rounds every term once more.
        at_most = at_most + max(len(factors) - 2, 0) * ctx.u_sum * magnitude
    if addend is not None:
        y, magnitude, terms = y + addend, magnitude + np.abs(addend), terms + 1

    def divisor(searched: slice) -> float:
        common = math.prod(float(quantum(each.flat[searched])) for each in factors)
        return common if addend is None else min(common, float(quantum(addend)))

    # A few elements cap the divisor, which spares large random operands the full search.
    may_be_exact = magnitude.size and not magnitude.min() * ctx.u_sum > divisor(slice(64))
    roundings = terms + max(len(factors) - 2, 0)
    common = divisor(slice(None)) if may_be_exact else 0.0
    return sum_of(y, magnitude, roundings, ctx, common, at_most)


def fitting(dtype: DType, terms: float, factors: int = 2) -> ValueRange:
    """The values of which `terms` products, each of so many factors, add up within the dtype."""
    high = (dtype.limits[1] / (terms + 1)) ** (1 / factors)
    if dtype.is_float:
        return ValueRange(-high, high, least=min(dtype.min_normal ** (1 / factors), high))
    return ValueRange(-max(int(high), 1), max(int(high), 1))
