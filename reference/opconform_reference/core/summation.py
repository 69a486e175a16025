"""What the partial sums of a sum can do, whatever order a kernel adds its terms in."""

from typing import Any

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import SETTLED, Openness, may_be

# A sum strays this many times the root of its squared terms with a chance of 2 exp(-49), or 1e-21.
STRAY = 7.0
# With no more terms than this, such a stray is beyond the worst case.
FEW_TERMS = (2 * STRAY) ** 2


def may_cancel(terms: Any, ctx: Context) -> bool:
    """Return whether `in_random_order` applies, and can be sharper than the worst case."""
    return ctx.independent and bool(np.max(terms, initial=0) > FEW_TERMS)


def in_random_order(
    total: Array, magnitude: Array, squares: Array, terms: Any, ctx: Context, start: Any = 0.0
) -> Array:
    """Return how far the additions of a sum may err, if every order of its terms is as likely.

    The partial sums then stay near their share of the `total`. Each is still taken to lose a whole
    ULP, all in one direction, as on hardware that truncates. `magnitude` and `squares` add up the
    terms' magnitudes and squares, and `start` is a further term, such as a bias. docs/bounds.md
    has the derivation.
    """
    # The second is never the greater, unless the squares have underflowed.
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
