"""The fills that are made to expose one kind of bug each."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from opconform_reference.core import dtypes
from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.operand import FillContext, ValueRange

PLACES = ("last", "first", "middle")


def arange(fill_ctx: FillContext) -> Array:
    """Return 0, 1, 2 and so on, starting again where the dtype ends."""
    counted = np.arange(math.prod(fill_ctx.shape), dtype=np.float64).reshape(fill_ctx.shape)
    return np.asarray(counted % (fill_ctx.dtype.limits[1] + 1))


def exact(fill_ctx: FillContext) -> Array:
    """Return small integers other than zero.

    Their sums are exact, and a dropped one always shows.
    """
    return _with_random_signs(fill_ctx.rng.integers(1, 4, fill_ctx.shape), fill_ctx)


def odd(fill_ctx: FillContext) -> Array:
    """Return odd integers of 12 bits, one more than TF32 and float16 hold, or fewer in narrow
    dtypes.
    """
    form = fill_ctx.dtype if fill_ctx.dtype.is_float else None
    bits = min(12, form.digits if form else max(fill_ctx.dtype.limits[1].bit_length(), 2))
    halves = fill_ctx.rng.integers(2 ** (bits - 2), 2 ** (bits - 1), fill_ctx.shape)
    return _with_random_signs(2 * halves + 1, fill_ctx)


def sparse(fill_ctx: FillContext) -> Array:
    """Return 1 or -1 at about one place in eight, and at least once, with zeros elsewhere."""
    chance = np.asarray(fill_ctx.rng.random(fill_ctx.shape))
    return _with_random_signs(chance <= max(chance.min(), 1 / 8), fill_ctx)


def ties(fill_ctx: FillContext) -> Array:
    """Return halves and whole numbers, in which each row has its greatest and least value twice."""
    values = np.asarray(fill_ctx.rng.integers(-7, 8, fill_ctx.shape) / 2)
    with _rows(values, fill_ctx) as rows:
        if rows.shape[1] >= 4:
            places = np.argsort(fill_ctx.rng.random(rows.shape))[:, :4]
            np.put_along_axis(rows, places, np.array([3.5, 3.5, -3.5, -3.5]), 1)
        elif rows.shape[1] > 1:
            rows[:, -1] = rows[:, 0]
    return values


SIMPLE: dict[str, Callable[[FillContext], Array]] = {
    fill.__name__: fill for fill in (arange, exact, odd, sparse, ties)
}


def indices(fill_ctx: FillContext, end: int) -> Array:
    """Return integers from 0 up to, but without, `end`. They may repeat."""
    return np.asarray(fill_ctx.rng.integers(0, end, fill_ctx.shape))


def permutation(fill_ctx: FillContext, end: int) -> Array:
    """Return integers below `end` in a random order, none of them twice in the whole tensor."""
    return np.asarray(fill_ctx.rng.choice(end, fill_ctx.shape, replace=False))


def offsets(fill_ctx: FillContext, total: int) -> Array:
    """Return rows that rise from 0 to `total`, with as few empty sequences as it allows."""
    rng, sequences = fill_ctx.rng, fill_ctx.shape[-1] - 1
    values = np.zeros(fill_ctx.shape, np.int64)
    for row in values.reshape(-1, sequences + 1):
        if total > sequences:
            row[1:-1] = np.sort(rng.choice(total - 1, sequences - 1, replace=False)) + 1
            row[-1] = total
        else:
            row[1:] = np.cumsum(rng.permutation(sequences) < total)
    return values


# Integers that point into another operand. Each takes a size of that operand as its argument.
RELATED: dict[str, Callable[[FillContext, int], Array]] = {
    fill.__name__: fill for fill in (indices, permutation, offsets)
}


def shape_problem(name: str, size: int, shape: Shape) -> str | None:
    """Say why a fill in `RELATED` has no values of this shape, if it has none."""
    elements = math.prod(shape)
    if name == "offsets" and (not shape or shape[-1] < 2):
        return "`offsets` needs at least 2 elements along the last axis, for the first and the last"
    if name == "permutation" and elements > size:
        return f"there are too few distinct integers below {size} for a tensor of size {elements}"
    if name == "indices" and elements and not size:
        return "there are no indices below 0, so the tensor must be empty"
    return None


def spike(background: Array, fill_ctx: FillContext, place: str | None = None) -> Array:
    """Put one dominant element in each row: last, first and in the middle by turns."""
    values = background.astype(np.float64)
    with _rows(values, fill_ctx) as rows:
        turns = np.arange(len(rows))
        places = _places(rows)[turns % 3 if place is None else PLACES.index(place)]
        rows[turns, places] = 16 if fill_ctx.dtype.is_float else 100
    return values


def special(background: Array, fill_ctx: FillContext) -> Array:
    """Put NaN and both infinities first, in the middle and last, each in some row.

    It takes 13 rows to show all: nine with one special value, so that none hides another; one of
    nothing but -inf; one with both infinities; one of zeros; and a clean one.
    """
    if not fill_ctx.dtype.is_float:
        return background
    values = np.array(background)
    has_infinity = fill_ctx.dtype.has_infinity
    top = np.inf if has_infinity else fill_ctx.dtype.max
    specials = np.array([np.nan, top, -top])
    with _rows(values, fill_ctx) as rows:
        places = _places(rows)
        if len(rows) < 3:
            for turn, place in enumerate(places):
                three = np.clip(place - 1, 0, max(rows.shape[1] - 3, 0)) + np.arange(3)
                rows[0, three % rows.shape[1]] = np.roll(specials, turn + fill_ctx.index)
            return values
        # Each operand starts at another row, so that they meet in some rows and not in all.
        turns = (np.arange(len(rows)) + 4 * fill_ctx.index) % 13
        for turn in range(9):
            rows[turns == turn, places[turn % 3]] = specials[(turn + turn // 3) % 3]
        rows[turns == 9] = -top
        rows[turns == 10, 0], rows[turns == 10, -1] = top, -top
        rows[turns == 11] = np.resize([0.0, -0.0], rows.shape[1])
    return values


def extremes(value_range: ValueRange, fill_ctx: FillContext) -> Array:
    """Return the ends of the valid range first and last, with landmarks and all sizes between."""
    size, rng = math.prod(fill_ctx.shape), fill_ctx.rng
    low: Any = value_range.low
    high: Any = value_range.high
    if fill_ctx.dtype.is_float:
        largest = max(abs(low), abs(high), value_range.least)
        sizes = np.exp2(rng.uniform(math.log2(value_range.least), math.log2(largest), size))
        values = sizes * rng.choice([-1, 1], size)
        marks = [high, low, high * 0.99, low * 0.99, value_range.least, -value_range.least, 0.0]
    else:
        values = rng.integers(low, high, size, np.int64 if low < 0 else np.uint64, endpoint=True)
        past = [2**bits + 1 for bits in (53, 31, 24, 32, 16, 15, 8, 7)]
        marks = [high, low, *past, *(-mark for mark in past), high - 1, low + 1, 0, 1, -1]
    landmarks = np.array([mark for mark in marks if low <= mark <= high], values.dtype)
    values = np.where(rng.random(size) < 0.5, rng.choice(landmarks, size), values)
    ends = min(len(landmarks), size // 3 or 1)
    # Operands take the landmarks in different orders, so that each edge meets others.
    first = np.roll(landmarks[:ends], fill_ctx.index // 2)
    values[size - ends :] = np.roll(landmarks[:ends], fill_ctx.index)[::-1]
    values[:ends] = first
    return values.reshape(fill_ctx.shape)


def codes(fill_ctx: FillContext) -> Array:
    """Return any values of a sub-byte float type, or powers of two from 2^-8 to 2^7 for a scale."""
    low, high = (119, 135) if fill_ctx.dtype in dtypes.E8M0 else (0, 2**fill_ctx.dtype.bits)
    drawn = np.asarray(fill_ctx.rng.integers(low, high, fill_ctx.shape, np.uint8))
    return dtypes.widen(drawn.view(fill_ctx.dtype.numpy))


def quantized(fill_ctx: FillContext, block: int) -> Array:
    """Return the codes of heavy-tailed weights, scaled so that each block's largest fills the type.

    Blocks run along the last axis. An unsigned type has its zero in the middle.
    """
    weights = np.atleast_1d(fill_ctx.rng.standard_t(5, fill_ctx.shape))
    length = weights.shape[-1]
    largest = np.maximum.reduceat(np.abs(weights), np.arange(0, length, block), -1)
    low, high = fill_ctx.dtype.limits
    zero = 0 if low < 0 else (high + 1) // 2
    levels = weights / largest[..., np.arange(length) // block] * max(high - zero, zero - low)
    return np.asarray(np.clip(levels + zero, low, high).reshape(fill_ctx.shape))


def exhaustive(fill_ctx: FillContext) -> Array:
    """Return every value of a dtype of up to 16 bits, or every pair if two operands have room."""
    width, count = fill_ctx.dtype.itemsize, 2**fill_ctx.dtype.bits
    size = math.prod(fill_ctx.shape)
    run = count**fill_ctx.index if size >= count ** (fill_ctx.index + 1) else 1
    bits = (np.arange(size) // run % count).astype(f"u{width}")
    values = dtypes.widen(bits.view(fill_ctx.dtype.numpy)).reshape(fill_ctx.shape)
    # Signalling NaNs are not numbers that a model holds: make them quiet.
    return np.where(np.isnan(values), np.nan, values) if fill_ctx.dtype.is_float else values


def cancelling(fill_ctx: FillContext, view: Shape, axes: Ints, most: int) -> Array:
    """Return terms of 1 and -1 in a random order, whose sums each come to a total from 1 to 6.

    The terms lie along `axes` of `view`. Past `most` of them the rest are 0, but never the ends.
    """
    rng = fill_ctx.rng
    with _sums(fill_ctx, view, axes) as (values, rows):
        length = rows.shape[1]
        count = min(length, most)
        positive = count // 2 + rng.integers(1, 4, (len(rows), 1))
        signs = rng.permuted(np.where(np.arange(count) < positive, 1.0, -1.0), axis=1)
        if count == length:
            rows[:] = signs
        else:
            rows[:, 1 : count - 1] = signs[:, 1:-1]
            rng.permuted(rows[:, 1:-1], axis=1, out=rows[:, 1:-1])
            rows[:, [0, -1]] = signs[:, [0, -1]]
    return values


def weighted(
    fill_ctx: FillContext, view: Shape, axes: Ints, background: float, weight: float, *places: int
) -> Array:
    """Return terms with `weight` first, last, at a random place and at any further `places`."""
    with _sums(fill_ctx, view, axes) as (values, rows):
        rows[:] = background
        rows[:, [0, -1, *places]] = weight
        rows[np.arange(len(rows)), fill_ctx.rng.integers(0, rows.shape[1], len(rows))] = weight
    return values


# Only companions have these: their arguments are not for a case file.
OF_SUMS: dict[str, Callable[..., Array]] = {"cancelling": cancelling, "weighted": weighted}


@contextmanager
def _sums(fill_ctx: FillContext, view: Shape, axes: Ints) -> Iterator[tuple[Array, Array]]:
    """Yield an operand, and a matrix with a row for each sum from which it is then filled.

    `view` is a reshape of the operand, or else it is broadcast to it.
    """
    kept = [axis for axis in range(len(view)) if axis not in axes]
    values = np.empty(fill_ctx.shape)
    rows = np.zeros([math.prod(view[axis] for axis in group) for group in (kept, axes)])
    yield values, rows
    order = [*kept, *axes]
    viewed = rows.reshape([view[axis] for axis in order]).transpose(np.argsort(order))
    values[...] = viewed.reshape(values.shape) if viewed.size == values.size else viewed


def _with_random_signs(magnitudes: Array, fill_ctx: FillContext) -> Array:
    return np.asarray(magnitudes * fill_ctx.rng.choice([-1.0, 1.0], fill_ctx.shape))


def _places(rows: Array) -> Array:
    return np.array([rows.shape[1] - 1, 0, rows.shape[1] // 2])


@contextmanager
def _rows(values: Array, fill_ctx: FillContext) -> Iterator[Array]:
    """Yield the values as a matrix to edit, whose rows run along the op's axis or else the last."""
    named = fill_ctx.attrs.get("axes") or (fill_ctx.attrs.get("axis"),)
    axis = named[-1] if isinstance(named, tuple) else None
    view = np.atleast_1d(values)
    if isinstance(axis, int) and -view.ndim <= axis < view.ndim:
        view = np.moveaxis(view, axis, -1)
    rows = view.reshape(-1, view.shape[-1]).copy()
    yield rows
    view[...] = rows.reshape(view.shape)
