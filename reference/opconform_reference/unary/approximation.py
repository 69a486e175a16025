"""Building blocks for the bounds of functions that kernels approximate."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform_reference.bounds import finite, subnormal
from opconform_reference.context import Context
from opconform_reference.dtypes import Array
from opconform_reference.outputs import Bounded, Expected


def flushable(y: Array, x: Array, ctx: Context) -> Expected:
    """An exact result, left open where a device may read a subnormal input as zero."""
    return Expected(y, advisory=subnormal(x, ctx))


def absolute_below_one(y: Array, steps: float, ctx: Context, advisory: Any = None) -> Bounded:
    """An error of `steps` roundings of the result or of 1, whichever is greater.

    It suits functions that are computed by way of 1 + x or pi/2 - x, which lose a small x.
    """
    return Bounded(y, ctx.u * steps * np.maximum(np.abs(y), 1), advisory=advisory)


def rounding_its_input(reference: Callable[..., Bounded]) -> Callable[..., Bounded]:
    """Widen a bound by what a kernel that declares a lower precision loses in reading x."""

    @functools.wraps(reference)
    def widened(x: Array, *, ctx: Context, **attrs: Any) -> Bounded:
        true = reference(x, ctx=ctx, **attrs)
        if not ctx.lowered:
            return true
        gap = np.maximum(np.ldexp(ctx.u, np.frexp(x)[1]), ctx.floor)
        moved = reference(np.rint(x / gap) * gap, ctx=ctx, **attrs)
        error = np.fmax(true.error, finite(np.abs(moved.value - true.value) + moved.error))
        largest = np.maximum(np.abs(x), np.abs(moved.value))
        overflows = np.isfinite(x) & np.isfinite(true.value) & ~(largest <= ctx.largest)
        enters_domain = np.isnan(true.value) & ~np.isnan(moved.value)
        advisory = overflows | enters_domain | (False if true.advisory is None else true.advisory)
        return replace(true, error=error, advisory=advisory)

    return widened
