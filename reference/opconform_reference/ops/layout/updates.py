"""How the scatters combine the updates of one element."""

import functools
import operator
from typing import Literal

import numpy as np

from opconform_reference.core import bounds
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import (
    SETTLED,
    Openness,
    as_openness,
    may_be,
    may_lie_between,
)
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.summation import partial_overflow
from opconform_reference.core.validity import require

Reduction = Literal["none", "add", "mul", "max", "min"]
ReductionOrMean = Literal[Reduction, "mean"]

STEPS = {"add": np.add, "mul": np.multiply, "max": np.maximum, "min": np.minimum}
MOST_NAMED = 16  # an element with more updates allows their whole range, and does not list them


def scattered(
    x: Array, places: Array, updates: Array, reduction: ReductionOrMean, ctx: Context
) -> Bounded | Expected:
    """Return x with each update applied at its flat index in `places`.

    ONNX's definition stores an element after each update, so every step rounds to the data's dtype.
    With n > 1 updates, `add` has the bound of `sum_of` in that dtype. For `mul` it is E = (exp(n
    u_dtype) - 1) |y|, as for ReduceProd. At a lower precision, the n + 1 factors are rounded too,
    which makes 2 n + 1 roundings.
    """
    require(updates.shape == places.shape, f"the updates must have shape {list(places.shape)}")
    places, updates = places.ravel(), updates.ravel()
    count = np.bincount(places, minlength=x.size).reshape(x.shape)
    if reduction == "none":
        y = x.copy()
        y.put(places, updates)
        # ONNX does not say which update comes last.
        return Expected(y, advisory=_any_update(count > 1, y, places, updates))
    if reduction == "mean":
        return _averaged(x, places, updates, count + 1, ctx)
    y = _combined(STEPS[reduction], x, places, updates)
    if reduction in ("max", "min"):
        # A kernel may skip a NaN, or with `a > b ? a : b` forget all that came before it.
        has_nan = np.isnan(y) & (count > 0)
        return bounds.selected(y, may_be(has_nan, x) | _any_update(has_nan, y, places, updates))
    if x.dtype == bool:
        return Expected(y)
    if not bounds.is_float(x):
        estimate = _combined(STEPS[reduction], x.astype(float), places, updates.astype(float))
        return bounds.wrapping(y, estimate)

    stored = ctx.working_in(ctx.dtype)
    rounded = count > (0 if ctx.lowered else 1)
    sizes, update_sizes = np.abs(bounds.finite(x)), np.abs(bounds.finite(updates))
    if reduction == "add":
        reach = _combined(np.add, sizes, places, update_sizes)
        divisor = min(bounds.quantum(x), bounds.quantum(updates))
        total = bounds.sum_of(y, reach, count, stored, divisor)
        # A partial sum that overflows may meet the other infinity among the updates.
        meets_infinity = np.isinf(y) & (reach > stored.largest)
        error, overflow = total.error, total.advisory | may_be(meets_infinity, np.nan)
    else:
        # No partial product exceeds `reach`, which also limits how much an underflow can grow.
        reach = _combined(np.multiply, np.maximum(sizes, 1), places, np.maximum(update_sizes, 1))
        steps = 2 * count + 1 if ctx.lowered else count
        error = np.expm1(steps * stored.u) * np.abs(y) + count * stored.floor * reach
        # A partial product that overflows stays infinite, unless it meets a zero or an underflow.
        overflow = may_be((reach > stored.largest) & ~np.isnan(y), np.copysign(np.inf, y), np.nan)
    return Bounded(y, np.where(rounded, error, 0.0), advisory=overflow.only(rounded))


def _averaged(
    x: Array, places: Array, updates: Array, terms: Array, ctx: Context
) -> Bounded | Expected:
    """Return the mean of each element and its updates, which are `terms` numbers together.

    Floats have the bound of a mean, E = (n + 4) u mean(|x|): ONNX converts them to the data's dtype
    only after the division. Integers round down.
    """
    require(x.dtype != bool, "booleans have no mean")
    shares = terms.ravel()[places]
    if not bounds.is_float(x):
        # Quotients and remainders are added apart, so that no sum can overflow.
        wide = np.int64 if x.dtype.kind == "i" else np.uint64
        divisors = terms.astype(wide)
        parts = np.divmod(x, divisors), np.divmod(updates, shares.astype(wide))
        whole, left = (_combined(np.add, own, places, new) for own, new in zip(*parts, strict=True))
        # ONNX does not say in which type the sum is kept.
        total = bounds.wrapping(
            _combined(np.add, x, places, updates),
            _combined(np.add, x.astype(float), places, updates.astype(float)),
        )
        others = (
            may_be(each.where, (end // divisors).astype(x.dtype))
            for each in as_openness(total.advisory).alternatives
            for end in (total.value, each.low)
        )
        y = (whole + left // divisors).astype(x.dtype)
        return Expected(y, advisory=functools.reduce(operator.or_, others, SETTLED))
    y = _combined(np.add, x / terms, places, updates / shares)
    size = _combined(np.add, np.abs(x) / terms, places, np.abs(updates) / shares)
    error = np.where(terms > 1, (terms * ctx.u_sum + 4 * ctx.u) * size + terms * ctx.floor, 0.0)
    overflow = partial_overflow(
        y * terms, size * terms, min(ctx.largest, ctx.dtype.max), error * terms
    )
    overflow |= may_be(np.isinf(y * terms) & np.isfinite(y), y * np.inf, np.nan)
    if ctx.u_dtype > ctx.u:
        # ONNX does not name the type of the sum, and `add` may store it after each update.
        stored_error = (terms + 4) * ctx.u_dtype * size + terms * ctx.dtype.min_subnormal
        overflow |= may_be((terms > 1) & np.isfinite(y), y, error=stored_error)
    return Bounded(y, error, advisory=overflow)


def _combined(step: np.ufunc, start: Array, places: Array, updates: Array) -> Array:
    y = start.flatten()
    step.at(y, places, updates)
    return y.reshape(start.shape)


def _any_update(where: Array, y: Array, places: Array, updates: Array) -> Openness:
    """In the mask `where`, allow any of an element's updates in place of `y`."""
    if not where.any():
        return SETTLED
    openness, left = SETTLED, np.flatnonzero(where.ravel()[places])
    for _ in range(MOST_NAMED):
        taken, first = np.unique(places[left], return_index=True)
        other = y.copy()
        other.put(taken, updates[left[first]])
        openness, left = openness | may_be(where, other), np.delete(left, first)
        if not left.size:
            return openness
    crowded, last = np.zeros(y.shape, bool), y.copy()
    crowded.put(places[left], True)
    last.put(places[left], updates[left])
    ends = (_combined(step, last, places[left], updates[left]) for step in (np.fmin, np.fmax))
    has_nan = _combined(np.logical_or, np.zeros(y.shape, bool), places, np.isnan(updates))
    return openness | may_lie_between(crowded, *ends) | may_be(crowded & has_nan, np.nan)
