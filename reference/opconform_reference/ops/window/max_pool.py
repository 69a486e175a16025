"""MaxPool and GlobalMaxPool."""

import functools
import itertools
import math
import operator
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from opconform_reference.core import bounds
from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, BYTES, FLOATS, Array, DType, Shape, widen
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import (
    SETTLED,
    Openness,
    may_be,
    may_be_anything,
    may_lie_between,
    unsettled,
)
from opconform_reference.core.outputs import Expected
from opconform_reference.ops.window import op
from opconform_reference.ops.window.geometry import (
    AutoPad,
    Windows,
    empty_plane_ambiguity,
    empty_window_ambiguity,
    padded_size,
    pool_windows,
    spatial_axes,
    windows,
)

PADDING = -1  # the index that stands for padding
MOST_NAMED = 64  # a window with more elements allows their whole range, and does not list them


def _first_of_equal_maxima(
    outputs: Sequence[Array], inputs: Sequence[Array | None], attrs: Attrs
) -> Sequence[Array]:
    """Replace a kernel's index of any maximum with that of the first, since all are right."""
    if len(outputs) < 2 or inputs[0] is None:
        return outputs
    x = widen(inputs[0])
    pool, numbers = pool_windows(x.shape, attrs), _numbered(x.shape, attrs["storage_order"])
    y = _greatest(x, pool)
    right = np.zeros(y.shape, bool)
    for indices, is_maximum in _candidates(x, y, pool, numbers):
        right |= is_maximum & (indices == outputs[1])
    return outputs[0], np.where(right, _first_indices(x, y, pool, numbers), outputs[1])


_max_pool_op = functools.partial(
    op,
    "MaxPool",
    added={"storage_order": 8, "ceil_mode": 10, "dilations": 10},
    canonical=_first_of_equal_maxima,
    ambiguity=empty_window_ambiguity,
    max_output_size=padded_size,
)


@_max_pool_op({1: FLOATS})
@_max_pool_op(
    {8: FLOATS, 10: FLOATS, 11: FLOATS, 12: FLOATS | BYTES, 22: FLOATS | BYTES | BF16},
    max_outputs=2,
)
def max_pool(
    x: Array,
    *,
    kernel_shape: Ints,
    strides: Ints | None = None,
    dilations: Ints | None = None,
    pads: Ints | None = None,
    auto_pad: AutoPad = "NOTSET",
    ceil_mode: bool = False,
    storage_order: bool = False,
    ctx: Context,
) -> tuple[Expected, Expected]:
    pool = windows(x.shape[2:], kernel_shape, strides, dilations, pads, auto_pad, ceil_mode)
    y, numbers = _greatest(x, pool), _numbered(x.shape, storage_order)
    other_values = other_indices = unsettled(pool.unsettled(says_to_drop=ctx.since >= 22))
    numberings = [numbers]
    if storage_order and math.prod(x.shape[:2]) > 1:
        # Runtimes transpose each plane alone, but "column major" may also mean the whole tensor.
        numberings.append(np.arange(x.size).reshape(x.shape, order="F"))
    for placed in (pool, *pool.cropped()):
        greatest = y if placed is pool else _greatest(x, placed)
        other_values |= may_be(placed is not pool, greatest) | _other_maxima(
            x, greatest, placed, ctx
        )
        for each in numberings:
            is_ours = placed is pool and each is numbers
            other_indices |= _other_indices(x, greatest, placed, each, not is_ours)
    indices = _first_indices(x, y, pool, numbers)
    return bounds.selected(y, other_values), bounds.selected(indices, other_indices)


@op("GlobalMaxPool", {1: FLOATS, 22: FLOATS | BF16}, ambiguity=empty_plane_ambiguity)
def global_max_pool(x: Array, *, ctx: Context) -> Expected:
    axes, size = spatial_axes(x), math.prod(x.shape[2:])
    y = x.max(axes, keepdims=True, initial=-np.inf)
    has_nan = np.isnan(y)
    if size and not has_nan.any():
        return bounds.selected(y, SETTLED)
    if size <= MOST_NAMED:
        beside_nan = may_be(has_nan, *np.moveaxis(x.reshape(*y.shape, size), -1, 0))
    else:
        ends = (step.reduce(x, axes, keepdims=True) for step in (np.fmin, np.fmax))
        beside_nan = may_lie_between(has_nan, *ends)
    no_number = ~np.isfinite(x).any(axes, keepdims=True) & (has_nan | (size == 0))
    return bounds.selected(y, beside_nan | _as_started(no_number, ctx) | may_be(size == 0, 0.0))


