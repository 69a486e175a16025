"""Resize's linear and cubic filters: the weights along one axis, and their errors."""

import math
from dataclasses import dataclass

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.ops.window.sampling import Samples


@dataclass(frozen=True)
class Filter:
    """Each field is [outputs, taps]."""

    sources: Array
    weights: Array
    errors: Array  # how far a right kernel's weights may be off

    def apply(self, x: Array, axis: int, weights: Array) -> Array:
        """The sum of each output's sources, under these weights. A weight of 0 takes nothing."""
        rows = np.moveaxis(x, axis, -1)
        y = np.zeros((*rows.shape[:-1], len(weights)))
        for sources, weight in zip(self.sources.T, weights.T, strict=True):
            y += np.where(weight == 0, 0.0, rows[..., sources] * weight)
        return np.moveaxis(y, -1, axis)


def filter_at(
    samples: Samples, cubic_a: float | None, width: float, exclude_outside: bool, ctx: Context
) -> Filter:
    """The linear filter, or the cubic one with this coefficient, made `width` times as wide."""
    radius = 1 if cubic_a is None else 2
    reach = math.ceil(radius * width)
    taps = np.floor(samples.places)[:, None] + np.arange(-reach, reach + 2)
    distance = np.abs(taps - samples.places[:, None]) / width
    moved = samples.slack[:, None] / width + 2 * ctx.u * distance
    if cubic_a is None:
        weights, errors = np.maximum(1 - distance, 0), moved + 2 * ctx.u
    else:
        # The slope is below 1.5 + |a|. The outer polynomial cancels terms of up to 20 |a|.
        weights = _keys_cubic(distance, cubic_a)
        errors = (1.5 + abs(cubic_a)) * moved + (8 + 48 * abs(cubic_a)) * ctx.u
    errors = np.where(distance <= radius + moved, errors, 0.0)
    if exclude_outside:
        inside = (taps >= 0) & (taps < samples.size)
        weights, errors = weights * inside, errors * inside
    if exclude_outside or width > 1:
        total = weights.sum(1, keepdims=True)
        weights = weights / total
        errors = (errors + np.abs(weights) * errors.sum(1, keepdims=True)) / np.abs(total)
    # Beyond its ends, the input repeats its edge.
    return Filter(np.clip(taps, 0, samples.size - 1).astype(np.int64), weights, errors)


def _keys_cubic(distance: Array, a: float) -> Array:
    inner = (distance - 1) * ((a + 2) * distance**2 - distance - 1)
    outer = a * (distance - 1) * (distance - 2) ** 2
    return np.where(distance <= 1, inner, np.where(distance < 2, outer, 0.0))
