"""What a kernel gives if its device reads subnormal inputs as zero."""

import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform_reference.bounds import is_float, subnormal
from opconform_reference.context import Context
from opconform_reference.dtypes import Array
from opconform_reference.openness import SETTLED, Openness, may_be
from opconform_reference.outputs import Bounded, Expected


def flushed(x: Array, ctx: Context) -> Array:
    """Return x with a zero of the same sign in place of each subnormal number."""
    return np.where(subnormal(x, ctx), np.copysign(0.0, x), x) if is_float(x) else x


def if_flushed(function: Callable[..., Any], *operands: Array, ctx: Context) -> Openness:
    """Allow what `function` gives when any of its operands has its subnormals read as zero.

    `function` returns an array, an `Expected` or a `Bounded`, whose error and alternatives are
    allowed too. Only the elements that flushing changes are left open:

        Expected(np.floor(x), advisory=if_flushed(np.floor, x, ctx=ctx))
    """
    readings = [
        (x, flushed(x, ctx)) if is_float(x) and subnormal(x, ctx).any() else (x,) for x in operands
    ]
    _, *others = itertools.product(*readings)
    if not others:
        return SETTLED
    true, openness = _with_error(function(*operands), ctx).value, SETTLED
    for reading in others:
        other = _with_error(function(*reading), ctx)
        changed = (other.value != true) & ~(np.isnan(other.value) & np.isnan(true))
        openness |= may_be(changed, other.value, error=other.error)
        if other.advisory:
            openness |= other.advisory.only(changed)
    return openness


def _with_error(result: Any, ctx: Context) -> Bounded:
    if isinstance(result, Bounded) and is_float(np.asarray(result.value)):
        return Bounded(result.value, result.error + ctx.floor, advisory=result.advisory)
    if isinstance(result, Bounded | Expected):
        return Bounded(result.value, result.error, advisory=result.advisory)
    return Bounded(result, None)
