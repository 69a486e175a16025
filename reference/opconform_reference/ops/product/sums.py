"""The bound of a sum of products, which this family shares, and the factors that fit a dtype."""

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
    """Return `product(*factors) + addend` with the bound of a sum, E = (n + 1) u S.

    `product` adds up `terms` products of float elements for each result, so applying it to the
    factors' magnitudes gives S. The addend is one more term. Each factor past the second rounds
    every term once more, which also adds 1 to n.
    """
    y = np.asarray(product(*factors))
    has_no_signs = all(each.min(initial=0) >= 0 for each in factors)
    magnitude = np.abs(y) if has_no_signs else np.asarray(product(*map(np.abs, factors)))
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

    # The divisor of 64 elements is at least that of all. If it already rules out an exact sum, as
    # it does for random operands, the full search is skipped.
    may_be_exact = magnitude.size and not magnitude.min() * ctx.u_sum > divisor(slice(64))
    roundings = terms + max(len(factors) - 2, 0)
    common = divisor(slice(None)) if may_be_exact else 0.0
    return sum_of(y, magnitude, roundings, ctx, common, at_most)


def fitting(dtype: DType, terms: float, factors: int = 2) -> ValueRange:
    """Return the range in which a sum of `terms` products of `factors` values fits the dtype."""
    high = (dtype.limits[1] / (terms + 1)) ** (1 / factors)
    if dtype.is_float:
        return ValueRange(-high, high, least=min(dtype.min_normal ** (1 / factors), high))
    return ValueRange(-max(int(high), 1), max(int(high), 1))
