"""Resize's linear and cubic filters: the weights along one axis, and their errors."""

import math
from dataclasses import dataclass

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.ops.window.sampling import Samples


@dataclass(frozen=True)
class Filter:
    """The input elements and weights of each output. Each field has the shape [outputs, taps]."""

    sources: Array
    weights: Array
    errors: Array  # how far a right kernel's weights may be off

    def apply(self, x: Array, axis: int, weights: Array) -> Array:
        """Return the weighted sum of each output's sources. A weight of 0 ignores even a NaN."""
        rows = np.moveaxis(x, axis, -1)
        y = np.zeros((*rows.shape[:-1], len(weights)))
        for sources, weight in zip(self.sources.T, weights.T, strict=True):
            y += np.where(weight == 0, 0.0, rows[..., sources] * weight)
        return np.moveaxis(y, -1, axis)


def filter_at(
    samples: Samples, cubic_a: float | None, width: float, exclude_outside: bool, ctx: Context
) -> Filter:
    """Return the linear filter, or the cubic one with coefficient a, made `width` times as wide.

    A weight errs by the filter's slope times the error of the tap's distance, plus the roundings of
    evaluating the filter:

        linear: distance_error + 2 u
        cubic:  (1.5 + |a|) distance_error + (8 + 48 |a|) u

    The cubic's slope is below 1.5 + |a|. Its outer piece, a (t^3 - 5 t^2 + 8 t - 4), cancels terms
    whose magnitudes add up to 48 |a| at t = 2. The 2 and the 8 are margins.
    """
    radius = 1 if cubic_a is None else 2
    reach = math.ceil(radius * width)
    taps = np.floor(samples.places)[:, None] + np.arange(-reach, reach + 2)
    distance = np.abs(taps - samples.places[:, None]) / width
    distance_error = samples.slack[:, None] / width + 2 * ctx.u * distance
    if cubic_a is None:
        weights, errors = np.maximum(1 - distance, 0), distance_error + 2 * ctx.u
    else:
        weights = keys_cubic(distance, cubic_a)
        errors = (1.5 + abs(cubic_a)) * distance_error + (8 + 48 * abs(cubic_a)) * ctx.u
    errors = np.where(distance <= radius + distance_error, errors, 0.0)
    if exclude_outside:
        inside = (taps >= 0) & (taps < samples.size)
        weights, errors = weights * inside, errors * inside
    if exclude_outside or width > 1:
        total = weights.sum(1, keepdims=True)
        weights = weights / total
        errors = (errors + np.abs(weights) * errors.sum(1, keepdims=True)) / np.abs(total)
    # Beyond its ends, the input repeats its edge.
    return Filter(np.clip(taps, 0, samples.size - 1).astype(np.int64), weights, errors)


def keys_cubic(distance: Array, a: float) -> Array:
    inner = (distance - 1) * ((a + 2) * distance**2 - distance - 1)
    outer = a * (distance - 1) * (distance - 2) ** 2
    return np.where(distance <= 1, inner, np.where(distance < 2, outer, 0.0))
