"""Finds the tail, row, tile, block or lane that holds all of some marked elements."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from opconform_reference.core.dtypes import Array

_WIDTHS = (16, 8, 4, 32, 64, 128, 256, 512, 1024)  # the likeliest first
_COINCIDENCE = 1e-3


class Place(NamedTuple):
    name: str
    hint: str
    region: Array  # a mask
    alternatives: int = 1  # how many places like it chance could have hit
    is_tail: bool = False


def locate(marked: Array, suspect: bool) -> Place | None:
    """Return a place that the marked elements fill at least half of, and hardly by chance.

    If they are `suspect`, as exact zeros are, a tail needs less evidence.
    """
    number = int(np.count_nonzero(marked))
    if number in (0, marked.size):
        return None
    for place in _places(marked):
        size = int(np.count_nonzero(place.region))
        chance = math.exp(_log_choices(size, number) - _log_choices(marked.size, number))
        allowed = _COINCIDENCE * (100 if suspect and place.is_tail else 1)
        if 2 * number >= size and chance * place.alternatives <= allowed:
            return place
    return None


def _log_choices(size: int, number: int) -> float:
    """Return the logarithm of the number of ways to draw `number` of `size` things in order."""
    return math.lgamma(size + 1) - math.lgamma(size - number + 1)


def _places(marked: Array) -> Iterator[Place]:
    shape, axes = marked.shape, range(marked.ndim)
    hit = [np.flatnonzero(marked.any(tuple(x for x in axes if x != axis))) for axis in axes]
    flat = np.flatnonzero(marked)

    def along(axis: int, part: slice) -> Array:
        mask = np.zeros(shape, bool)
        mask.swapaxes(axis, 0)[part] = True
        return mask

    def run(part: slice) -> Array:
        mask = np.zeros(shape, bool)
        mask.reshape(-1)[part] = True
        return mask

    for axis in reversed(axes):
        if tail := _tail(shape[axis], hit[axis][0]):
            rest, sum_ = tail
            is_last = axis == marked.ndim - 1
            noun = "element" if is_last else "row" if axis == marked.ndim - 2 else "slice"
            hint = ": an unhandled vector tail?" if is_last else ": an unhandled partial tile?"
            name = f"the last {_some(rest, noun)} of axis {axis} ({sum_})"
            yield Place(name, hint, along(axis, slice(-rest, None)), is_tail=True)
    if tail := _tail(marked.size, flat[0]):
        name = f"the last {_some(tail[0], 'element')} in memory ({tail[1]})"
        yield Place(name, ": an unhandled vector tail?", run(slice(-tail[0], None)), is_tail=True)
    yield _box(shape, [slice(each[0], each[-1] + 1) for each in hit])
    name = f"elements {flat[0]:,} to {flat[-1]:,} in memory"
    yield Place(name, ": a skipped block?", run(slice(flat[0], flat[-1] + 1)), marked.size**2)
    if (step := int(np.gcd.reduce(np.diff(hit[-1])))) in (2, 4, 8, 16, 32, 64):
        first = hit[-1][0] % step
        name = f"elements {first}, {first + step} and so on of axis {marked.ndim - 1}"
        yield Place(name, ": one lane of a vector?", along(-1, slice(first, None, step)), 4 * step)


def _tail(length: int, first: int) -> tuple[int, str] | None:
    """Return the shortest tail that reaches back to `first`, and the sum that gives it."""
    widths = [width for width in _WIDTHS if 0 < length // width * width <= first]
    if not widths:
        return None
    width = min(widths, key=lambda width: length % width)
    return length % width, f"{length} = {length // width} x {width} + {length % width}"


def _some(number: int, noun: str) -> str:
    return noun if number == 1 else f"{number} {noun}s"


def _box(shape: tuple[int, ...], parts: list[slice]) -> Place:
    region = np.zeros(shape, bool)
    region[tuple(parts)] = True
    extents = region[tuple(parts)].shape
    spelled = ", ".join(
        ":" if extent == size else str(part.start) if extent == 1 else f"{part.start}:{part.stop}"
        for part, extent, size in zip(parts, extents, shape, strict=True)
    )
    if len(shape) > 1 and extents[-1] == shape[-1]:
        noun = "row" if math.prod(extents[:-1]) == 1 else "rows"
    elif len(shape) > 1 and extents[-2] == shape[-2]:
        noun = "column" if extents[-1] == 1 else "columns"
    else:
        noun = "tile" if sum(extent > 1 for extent in extents) > 1 else "run"
    # An index can be anywhere along its axis, and a range can have any length too.
    alternatives = math.prod(
        1 if extent == size else size if extent == 1 else size * size // 2
        for extent, size in zip(extents, shape, strict=True)
    )
    return Place(f"the {noun} [{spelled}]", "", region, alternatives)
