"""Carries open values through later steps of a formula, and opens the results of other formulas."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.openness import (
    SETTLED,
    Alternative,
    Openness,
    as_openness,
    may_be,
    may_lie_between,
)
from opconform_reference.core.outputs import Bounded, Expected


def through(advisory: Any, step: Callable[[Array], Array], error: Any = 0.0) -> Openness:
    """Apply a monotonic function, `step`, to each open value, and return the results as open.

    `error` is how far the step itself may err.
    """
    openness = as_openness(advisory)
    if not openness.alternatives:
        return openness
    margin = np.where(np.isfinite(error), error, 0.0)
    results = []
    for where, *ends in openness.alternatives:
        one, other = (step(np.asarray(end, np.float64)) for end in ends)
        results.append(
            Alternative(where, np.minimum(one, other) - margin, np.maximum(one, other) + margin)
        )
    return Openness(tuple(results), openness.unsettled)


def may_give(where: Any, result: Any, ctx: Context) -> Openness:
    """In the mask `where`, a kernel may also give any value that `result` allows or leaves open.

    `result` is what a reference returns for one output: an array, an `Expected` or a `Bounded`.
    """
    if not np.any(where):
        return SETTLED
    if not isinstance(result, Bounded | Expected):
        return may_be(where, result)
    error = result.error
    if isinstance(result, Bounded):
        error = result.error + ctx.floor if np.asarray(result.value).dtype.kind == "f" else None
    openness = may_be(where, result.value, error=error)
    if isinstance(result, Expected) and result.between:
        openness |= may_lie_between(where, *result.between)
    return openness | result.advisory.only(where) if result.advisory else openness


def or_else(output: Bounded, other: Bounded, where: Any = True) -> Bounded:
    """Return `output`, with every value that `other` allows left open in the mask `where`."""
    allowed = may_be(where, other.value, error=other.error) | as_openness(other.advisory).only(
        where
    )
    return replace(output, advisory=allowed | output.advisory)


def may_not_be_finite(where: Any) -> Openness:
    """In the mask `where`, a kernel may also give either infinity or NaN, as after an overflow."""
    return may_be(where, np.inf, -np.inf, np.nan)
