"""Carries an error from one stage of a fused op to the next.

A fused op stands for a graph, so a kernel may store the result of each stage in the data's dtype.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, Array, DType, Shape
from opconform_reference.core.openness import (
    Openness,
    as_openness,
    may_be_anything,
    unsettled,
)
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require

TYPES = frozenset({DType.FLOAT16, DType.FLOAT32}) | BF16
Shapes = Sequence[Shape | None]


def require_shape(x: Array | None, name: str, *shape: int) -> None:
    """Refuse an operand that is given with another shape."""
    if x is not None:
        require(x.shape == shape, f"`{name}` needs the shape {list(shape)}, not {list(x.shape)}")


def last_size(shapes: Shapes, attrs: object) -> Shape:
    """Return the shape of a vector that runs along the first operand's last axis."""
    return (shapes[0] or ())[-1:]


def exactly(x: Array) -> Bounded:
    return Bounded(x, np.broadcast_to(0.0, x.shape))


def moved(x: Bounded, move: Callable[[Array], Array]) -> Bounded:
    """Apply a move, such as a slice or a transpose, to values, errors and open values alike."""
    shape = x.value.shape
    advisory = as_openness(x.advisory).moved(shape, move)
    return Bounded(move(x.value), move(np.broadcast_to(x.error, shape)), x.dtype, advisory=advisory)


def open_mask(x: Bounded) -> Array:
    return as_openness(x.advisory).mask(x.value.shape)


def also_open(x: Bounded, advisory: Openness) -> Bounded:
    return replace(x, advisory=advisory | x.advisory)


def added(terms: Sequence[Array | None], ctx: Context) -> Bounded:
    """Return the sum of the n terms that are given, before its last rounding.

    Each earlier partial sum may be stored, so E = (n - 2) u_dtype S. At a lower precision, the
    terms and the sum are rounded to that as well, which adds 2 u S.
    """
    given = [each for each in terms if each is not None]
    y, magnitude = np.asarray(sum(given)), np.asarray(sum(map(np.abs, given)))
    narrow, earlier = ctx.working_in(ctx.dtype), max(len(given) - 2, 0)
    error = (earlier * narrow.u + 2 * ctx.u * ctx.lowered) * finite(magnitude)
    overflows = (magnitude > narrow.largest) & np.isfinite(y) & (earlier > 0)
    return Bounded(y, error, advisory=may_not_be_finite(overflows))


def stored(x: Bounded, ctx: Context) -> Bounded:
    """Return x after a stay in a tensor of the data's dtype, which rounds it and may overflow."""
    narrow = ctx.working_in(ctx.dtype)
    error = finite(np.asarray(x.error))
    size = np.abs(finite(x.value)) + error
    advisory = may_not_be_finite(size > narrow.largest) | x.advisory
    return Bounded(x.value, error + narrow.u * size + narrow.floor, advisory=advisory)


def activated(
    function: Callable[[Array], Bounded | Expected], x: Bounded, turns: Sequence[float] = ()
) -> Bounded:
    """Return an elementwise function of an inexact x.

    The function is monotone between its turning points, `turns`. So the bound covers its results,
    each with its own error, at those and at both ends of x's interval.
    """
    y = function(x.value)
    low, high = x.value - x.error, x.value + x.error
    inside = [np.clip(turn, low, high) for turn in turns if np.any((low < turn) & (turn < high))]
    error = _own_error(y)
    for other in map(function, (low, high, *inside)):
        error = np.maximum(error, finite(np.abs(other.value - y.value)) + _own_error(other))
    advisory = may_be_anything(open_mask(x)) | unsettled(as_openness(x.advisory).unsettled)
    return Bounded(y.value, error, advisory=advisory | y.advisory)


def _own_error(y: Bounded | Expected) -> Array:
    return np.zeros(()) if y.error is None else finite(np.asarray(y.error))
