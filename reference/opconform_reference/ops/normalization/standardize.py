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
EXTREME = 2.0**50


def squarable(count: Callable[[FillContext], int]) -> Callable[[FillContext], ValueRange]:
    """The domain in which `count` squared differences add up without overflow."""

    def value_range(fill_ctx: FillContext) -> ValueRange:
        types = [fill_ctx.dtype.working]
        types += [name for name in [fill_ctx.attrs.get("stash_type")] if name and name.is_float]
        high = math.sqrt(min(name.max for name in types) / (count(fill_ctx) + 1)) / 2
        return ValueRange(-high, high)

    return value_range


def per_channel(shapes: Sequence[Shape | None], attrs: Mapping[str, Any]) -> Shape:
    return (shapes[0] or ())[1:2] or (1,)


def along_channels(values: Array, name: str, x: Array) -> Array:
    """One value for each channel of x, shaped to broadcast."""
    channels = x.shape[1]
    require(values.shape == (channels,), f"{name} has shape {list(values.shape)}, not [{channels}]")
    return values.reshape(channels, *[1] * (x.ndim - 2))


def stashed(stash_type: str, ctx: Context) -> Context:
    require(stash_type in ANY_FLOAT, f"stash_type cannot be {stash_type}")
    return ctx.working_in(stash_type)


class Standardized(NamedTuple):
    z: Bounded
    mean: Bounded
    variance: Bounded
    inverse_deviation: Bounded


def standardize(
    x: Array, axes: Ints, epsilon: float, ctx: Context, centered: bool = True
) -> Standardized:
    """(x - mean) / sqrt(variance + epsilon). If it is not `centered`, the mean is taken as 0."""
    count = math.prod(x.shape[axis] for axis in axes)

    def average(terms: Array) -> Array:
        return np.asarray(terms.sum(axes, keepdims=True) / count)

    size = average(np.abs(x))
    mean = average(x) if centered else np.zeros(size.shape)
    deviations = x - mean
    variance = average(deviations * deviations)
    r = 1 / np.sqrt(variance + epsilon)
    z = deviations * r

    mean_error = 2 * ctx.floor + ((count * ctx.u_sum + 4 * ctx.u) * size if centered else 0.0)
    own_rate = count / 2 * ctx.u_sum + 8 * ctx.u
    # Statistics of finite values may leave the working range.
    ordinary = np.isfinite(x).all(axes, keepdims=True)
    overflows = ordinary & (np.maximum(count * variance, size * size) > ctx.largest)
    underflows = ordinary & (np.abs(variance + epsilon) < 4 * ctx.floor)
    r_rate = r * mean_error + own_rate + np.where(underflows, 0.0, r * r * ctx.floor)
    variance_error = 2 * own_rate * variance + mean_error * (2 * np.sqrt(variance) + mean_error)

    z_open = may_be(overflows, 0.0, np.nan)
    r_open = may_be(overflows, 0.0, np.nan)
    variance_open = may_be(overflows, np.inf, np.nan)
    # A running mean turns an infinity into NaN.
    mean_open = may_not_be_finite(overflows & (count * size > ctx.largest))
    mean_open |= may_be(np.isinf(mean), np.nan)
    if underflows.any():
        # What is left of the variance is zero, or at least a quarter of it. Of equal values, it
        # is the square of the mean's error.
        reach = 2 * np.abs(finite(z)) + 2
        z_open |= may_lie_between(underflows, -reach, reach) | may_not_be_finite(underflows)
        least = 1 / (math.sqrt(8 * ctx.floor) + mean_error)
        r_open |= may_lie_between(underflows, least, 2 * r) | may_be(underflows, np.inf, np.nan)
        variance_open |= may_lie_between(underflows, 0.0, variance + 4 * ctx.floor)
    if not count:
        # Statistics of nothing are 0 / 0, or the zeros from which the sums start.
        mean_open = variance_open = may_be(True, 0.0)
        of_zero = 1 / np.sqrt(np.float64(epsilon))
        r_open = may_be(True, 0.0) | may_be(True, of_zero, error=own_rate * of_zero)
    return Standardized(
        Bounded(z, finite(r * mean_error + np.abs(z) * r_rate) + ctx.floor, advisory=z_open),
        Bounded(mean, mean_error, advisory=mean_open),
        Bounded(variance, finite(variance_error), advisory=variance_open),
        Bounded(r, r * r_rate, advisory=r_open),
    )


def reshaped(output: Bounded, shape: Shape) -> Bounded:
    old = output.value.shape
    advisory = as_openness(output.advisory).moved(old, lambda each: each.reshape(shape))
    error = np.broadcast_to(output.error, old).reshape(shape)
    return Bounded(output.value.reshape(shape), error, advisory=advisory)


def scale_and_shift(
    z: Bounded, scale: Array, bias: Any, ctx: Context, stored: Context | None = None
) -> Bounded:
    """z * scale + bias. `stored` is the type to which the op rounds z and the product, if any."""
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
