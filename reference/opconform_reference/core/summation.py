"""What the partial sums of a sum can do, whatever order a kernel adds its terms in."""

from typing import Any

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import SETTLED, Openness, may_be

# On average, the partial sums of shuffled terms stay within this many times Q of their means, where
# Q is the root of the sum of the squared terms. They do not with a chance of 2 exp(-7^2), or 1e-21.
STRAY = 7.0
# The sharper bound is about n u 14 Q, and S is at most Q sqrt(n). So it needs over 14^2 terms to
# beat the worst case, n u S.
FEW_TERMS = (2 * STRAY) ** 2


def may_cancel(terms: Any, ctx: Context) -> bool:
    """Return whether `in_random_order` applies, and can be sharper than the worst case."""
    return ctx.independent and bool(np.max(terms, initial=0) > FEW_TERMS)


def in_random_order(
    total: Array, magnitude: Array, squares: Array, terms: Any, ctx: Context, start: Any = 0.0
) -> Array:
    """Return the bound on a sum's additions, if every order of its terms is equally likely.

        (exp(2 (n + 1) u) - 1) (|total| / 2 + 7 Q + |start|)

    The second factor bounds the average partial sum: it holds half the total, strays from that by
    at most `STRAY` times Q, and includes `start`, a further term such as a bias. The first lets
    every addition lose a whole ULP, or 2 u, in the same direction, as on hardware that truncates.
    `magnitude` and `squares` are the sums of the terms' magnitudes and squares, so Q is the root of
    `squares`. docs/bounds.md has the derivation.
    """
    # Q is at least S / sqrt(n). The second argument matters only if the squares have underflowed.
    spread = np.maximum(np.sqrt(squares), magnitude / np.sqrt(terms))
    mean_partial_sum = np.abs(total) / 2 + STRAY * spread + np.abs(start)
    return np.asarray(np.expm1(2 * (terms + 1) * ctx.u_sum) * mean_partial_sum)


def partial_overflow(y: Array, magnitude: Array, largest: float, error: Any = 0.0) -> Openness:
    """Return what a finite sum `y` may also be, because a partial sum overflows in some order.

    `magnitude` is the sum of the terms' magnitudes. An infinity needs the terms of its sign to add
    up to more than `largest`, to within `error`. Compensated summation turns either into NaN.
    """
    at_risk = (magnitude > largest) & np.isfinite(y)
    if not np.any(at_risk):
        return SETTLED
    upwards = at_risk & (magnitude / 2 + y / 2 + error > largest)
    downwards = at_risk & (magnitude / 2 - y / 2 + error > largest)
    either = upwards | downwards
    return may_be(upwards, np.inf) | may_be(downwards, -np.inf) | may_be(either, np.nan)
