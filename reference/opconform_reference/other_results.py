"""Leaves open a whole second result, such as that of another formula or of another reading of x."""

from typing import Any

import numpy as np

from opconform_reference.context import Context
from opconform_reference.openness import SETTLED, Openness, may_be, may_lie_between
from opconform_reference.outputs import Bounded, Expected


def may_give(where: Any, result: Any, ctx: Context) -> Openness:
    """In the mask `where`, a kernel may also give whatever is right or plausible for `result`.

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
