"""What the Reduce ops have in common: which axes, and how many elements."""

import math

from opconform_reference.attr import Ints
from opconform_reference.operand import Drawing
from opconform_reference.validity import wrap_axes


def reduced_axes(rank: int, axes: Ints | None, noop_with_empty_axes: bool) -> Ints:
    if axes:
        return wrap_axes(axes, rank)
    return () if noop_with_empty_axes else tuple(range(rank))


def reduced_count(drawing: Drawing) -> int:
    """How many elements go into each result; at least 1."""
    shape, attrs = drawing.shape, drawing.attrs
    axes = reduced_axes(len(shape), attrs["axes"], attrs["noop_with_empty_axes"])
    return max(math.prod(shape[axis] for axis in axes), 1)
