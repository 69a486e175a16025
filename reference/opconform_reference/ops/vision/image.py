"""Interpolates images at positions that a kernel knows only to within some slack.

docs/bounds/vision.md derives the bound.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from opconform_reference.core.bounds import finite, quantum
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.ops.window.filters import keys_cubic

# What lies beyond an image. It is mirrored at its outer edges, or reflected at its last centres.
Padding = Literal["zeros", "border", "mirror", "reflect"]

_FARTHEST = 2.0**52  # an index that still fits an integer


class _Filter(NamedTuple):
    """Each number is for one axis, and adds up over its taps."""

    radius: int
    gain: float  # the most that the weights' magnitudes add up to
    slope: float  # the same for their derivatives
    roundings: float  # of computing the weights, as for Resize


_LINEAR, _CUBIC = _Filter(1, 1.0, 2.0, 4), _Filter(2, 1.375, 3.2, 104)


class Position(NamedTuple):
    """Coordinates along one axis, in pixels, with the shape [image, sample]."""

    at: Array
    slack: Array  # how far a right kernel's may be off


class Samples(NamedTuple):
    value: Array
    error: Array
    is_unsure: Array  # a NaN or an infinity may or may not reach it
    scale: Array  # the largest magnitude among the pixels nearby


def slack_of(numbers: Array, largest: Any, roundings: float, unit: float) -> Array:
    """Return the error of a coordinate that is computed from `numbers` and from halves of integers.

    No intermediate exceeds `largest`. If all of them fit the significand, none is rounded.
    """
    is_exact = 4 * largest * unit <= np.minimum(quantum(numbers[..., None], -1), 1)
    return np.where(is_exact, 0.0, roundings * unit * largest)


class Images:
    """A batch [image, channel, ...] to take samples from. They come as [image, sample, channel]."""

    def __init__(self, x: Array, padding: Padding, is_cubic: bool = False) -> None:
        self.sizes, self.padding = x.shape[2:], padding
        self._filter = _CUBIC if is_cubic else _LINEAR
        self._pixels = np.ascontiguousarray(np.moveaxis(x, 1, -1))
        self.has_specials = np.asarray(
            ~np.isfinite(x).all(tuple(range(2, x.ndim)))
        )  # [image, channel]
        self._any_specials = bool(self.has_specials.any())

    def pixels_at(self, indices: Sequence[Array]) -> Array:
        """Return the pixels at whole coordinates, which may lie in the padding."""
        placed = [self._placed(x, size) for x, size in zip(indices, self.sizes, strict=True)]
        picked = self._gather(self._pixels, [index for index, _ in placed], None)
        counts = np.all([counts for _, counts in placed], 0)
        return np.where(counts[..., None], picked, np.zeros((), picked.dtype))

    def interpolated(
        self, positions: Sequence[Position], ctx: Context, images: Array | None = None
    ) -> Samples:
        """Return the interpolated values. `images` says which image each row of positions is in."""
        value = sum(self.terms(positions, images), np.zeros(()))
        share, is_wild = self._share(positions, ctx)
        is_unsure = np.broadcast_to(is_wild[..., None], value.shape)
        if self._any_specials:
            is_near = self._around(self._specials_nearby, positions, images)
            taps = self._taps(positions, images)
            is_met = [(np.abs(w) > share[..., None]) & ~np.isfinite(x) for w, x in taps]
            is_unsure = is_unsure | (is_near & ~np.any(is_met, 0))
        scale = self._around(self._largest_nearby, positions, images)
        return Samples(
            value, share[..., None] * scale + ctx.floor * self._tap_count, is_unsure, scale
        )

    def terms(self, positions: Sequence[Position], images: Array | None) -> Iterator[Array]:
        """Yield each tap's pixel times its weight. A weight of 0 ignores even a NaN."""
        for weight, pixel in self._taps(positions, images):
            yield (
                np.where(weight == 0, 0.0, weight * pixel) if self._any_specials else weight * pixel
            )

    def is_far_outside(self, position: Position, size: int) -> Array:
        """Return where no rounding can matter, since all around the position is alike."""
        beyond = np.maximum(-position.at, position.at - (size - 1)) - position.slack
        return np.asarray((beyond > self._filter.radius) & (self.padding in ("zeros", "border")))

    @property
    def _tap_count(self) -> int:
        return int((2 * self._filter.radius) ** len(self.sizes))

    def _share(self, positions: Sequence[Position], ctx: Context) -> tuple[Array, Array]:
        """Return the error as a share of the largest pixel nearby, and where there is no bound."""
        rank, (_, gain, slope, roundings) = len(self.sizes), self._filter
        pairs = zip(positions, self.sizes, strict=True)
        slacks = np.array(
            [np.where(self.is_far_outside(x, size), 0.0, x.slack) for x, size in pairs]
        )
        is_wild = ~((slacks < 0.5) & np.isfinite([x.at for x in positions])).all(0)
        steps = rank * (roundings + 2) * ctx.u + self._tap_count * ctx.u_sum
        return gain**rank * (slope * finite(slacks).sum(0) + steps), np.asarray(is_wild)

    def _taps(
        self, positions: Sequence[Position], images: Array | None
    ) -> Iterator[tuple[Array, Array]]:
        along = [
            list(self._along(x.at, size)) for x, size in zip(positions, self.sizes, strict=True)
        ]
        for tap in itertools.product(*along):
            indices, weights = zip(*tap, strict=True)
            yield np.prod(weights, 0)[..., None], self._gather(self._pixels, indices, images)

    def _along(self, at: Array, size: int) -> Iterator[tuple[Array, Array]]:
        """Yield the index and the weight of each tap along one axis."""
        at = np.clip(finite(at), -_FARTHEST, _FARTHEST)
        below = np.floor(at)
        for step in range(1 - self._filter.radius, 1 + self._filter.radius):
            distance = np.abs(at - below - step)
            weight = keys_cubic(distance, -0.75) if self._filter is _CUBIC else 1 - distance
            index, counts = self._placed(below + step, size)
            yield index, weight * counts

    def _placed(self, index: Array, size: int) -> tuple[Array, Array]:
        """Return the pixel that stands for an index, and whether it counts or is taken for zero."""
        index = np.clip(finite(index), -_FARTHEST, _FARTHEST).astype(np.int64)
        if self.padding in ("mirror", "reflect"):
            repeats_edge = self.padding == "mirror"
            period = 2 * size if repeats_edge else max(2 * size - 2, 1)
            index = np.minimum(index % period, period - repeats_edge - index % period)
        nearest = np.clip(index, 0, size - 1)
        return nearest, (nearest == index) | (self.padding != "zeros")

    def _gather(self, table: Array, indices: Sequence[Array], images: Array | None) -> Array:
        flat = np.arange(len(table))[:, None] if images is None else images[:, None]
        for index, size in zip(indices, self.sizes, strict=True):
            flat = flat * size + index
        return np.take(table.reshape(math.prod(table.shape[:-1]), table.shape[-1]), flat, 0)

    def _around(self, table: Array, positions: Sequence[Position], images: Array | None) -> Array:
        """Look up the pixel nearest to each position. Far into a padding of zeros there is none."""
        pairs = list(zip(positions, self.sizes, strict=True))
        found = self._gather(table, [self._placed(np.rint(x.at), n)[0] for x, n in pairs], images)
        if self.padding == "zeros":
            found[np.any([self.is_far_outside(x, size) for x, size in pairs], 0)] = 0
        return found

    @functools.cached_property
    def _largest_nearby(self) -> Array:
        return self._spread(np.abs(finite(self._pixels)))

    @functools.cached_property
    def _specials_nearby(self) -> Array:
        return self._spread(~np.isfinite(self._pixels))

    def _spread(self, table: Array) -> Array:
        """Give each pixel the maximum of those within the filter's radius."""
        for axis in [*range(1, table.ndim - 1)] * self._filter.radius:
            target = np.moveaxis(table, axis, 0)
            np.maximum(target[1:], target[:-1].copy(), out=target[1:])
            np.maximum(target[:-1], target[1:].copy(), out=target[:-1])
        return table
