"""The pools that add up their windows: AveragePool, LpPool and their global forms."""

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform_reference.core import bounds
from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array
from opconform_reference.core.openness import may_be, unsettled
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.window import op
from opconform_reference.ops.window.geometry import (
    AutoPad,
    Windows,
    empty_plane_ambiguity,
    empty_window_ambiguity,
    padded_size,
    pool_ambiguity,
    spatial_axes,
    windows,
)


def _sums_fit(fill_ctx: FillContext) -> ValueRange:
    """Return the range in which neither a window's sum of powers nor its norm overflows."""
    terms = max(math.prod(fill_ctx.attrs.get("kernel_shape") or fill_ctx.shape[2:]), 1)
    root = 1 / max(fill_ctx.attrs.get("p", 1), 1)
    working = fill_ctx.dtype.working
    high = (working.max / terms) ** root
    if "p" in fill_ctx.attrs:
        high = min(high, fill_ctx.dtype.max / terms**root)
    return ValueRange(-0.99 * high, 0.99 * high, least=(2 * terms * working.min_normal) ** root)


@op(
    "AveragePool",
    {**dict.fromkeys((7, 10, 11, 19), FLOATS), 22: FLOATS | BF16},
    value_range=_sums_fit,
    added={"ceil_mode": 10, "dilations": 19},
    ambiguity=empty_window_ambiguity,
    max_output_size=padded_size,
)
def average_pool(
    x: Array,
    *,
    kernel_shape: Ints,
    strides: Ints | None = None,
    dilations: Ints | None = None,
    pads: Ints | None = None,
    auto_pad: AutoPad = "NOTSET",
    ceil_mode: bool = False,
    count_include_pad: bool = False,
    ctx: Context,
) -> Bounded:
    pool = windows(x.shape[2:], kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)

    def average(pool: Windows) -> Bounded:
        total, magnitude = (pool.reduced(np.add, terms, 0.0) for terms in (x, np.abs(x)))
        counts, taps = pool.counts(count_include_pad), math.prod(kernel_shape)
        y = _mean(total, magnitude, counts, ctx)
        if not count_include_pad or ctx.since >= 22 or (counts == taps).all():
            return y
        # Before opset 22, ONNX does not say that the part of a window past the padding is not
        # counted.
        whole = _mean(total, magnitude, taps, ctx)
        counted = may_be(counts < taps, whole.value, error=whole.error)
        return replace(y, advisory=y.advisory | counted)

    return _in_each_placement(average, pool, says_to_drop=ctx.since >= 22)


@op(
    "GlobalAveragePool",
    {1: FLOATS, 22: FLOATS | BF16},
    value_range=_sums_fit,
    ambiguity=empty_plane_ambiguity,
)
def global_average_pool(x: Array, *, ctx: Context) -> Bounded:
    total, magnitude = (terms.sum(spatial_axes(x), keepdims=True) for terms in (x, np.abs(x)))
    return _mean(total, magnitude, math.prod(x.shape[2:]), ctx)


@op(
    "LpPool",
    {2: FLOATS, 11: FLOATS, 18: FLOATS, 22: FLOATS | BF16},
    value_range=_sums_fit,
    added={"ceil_mode": 18, "dilations": 18},
    ambiguity=pool_ambiguity,
    max_output_size=padded_size,
)
def lp_pool(
    x: Array,
    *,
    kernel_shape: Ints,
    strides: Ints | None = None,
    dilations: Ints | None = None,
    pads: Ints | None = None,
    auto_pad: AutoPad = "NOTSET",
    ceil_mode: bool = False,
    p: int = 2,
    ctx: Context,
) -> Bounded:
    require(p > 0, "`p` must be positive")
    pool = windows(x.shape[2:], kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)

    def norm(placed: Windows) -> Bounded:
        return _norm(
            x, lambda step, terms: placed.reduced(step, terms, 0.0), placed.counts(), p, ctx
        )

    return _in_each_placement(norm, pool, says_to_drop=False)


@op(
    "GlobalLpPool",
    {2: FLOATS, 22: FLOATS | BF16},
    value_range=_sums_fit,
    ambiguity=empty_plane_ambiguity,
)
def global_lp_pool(x: Array, *, p: int = 2, ctx: Context) -> Bounded:
    require(p > 0, "`p` must be positive")

    def fold(step: np.ufunc, terms: Array) -> Array:
        return np.asarray(step.reduce(terms, spatial_axes(x), keepdims=True, initial=0.0))

    return _norm(x, fold, math.prod(x.shape[2:]), p, ctx)


def _in_each_placement(
    compute: Callable[[Windows], Bounded], pool: Windows, *, says_to_drop: bool
) -> Bounded:
    """Return the result for these windows, and leave open that of ONNX's other placements."""
    y = compute(pool)
    openness = y.advisory | unsettled(pool.unsettled(says_to_drop=says_to_drop))
    for other in map(compute, pool.cropped()):
        openness |= may_be(True, other.value, error=other.error) | other.advisory
    return replace(y, advisory=openness)


def _norm(
    x: Array, fold: Callable[[np.ufunc, Array], Array], terms: Any, p: int, ctx: Context
) -> Bounded:
    """Return each window's p-norm, with the bound E = (n / p + 8) u y.

    The sum of n powers has a relative error of n u, and the root divides that by p. The 8 is a
    margin for the powers and the root. For p > 2 they go through a logarithm or a rounded 1 / p,
    which adds 4 |log y| roundings, as in Pow.
    """
    total = fold(np.add, np.abs(x) ** p)
    y = total ** (1 / p)
    steps = 8 if p <= 2 else 8 + 4 * np.abs(bounds.finite(np.log(y)))
    underflow = (total + terms * ctx.floor) ** (1 / p) - y
    error = (terms * ctx.u_sum / p + steps * ctx.u) * y + np.abs(underflow)
    overflows = (total > ctx.largest) & np.isfinite(fold(np.maximum, np.abs(x)))
    return Bounded(y, error, advisory=may_be(overflows, np.inf))


def _mean(total: Array, magnitude: Array, count: Any, ctx: Context) -> Bounded:
    """Return each window's mean, with the bound E = (n + 4) u mean(|x|).

    That is a sum's n + 1 roundings, and 3 for the division.
    """
    # A kernel may scale each term before it adds, so no sum counts as exact.
    summed = bounds.sum_of(total, magnitude, count, ctx)
    error = (summed.error + 3 * ctx.u * magnitude) / count + count * ctx.floor
    # The mean of nothing is 0 / 0, or the sum as it started if the kernel guards the division.
    return Bounded(total / count, error, advisory=summed.advisory | may_be(count == 0, 0.0))
