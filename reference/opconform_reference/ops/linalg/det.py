"""Det. docs/bounds/linalg.md derives its bound."""

import itertools
import math
from typing import NamedTuple

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.openness import may_be, may_be_anything, may_lie_between
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.linalg import op

_EXPANDED = 4  # up to this size, kernels may use the formula of cofactors


class _Factors(NamedTuple):
    pivots: Array  # the diagonal of U, with the sign of each swap of rows
    limits: Array  # how far each element is from one whose elimination would have been exact


def _entries(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which the result fits, by Hadamard's inequality, but at least [-1, 1]."""
    size = max(fill_ctx.shape[-1], 1)
    high = max(fill_ctx.dtype.max ** (1 / size) / math.sqrt(size) / 2, 1)
    return ValueRange(-high, high, least=1 / high)


@op("Det", {11: FLOATS, 22: FLOATS | BF16}, value_range=_entries)
def det(x: Array, *, ctx: Context) -> Bounded:
    """A kernel gives the determinant of a nearby matrix, and rounds as it multiplies the pivots."""
    require(x.ndim >= 2 and x.shape[-1] == x.shape[-2], "the input must hold square matrices")
    size, batch = x.shape[-1], x.shape[:-2]
    if not x.size:
        return Bounded(np.ones(batch), 0.0)
    matrices = finite(x).reshape(-1, size, size)
    by_rows, by_columns = _factorized(matrices, ctx), _factorized(matrices.swapaxes(1, 2), ctx)
    fractions, exponents = np.frexp(by_rows.pivots)
    # Fractions near 1 on both sides, so that a long product of them stays in range.
    is_small = np.abs(fractions) < math.sqrt(0.5)
    y = np.ldexp(np.ldexp(fractions, is_small).prod(1), (exponents - is_small).sum(1))
    error = _change(matrices, np.maximum(by_rows.limits, by_columns.limits.swapaxes(1, 2)))
    # The pivots are multiplied, or their logarithms added.
    logs = finite(np.log(np.abs(by_rows.pivots)))
    error += (size + (size + 2) * np.abs(logs).sum(1) / 2) * ctx.u * (np.abs(y) + error)
    if size <= _EXPANDED:
        error += 2 * size * ctx.u * _permanent(np.abs(matrices))
    y, error = y.reshape(batch), np.where(np.isnan(error), np.inf, error).reshape(batch)
    rising, falling = (np.exp(f(logs, 0).sum(1)).reshape(batch) for f in (np.maximum, np.minimum))
    has_nan, has_infinity = np.isnan(x).any((-2, -1)), np.isinf(x).any((-2, -1))
    advisory = (
        may_not_be_finite(2 * rising > ctx.largest)
        | may_lie_between(falling < ctx.floor, 0.0, 2 * y)
        | may_be(has_nan, 0.0)  # a kernel may stop at a column without a pivot
        | may_be_anything(has_infinity)
    )
    return Bounded(np.where(has_nan | has_infinity, np.nan, y), error, advisory=advisory)


def _factorized(matrices: Array, ctx: Context) -> _Factors:
    """Return what Gaussian elimination with partial pivoting makes of each matrix.

    An element is rounded at each value that it goes through, which counts twice as a margin for
    other orders of adding. Each product has 3 roundings, with those of its multiplier.
    """
    lu, (count, size, _) = matrices.copy(), matrices.shape
    each, signs = np.arange(count), np.ones((count, size))
    order = np.tile(np.arange(size), (count, 1))
    passed = np.zeros(lu.shape)
    for step in range(size):
        best = step + np.abs(lu[:, step:, step]).argmax(1)
        for rows in (lu, order, passed):
            rows[each, step], rows[each, best] = rows[each, best], rows[each, step]
        signs[best != step, step] = -1
        pivot, below = lu[:, step, step, None], slice(step + 1, None)
        lu[:, below, step] /= np.where(pivot == 0, 1, pivot)
        lu[:, below, below] -= lu[:, below, step, None] * lu[:, step, None, below]
        passed[:, below, below] += np.abs(lu[:, below, below])
    limits = np.empty(lu.shape)
    lower, upper = np.tril(np.abs(lu), -1) + np.eye(size), np.triu(np.abs(lu))
    limits[each[:, None], order] = 2 * ctx.u_sum * passed + 3 * ctx.u * (lower @ upper)
    return _Factors(signs * lu.diagonal(0, 1, 2), limits)


def _change(matrices: Array, limits: Array) -> Array:
    """Return how far the determinant can move if each element moves by up to its limit.

    With singular values s, and limits of norm e, that is at most prod(s + e) - prod(s). Rows and
    columns are first scaled to one size, or else the largest would set the norm for all.
    """
    log_scale = np.zeros(len(matrices))
    for axis in (2, 1):
        largest = np.abs(matrices).max(axis, keepdims=True)
        scale = np.where(largest > 0, largest, 1.0)
        matrices, limits = matrices / scale, limits / scale
        log_scale += np.log(scale).sum((1, 2))
    singular = np.linalg.svd(matrices, compute_uv=False)
    norm = np.linalg.norm(limits, axis=(1, 2))[:, None]
    share = -np.expm1(-np.log1p(norm / singular).sum(1))
    change = np.exp(np.log(singular + norm).sum(1) + log_scale) * share
    return np.where(norm[:, 0] == 0, 0.0, change)


def _permanent(matrices: Array) -> Array:
    """Return the sum of the products that the formula of cofactors adds or subtracts."""
    rows = range(matrices.shape[-1])
    return np.asarray(matrices[:, rows, list(itertools.permutations(rows))].prod(2).sum(1))
