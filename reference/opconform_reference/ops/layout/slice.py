"""Slice."""

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import CLASSIC, Array
from opconform_reference.core.validity import negative_axis, require, wrap_axes
from opconform_reference.ops.layout import op
from opconform_reference.ops.layout.versions import SINCE_13


@op("Slice", {1: CLASSIC, 10: CLASSIC}, added={"steps": 10}, ambiguity=negative_axis)
@op("Slice", {11: CLASSIC, **SINCE_13})
def slice_(
    x: Array, *, starts: Ints, ends: Ints, axes: Ints | None = None, steps: Ints | None = None
) -> Array:
    axes = wrap_axes(range(len(starts)) if axes is None else axes, x.ndim)
    steps = (1,) * len(starts) if steps is None else steps
    require(
        len(starts) == len(ends) == len(axes) == len(steps),
        "`starts`, `ends`, `axes` and `steps` must have the same length",
    )
    require(0 not in steps, "a step is 0")
    for axis, start, end, step in zip(axes, starts, ends, steps, strict=True):
        x = np.take(x, np.array(_taken(x.shape[axis], start, end, step), np.int64), axis)
    return x


def _taken(size: int, start: int, end: int, step: int) -> range:
    start, end = (index + size if index < 0 else index for index in (start, end))
    if step > 0:
        return range(_clamp(start, 0, size), _clamp(end, 0, size), step)
    # Unlike Python's, a start before the beginning still takes element 0.
    return range(_clamp(start, 0, size - 1), _clamp(end, -1, size - 1), step)


def _clamp(index: int, low: int, high: int) -> int:
    return min(max(index, low), high)
