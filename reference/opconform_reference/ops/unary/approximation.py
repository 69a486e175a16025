"""Building blocks for the bounds of functions that kernels approximate."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import WORKING_FORMATS, Context
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.flushing import if_flushed, with_flushing
from opconform_reference.core.openness import as_openness, may_be
from opconform_reference.core.outputs import Bounded, Expected


def fast_tanh(ctx: Context) -> float:
    """Return the relative error that `fast_math` adds to a tanh: that of NVIDIA's `tanh.approx`."""
    return 2.0**-11 if _is_fast(ctx) else 0.0


def fast_sine(x: Array, ctx: Context) -> Any:
    """Return the absolute error that `fast_math` adds to a sine or a cosine.

    NVIDIA documents 2^-21.19 for `__cosf` up to pi, and less for `__sinf`. Beyond that the error
    grows with x, because they reduce it in float32. 4 roundings of x are a margin for that.
    """
    if not _is_fast(ctx):
        return 0.0
    return np.minimum(2.0**-21.19 + 4 * DType.FLOAT32.unit * np.abs(finite(x)), 2.0)


def fast_ulps(ulps: Any, ctx: Context) -> Any:
    """Return the roundings that `fast_math` allows an instruction that errs by so many ULPs."""
    return 2 * ulps * DType.FLOAT32.unit / ctx.u if _is_fast(ctx) else 0.0


def _is_fast(ctx: Context) -> bool:
    """The approximate instructions have no float64 form."""
    return ctx.precision.fast_math and (ctx.dtype != DType.FLOAT64 or ctx.lowered)


def flushable(function: Callable[[Array], Array], x: Array, ctx: Context) -> Expected:
    """Return the expected output of an exact function, for which a subnormal x may count as 0."""
    return Expected(function(x), advisory=if_flushed(function, x, ctx=ctx))


def flushing_its_input(reference: Callable[..., Bounded]) -> Callable[..., Bounded]:
    """Decorate a reference, so that its result for 0 is also allowed where x is subnormal."""

    @functools.wraps(reference)
    def opened(x: Array, *, ctx: Context, **attrs: Any) -> Bounded:
        return with_flushing(functools.partial(reference, ctx=ctx, **attrs), x, ctx=ctx)

    return opened


def absolute_below_one(y: Array, steps: float, ctx: Context) -> Bounded:
    """Return y with the bound E = steps u max(1, |y|).

    It suits functions that are computed by way of 1 + x or pi/2 - x. Those round at the size of 1,
    however small the result is.
    """
    return Bounded(y, ctx.u * steps * np.maximum(np.abs(y), 1))


def rounding_its_input(reference: Callable[..., Bounded]) -> Callable[..., Bounded]:
    """Decorate a reference, so that its bound covers the rounding of x to a lower precision.

    The reference runs again on each value that x may be rounded to, and the bound grows to include
    those results. Nothing changes for a kernel that declares no lower precision.
    """

    @functools.wraps(reference)
    def widened(x: Array, *, ctx: Context, **attrs: Any) -> Bounded:
        function = functools.partial(reference, ctx=ctx, **attrs)
        true = function(x)
        if not ctx.lowered:
            return true
        error, openness = true.error, as_openness(true.advisory)
        for rounded_x in _readings(x, ctx):
            of_rounded = function(rounded_x)
            error = np.fmax(error, finite(np.abs(of_rounded.value - true.value) + of_rounded.error))
            # No finite bound covers a rounding onto a pole, or out of the function's domain.
            jumps = ~np.isfinite(of_rounded.value - true.value) & np.isfinite(x) & (rounded_x != x)
            overflows = np.isfinite(of_rounded.value) & (np.abs(of_rounded.value) > ctx.largest)
            openness |= may_give(jumps, of_rounded, ctx)
            openness |= may_be(
                overflows, of_rounded.value * np.inf, np.sign(of_rounded.value) * ctx.largest
            )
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
