"""The values that Resize takes at its samples, and those that kernels may take instead."""

import itertools
import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from opconform_reference.core import bounds
from opconform_reference.core.context import Context
from opconform_reference.core.conversion import conversions, saturated
from opconform_reference.core.dtypes import Array, DType
from opconform_reference.core.openness import (
    SETTLED,
    Openness,
    as_openness,
    may_be,
    may_be_anything,
    may_lie_between,
)
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.ops.window.filters import Filter, filter_at
from opconform_reference.ops.window.sampling import (
    NearestMode,
    Samples,
    Stretch,
    Transformation,
    samples,
)


class Method(NamedTuple):
    """The attrs of Resize that do not decide the shape of its output."""

    transformation: Transformation
    mode: str
    nearest_mode: NearestMode
    cubic_coeff_a: float
    antialias: bool
    exclude_outside: bool
    extrapolation_value: float
    shrinking_mode: NearestMode | None = None  # replaces `nearest_mode` on the axes that shrink


def resampled(
    x: Array, stretches: dict[int, Stretch], method: Method, ctx: Context
) -> Bounded | Expected:
    """Return x, resampled along the axes that are the keys of `stretches`."""
    taken = {axis: samples(each, method.transformation, ctx) for axis, each in stretches.items()}
    y: Bounded | Expected
    if method.mode == "nearest" or not taken:
        shrinking = method.shrinking_mode or method.nearest_mode
        modes = {n: shrinking if stretches[n].scale < 1 else method.nearest_mode for n in taken}
        y = _nearest(x, taken, modes)
    else:
        cubic_a = method.cubic_coeff_a if method.mode == "cubic" else None
        filters = {}
        for axis, each in taken.items():
            width = max(float(1 / stretches[axis].scale), 1.0) if method.antialias else 1.0
            filters[axis] = filter_at(each, cubic_a, width, method.exclude_outside, ctx)
        y = _interpolated(x, filters, ctx)
    if method.transformation == "tf_crop_and_resize":
        return _extrapolated(y, taken, _fillers(method.extrapolation_value, x, ctx), ctx)
    return y


def as_alternative(y: Bounded | Expected, where: Any, ctx: Context) -> Openness:
    """In the mask `where`, allow this result too, within its error, and its own alternatives."""
    own = as_openness(y.advisory).only(where)
    if isinstance(y, Expected):
        return own | may_be(where, y.value)
    if ctx.dtype == "bool":
        return own | may_be(where, False, True)  # either rounding of a value between the two
    if ctx.dtype.is_float:
        return own | may_be(where, y.value, error=y.error + ctx.floor)
    ends = (saturated(np.rint(y.value + side * y.error), ctx.dtype) for side in (-1, 1))
    return own | may_lie_between(where, *ends)


def _nearest(x: Array, taken: dict[int, Samples], modes: dict[int, NearestMode]) -> Expected:
    """Where rounding can move a sample to the next element, a kernel may take either."""
    choices, borderline = [], np.zeros((1,) * x.ndim, bool)
    for axis, each in taken.items():
        ours, other = each.nearest(modes[axis])
        choices.append([ours, other] if (ours != other).any() else [ours])
        borderline = borderline | _along(ours != other, axis, x.ndim)
    results = []
    for sources in itertools.product(*choices):
        y = x
        for axis, each_source in zip(taken, sources, strict=True):
            y = np.take(y, each_source, axis)
        results.append(y)
    return Expected(results[0], advisory=may_be(borderline, *results[1:]))


def _extrapolated(
    y: Bounded | Expected, taken: dict[int, Samples], fillers: list[Array], ctx: Context
) -> Bounded | Expected:
    """Fill in the samples outside the input. Those on its very edge may fall on either side."""
    outside = surely_outside = perhaps_outside = np.zeros(y.value.shape, bool)
    for axis, each in taken.items():
        beyond, borderline = (_along(mask, axis, outside.ndim) for mask in each.outside())
        outside = outside | beyond
        surely_outside = surely_outside | (beyond & ~borderline)
        perhaps_outside = perhaps_outside | beyond | borderline
    openness = (
        as_openness(y.advisory).only(~outside)
        | as_alternative(y, outside & ~surely_outside, ctx)
        | may_be(perhaps_outside & ~outside, fillers[0])
        | may_be(perhaps_outside, *fillers[1:])
    )
    y = replace(y, value=np.where(outside, fillers[0], y.value), advisory=openness)
    return y if isinstance(y, Expected) else replace(y, error=np.where(outside, 0.0, y.error))


