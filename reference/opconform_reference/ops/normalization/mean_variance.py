"""MeanVarianceNormalization."""

import math
from collections.abc import Callable

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import FLOATS, Array, Shape
from opconform_reference.core.openness import may_be, may_be_anything
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import wrap_axes
from opconform_reference.ops.normalization import op
from opconform_reference.ops.normalization.standardize import ANY_FLOAT, squarable

NAME = "MeanVarianceNormalization"
EPSILON = float(np.float32(1e-9))


def _named(axes: Ints, shape: Shape) -> Ints:
    return wrap_axes(axes or range(len(shape)), len(shape))


_SQUARABLE = squarable(lambda each: math.prod(each.shape))


@op(NAME, {29: ANY_FLOAT}, value_range=_SQUARABLE)
def by_deviations(
    x: Array, *, axes: Ints = (0, 2, 3), epsilon: float = 1e-9, ctx: Context
) -> Bounded:
    return _normalized(x, _named(axes, x.shape), epsilon, ctx, _error_of_deviations)


@op(NAME, {9: FLOATS, 13: ANY_FLOAT}, value_range=_SQUARABLE)
def by_squares(x: Array, *, axes: Ints = (0, 2, 3), ctx: Context) -> Bounded:
    """ONNX defines the variance as mean(x^2) - mean(x)^2, with each step in the data's dtype."""
    return _normalized(x, _named(axes, x.shape), EPSILON, ctx, _error_of_squares, is_stored=True)


# From the mean, its error, the variance, and the relative error of a mean: the variance's error.
VarianceError = Callable[[Array, Array, Array, float], Array]


def _error_of_deviations(mean: Array, mean_error: Array, variance: Array, relative: float) -> Array:
    """A mean that is off adds the square of its error to the variance."""
    return np.asarray(relative * variance + (1 + relative) * mean_error**2)


def _error_of_squares(mean: Array, mean_error: Array, variance: Array, relative: float) -> Array:
    """Both terms keep their errors when they cancel."""
    return np.asarray(
        relative * (variance + mean**2) + mean_error * (2 * np.abs(mean) + mean_error)
    )


def _normalized(
    x: Array,
    axes: Ints,
    epsilon: float,
    ctx: Context,
    error_of_variance: VarianceError,
    is_stored: bool = False,
) -> Bounded:
    """Return (x - mean) / (sqrt(variance) + epsilon), bounded by the ends of both its parts.

    The mean has the bound of a mean. The squares get 4 roundings more, and the root and the
    quotient 12 together. With `is_stored`, each step may also be rounded to the data's dtype.
    """
    count = math.prod(x.shape[axis] for axis in axes)
    stored = ctx.working_in(ctx.dtype) if is_stored else ctx

    def average(terms: Array) -> Array:
        return np.asarray(terms.sum(axes, keepdims=True) / count)

    mean, of_a_mean = average(x), count * ctx.u_sum + 4 * ctx.u
    deviations = x - mean
    variance = average(deviations * deviations)
    y = deviations / (np.sqrt(variance) + epsilon)

    mean_error = of_a_mean * average(np.abs(x)) + stored.u * np.abs(mean) + 2 * stored.floor
    variance_error = error_of_variance(mean, mean_error, variance, of_a_mean + 4 * stored.u)
    variance_error += 4 * stored.floor
    least, greatest = (
        np.sqrt(np.maximum(variance + side * variance_error, 0)) + epsilon for side in (-1, 1)
    )
    sizes = np.abs(deviations)
    error = np.maximum(
        (sizes + mean_error) / least - np.abs(y), np.abs(y) - (sizes - mean_error) / greatest
    )
    error += (8 * ctx.u + 4 * stored.u) * (np.abs(y) + error) + stored.floor

    is_ordinary = np.isfinite(x).all(axes, keepdims=True)
    squares = x * x if is_stored else deviations * deviations
    overflows = squares.max(axes, keepdims=True, initial=0) > stored.largest
    overflows |= count * np.maximum(average(squares), average(np.abs(x))) > ctx.largest
    advisory = may_be(is_ordinary & overflows, 0.0, np.nan)
    # The difference of two squares can be negative, and a half type may hold no epsilon.
    advisory |= may_not_be_finite(is_stored & (variance <= variance_error))
    advisory |= may_be_anything(least <= 0)
    return Bounded(y, np.maximum(finite(error), 0), advisory=advisory)