def _other_maxima(x: Array, y: Array, pool: Windows, ctx: Context) -> Openness:
    """Return what else a window with a NaN, or with no element, may give.

    A kernel may skip the NaN. With `a > b ? a : b`, as in x86's instructions, it forgets all that
    came before the NaN, so that any element may be left, or the value that stands for padding.
    """
    counts, has_nan = pool.counts(), np.isnan(y)
    empty = _as_started(counts == 0, ctx) | may_be(counts == 0, x.dtype.type(0))
    if not has_nan.any():
        return empty
    padded = pool.padded(x, np.nan)
    elements = _one_of((has_nan, padded[tap]) for _, tap in pool.taps())
    has_padding = counts < math.prod(axis.kernel for axis in pool.axes)
    no_number = ~pool.reduced(np.logical_or, np.isfinite(x), False)
    return empty | elements | _as_started(has_nan & (has_padding | no_number), ctx)


def _other_indices(x: Array, y: Array, pool: Windows, numbers: Array, maxima: bool) -> Openness:
    """Allow the index of any element of a window with a NaN, and with `maxima` of any maximum."""
    # No index is right for a window without elements, so none can be ruled out.
    has_nan, openness = np.isnan(y), may_be_anything(pool.counts() == 0)
    if maxima or has_nan.any():
        openness |= _one_of(
            ((has_nan & (indices != PADDING)) | (is_maximum & maxima), indices)
            for indices, is_maximum in _candidates(x, y, pool, numbers)
        )
    if has_nan.any():
        # No comparison with NaN holds, so the index, or each coordinate, may stay at 0 or -1.
        first, sizes = numbers.min(spatial_axes(x), keepdims=True), x.shape[2:]
        steps = (sum(np.cumprod((1, *each[:-1]))) for each in (sizes, sizes[::-1]))
        openness |= may_be(has_nan, 0, -1, first, first - 1, *(first - n for n in steps))
    return openness


def _as_started(where: Array, ctx: Context) -> Openness:
    """Allow the values at which kernels start a maximum, in the dtype or in float32."""
    lowest = ctx.dtype.limits[0]
    if ctx.dtype in BYTES:
        return may_be(where, np.array(lowest, ctx.dtype))
    return may_be(where, -np.inf, lowest, DType.FLOAT32.limits[0])


def _one_of(choices: Iterable[tuple[Array, Array]]) -> Openness:
    """Allow each array of values in its own mask. If there are too many, allow their range."""
    choices = iter(choices)
    first = list(itertools.islice(choices, MOST_NAMED + 1))
    if len(first) <= MOST_NAMED:
        return functools.reduce(operator.or_, itertools.starmap(may_be, first))
    low = high = np.array(np.nan)
    for where, values in itertools.chain(first, choices):
        chosen = np.where(where, values, np.nan)
        low, high = np.fmin(low, chosen), np.fmax(high, chosen)
    known = ~np.isnan(low)
    return may_lie_between(
        known, *(np.where(known, x, 0).astype(values.dtype) for x in (low, high))
    )


def _greatest(x: Array, pool: Windows) -> Array:
    lowest = -np.inf if bounds.is_float(x) else np.iinfo(x.dtype).min
    return pool.reduced(np.maximum, x, lowest)


def _numbered(shape: Shape, column_major: bool) -> Array:
    """Return the index that the second output has for each element of the input."""
    plane = math.prod(shape[2:])
    within = np.arange(plane).reshape(shape[2:], order="F" if column_major else "C")
    planes = np.arange(math.prod(shape[:2])).reshape(shape[:2] + (1,) * within.ndim)
    return planes * plane + within


def _first_indices(x: Array, y: Array, pool: Windows, numbers: Array) -> Array:
    first = np.full(y.shape, PADDING, np.int64)
    for indices, is_maximum in _candidates(x, y, pool, numbers):
        np.copyto(first, indices, where=is_maximum & (first == PADDING))
    return first


def _candidates(x: Array, y: Array, pool: Windows, numbers: Array) -> Iterator[tuple[Array, Array]]:
    """Yield, for each tap, the flat index of its element and whether that is the maximum."""
    values, indices = pool.padded(x), pool.padded(numbers, PADDING)
    for _, tap in pool.taps():
        is_maximum = (values[tap] == y) | np.isnan(values[tap])
        yield indices[tap], is_maximum & (indices[tap] != PADDING)
