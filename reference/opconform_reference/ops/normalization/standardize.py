"""The two stages that the normalization layers share: standardize, then scale and shift."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite, through
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, Shape
from opconform_reference.core.openness import SETTLED, as_openness, may_be, may_lie_between
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require

ANY_FLOAT = FLOATS | BF16
MODERATE = ValueRange(-16, 16, least=2**-6)  # scales and biases, which must not overflow the result
EXTREME = 2.0**50  # a margin: a scale beyond this, or below its reciprocal, may leave the range


def squarable(count: Callable[[FillContext], int]) -> Callable[[FillContext], ValueRange]:
    """Return a rule for the range in which `count` squared differences add up without overflow."""

    def value_range(fill_ctx: FillContext) -> ValueRange:
        types = [fill_ctx.dtype.working]
        types += [name for name in [fill_ctx.attrs.get("stash_type")] if name and name.is_float]
        high = math.sqrt(min(name.max for name in types) / (count(fill_ctx) + 1)) / 2
        return ValueRange(-high, high)

    return value_range


def per_channel(shapes: Sequence[Shape | None], attrs: Mapping[str, Any]) -> Shape:
    return (shapes[0] or ())[1:2] or (1,)


def along_channels(values: Array, name: str, x: Array) -> Array:
    """Return one value for each channel of x, reshaped so that it broadcasts against x."""
    channels = x.shape[1]
    require(values.shape == (channels,), f"{name} has shape {list(values.shape)}, not [{channels}]")
    return values.reshape(channels, *[1] * (x.ndim - 2))


def stashed(stash_type: str, ctx: Context) -> Context:
    """Return the context for statistics that are computed in the op's `stash_type`."""
    require(stash_type in ANY_FLOAT, f"`stash_type` cannot be {stash_type}")
    return ctx.working_in(stash_type)


class Standardized(NamedTuple):
    z: Bounded
    mean: Bounded
    variance: Bounded
    inverse_deviation: Bounded


def standardize(
    x: Array, axes: Ints, epsilon: float, ctx: Context, centered: bool = True
) -> Standardized:
    """Return z = (x - mean) r, where r = 1 / sqrt(variance + epsilon), and those statistics.

    If `centered` is false, the mean is taken as 0. The bounds are:

        mean_error = (n + 4) u mean(|x|)
        root_error = (n / 2 + 8) u
        r_error = r mean_error + root_error
        E of z = r mean_error + |z| r_error

    The first is the bound of a mean. The second is the relative bound of ReduceL2, since the
    variance is a sum of n squares under a root. A mean that is off can change the standard
    deviation by as much, which gives the rest of r's relative error. The variance gets twice
    `root_error`, and what a shift of the mean adds to the squares.
    """
    count = math.prod(x.shape[axis] for axis in axes)

    def average(terms: Array) -> Array:
        return np.asarray(terms.sum(axes, keepdims=True) / count)

    mean_magnitude = average(np.abs(x))
    mean = average(x) if centered else np.zeros(mean_magnitude.shape)
    deviations = x - mean
    variance = average(deviations * deviations)
    r = 1 / np.sqrt(variance + epsilon)
    z = deviations * r

    mean_error = 2 * ctx.floor + (
        (count * ctx.u_sum + 4 * ctx.u) * mean_magnitude if centered else 0.0
    )
    root_error = count / 2 * ctx.u_sum + 8 * ctx.u
    # Statistics of finite values may leave the working range.
    ordinary = np.isfinite(x).all(axes, keepdims=True)
    overflows = ordinary & (
        np.maximum(count * variance, mean_magnitude * mean_magnitude) > ctx.largest
    )
    underflows = ordinary & (np.abs(variance + epsilon) < 4 * ctx.floor)
    r_error = r * mean_error + root_error + np.where(underflows, 0.0, r * r * ctx.floor)
    variance_error = 2 * root_error * variance + mean_error * (2 * np.sqrt(variance) + mean_error)

    z_open = may_be(overflows, 0.0, np.nan)
    r_open = may_be(overflows, 0.0, np.nan)
    variance_open = may_be(overflows, np.inf, np.nan)
    # A running mean turns an infinity into NaN.
    mean_open = may_not_be_finite(overflows & (count * mean_magnitude > ctx.largest))
    mean_open |= may_be(np.isinf(mean), np.nan)
    if underflows.any():
        # Underflow leaves none of the variance, or at least a quarter of it, so z at most doubles.
        # If all values are equal, the computed variance is the square of the mean's error.
        largest_z = 2 * np.abs(finite(z)) + 2
        z_open |= may_lie_between(underflows, -largest_z, largest_z) | may_not_be_finite(underflows)
        least_r = 1 / (math.sqrt(8 * ctx.floor) + mean_error)
        r_open |= may_lie_between(underflows, least_r, 2 * r) | may_be(underflows, np.inf, np.nan)
        variance_open |= may_lie_between(underflows, 0.0, variance + 4 * ctx.floor)
    if not count:
        # Statistics of nothing are 0 / 0, or the zeros from which the sums start.
        mean_open = variance_open = may_be(True, 0.0)
        r_of_zero = 1 / np.sqrt(np.float64(epsilon))
        r_open = may_be(True, 0.0) | may_be(True, r_of_zero, error=root_error * r_of_zero)
    return Standardized(
        Bounded(z, finite(r * mean_error + np.abs(z) * r_error) + ctx.floor, advisory=z_open),
        Bounded(mean, mean_error, advisory=mean_open),
        Bounded(variance, finite(variance_error), advisory=variance_open),
        Bounded(r, r * r_error, advisory=r_open),
    )


def reshaped(output: Bounded, shape: Shape) -> Bounded:
    old = output.value.shape
    advisory = as_openness(output.advisory).moved(old, lambda each: each.reshape(shape))
    error = np.broadcast_to(output.error, old).reshape(shape)
    return Bounded(output.value.reshape(shape), error, advisory=advisory)


def scale_and_shift(
    z: Bounded, scale: Array, bias: Any, ctx: Context, stored: Context | None = None
) -> Bounded:
    """Return z scale + bias, with the bound E = |scale| z.error + 2 u |bias|.

    The 2 is a margin for adding the bias. If the op rounds z and the product to some type, `stored`
    is that type's context, and the two roundings add 2 stored.u |z scale|.
    """
    scaled = z.value * scale
    error = np.abs(scale) * z.error + 2 * ctx.u * np.abs(bias)
    if stored:
        error = error + 2 * stored.u * np.abs(scaled) + stored.floor * (1 + np.abs(scale))
    y, advisory = scaled + bias, SETTLED
    if z.advisory:
        rounding = 2 * (stored or ctx).u * np.abs(bias) + ctx.floor
        advisory = through(z.advisory, lambda other: other * scale + bias, rounding)
    # Kernels multiply the scale into the statistics first, where an extreme one leaves the range.
    advisory |= may_not_be_finite(np.abs(scale) > EXTREME)
    if (tiny := (np.abs(scale) < 1 / EXTREME) & (scale != 0)).any():
        advisory |= may_be(tiny, y, error=np.abs(scaled) + error + ctx.floor)
    return Bounded(y, error, advisory=advisory)
