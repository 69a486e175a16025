"""Building blocks for the bounds of functions that kernels approximate."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import WORKING_FORMATS, Context
from opconform_reference.core.dtypes import Array
from opconform_reference.core.flushing import if_flushed, with_flushing
from opconform_reference.core.openness import as_openness, may_be
from opconform_reference.core.outputs import Bounded, Expected


def flushable(function: Callable[[Array], Array], x: Array, ctx: Context) -> Expected:
    """An exact function, of an input whose subnormal numbers a device may read as zero."""
    return Expected(function(x), advisory=if_flushed(function, x, ctx=ctx))


def flushing_its_input(reference: Callable[..., Bounded]) -> Callable[..., Bounded]:
    """Also allow what the reference gives where a device reads a subnormal x as zero."""

    @functools.wraps(reference)
    def opened(x: Array, *, ctx: Context, **attrs: Any) -> Bounded:
        return with_flushing(functools.partial(reference, ctx=ctx, **attrs), x, ctx=ctx)

    return opened


def absolute_below_one(y: Array, steps: float, ctx: Context) -> Bounded:
    """An error of `steps` roundings of the result or of 1, whichever is greater.

    It suits functions that are computed by way of 1 + x or pi/2 - x, which lose a small x.
    """
    return Bounded(y, ctx.u * steps * np.maximum(np.abs(y), 1))


def rounding_its_input(reference: Callable[..., Bounded]) -> Callable[..., Bounded]:
    """Widen a bound by what a kernel that declares a lower precision loses in reading x."""

    @functools.wraps(reference)
    def widened(x: Array, *, ctx: Context, **attrs: Any) -> Bounded:
        function = functools.partial(reference, ctx=ctx, **attrs)
        true = function(x)
        if not ctx.lowered:
            return true
        error, openness = true.error, as_openness(true.advisory)
        for reading in _readings(x, ctx):
            moved = function(reading)
            error = np.fmax(error, finite(np.abs(moved.value - true.value) + moved.error))
            # No error spans the step to a pole, or across the edge of the domain.
            jumps = ~np.isfinite(moved.value - true.value) & np.isfinite(x) & (reading != x)
            overflows = np.isfinite(moved.value) & (np.abs(moved.value) > ctx.largest)
            openness |= may_give(jumps, moved, ctx)
            openness |= may_be(overflows, moved.value * np.inf, np.sign(moved.value) * ctx.largest)
        if (too_large := np.isfinite(x) & (np.abs(x) > ctx.largest)).any():
            for end in (np.inf, ctx.largest):
                openness |= may_give(too_large, function(np.copysign(end, x)), ctx)
        return replace(true, error=error, advisory=openness)

    return widened


def _readings(x: Array, ctx: Context) -> list[Array]:
    """Return what x may become in the kernel's precision, if that had no greatest number."""
    gap = np.ldexp(ctx.u, np.frexp(x)[1])
    ways: tuple[np.ufunc, ...] = (np.rint,)
    if ctx.u == WORKING_FORMATS["tf32"].unit:
        # TF32 has one digit more than its unit says, and is either rounded or truncated.
        gap, ways = gap / 2, (np.rint, np.trunc)
    gap = np.maximum(gap, ctx.floor)
    return [way(x / gap) * gap for way in ways]