def _fillers(value: float, x: Array, ctx: Context) -> list[Array]:
    """Return `extrapolation_value` in the dtype, converted in the reference's way, then others."""
    if bounds.is_float(x):
        return [np.array(value)]
    low, high = ctx.dtype.limits
    ours = np.array(min(max(int(value), low), high) if math.isfinite(value) else 0, x.dtype)
    if ctx.dtype == "bool":
        others = [np.array(value != 0)]
    else:
        others = [*conversions(np.array(value), ctx.dtype), saturated(np.rint(value), ctx.dtype)]
    return [ours, *(other for other in others if other != ours)]


def _interpolated(x: Array, filters: dict[int, Filter], ctx: Context) -> Bounded:
    """Return x filtered along each axis, with its bound.

        E = sum(weight_error |x|) for each axis + (n + 1 + axes) u sum(|w x|)

    The second part is the bound of a sum over all n taps, since a kernel may add up the whole
    neighbourhood at once. Each axis's weight rounds the terms once more.
    """
    y = x.astype(np.float64)
    magnitude, error, terms = np.abs(bounds.finite(y)), np.zeros(x.shape), 1
    for axis, each in filters.items():
        weight_magnitudes = np.abs(each.weights)
        y = each.apply(y, axis, each.weights)
        error = each.apply(error, axis, weight_magnitudes) + each.apply(
            magnitude + error, axis, each.errors
        )
        magnitude = each.apply(magnitude, axis, weight_magnitudes)
        terms *= np.count_nonzero(each.errors, 1).max()
    total = bounds.sum_of(y, magnitude, terms, ctx)
    error += total.error + len(filters) * ctx.u * magnitude
    # If every tap is excluded, the weights are divided by a sum that is zero or rounding error.
    openness = may_be_anything(~np.isfinite(error))
    error = bounds.finite(error)
    if bounds.is_float(x):
        openness |= total.advisory | _spread(x, filters, error + ctx.floor)
        return Bounded(y, error, ctx.dtype, advisory=openness)
    # ONNX does not say how an integer result is rounded.
    y, error = bounds.finite(y), error + 0.5
    return Bounded(y, error, ctx.dtype, advisory=openness | _overshoot(y, error, ctx.dtype))


def _spread(x: Array, filters: dict[int, Filter], error: Array) -> Openness:
    """Return the values that NaN and infinities can cause through weights that are about zero."""
    if np.isfinite(x).all():
        return SETTLED
    numbers, nans, above, below = bounds.finite(x), np.isnan(x), x == np.inf, x == -np.inf
    unbounded = ~np.isfinite(x)
    for axis, each in filters.items():
        certain = np.abs(each.weights) > each.errors
        positive, negative = each.weights + each.errors > 0, each.weights - each.errors < 0
        numbers = each.apply(numbers, axis, each.weights)
        nans, unbounded = (each.apply(mask, axis, certain) > 0 for mask in (nans, unbounded))
        above, below = (
            each.apply(same, axis, positive) + each.apply(opposite, axis, negative) > 0
            for same, opposite in ((above, below), (below, above))
        )
    # A kernel that multiplies by a matrix of weights makes NaN all along each resized axis. One
    # that filters the other axes too, with weights of 0 and 1, reaches two elements along them.
    reached = ~np.isfinite(x).all(tuple(filters), keepdims=True)
    for axis in set(range(x.ndim)) - filters.keys():
        places = np.arange(x.shape[axis])
        reached = np.any([reached.take(places + by, axis, mode="clip") for by in range(-2, 3)], 0)
    return (
        may_be(reached & ~nans, np.nan)
        | may_be(above & ~nans, np.inf)
        | may_be(below & ~nans, -np.inf)
        | may_be(reached & ~unbounded, numbers, error=error)
    )


def _overshoot(y: Array, error: Array, dtype: DType) -> Openness:
    """Allow other conversions of an integer result beyond the dtype. The reference saturates."""
    low, high = dtype.limits
    beyond = (y < low - 0.5) | (y > high + 0.5)
    if dtype == "bool" or not beyond.any():
        return SETTLED
    unwrapped = y - np.sign(y) * (high - low + 1.0)
    ends = (saturated(np.rint(unwrapped + side * error), dtype) for side in (-1, 1))
    return may_lie_between(beyond, *ends) | may_be(beyond, *conversions(y, dtype))


def _along(mask: Array, axis: int, rank: int) -> Array:
    return mask.reshape(-1, *[1] * (rank - axis - 1))
