"""Arithmetic that runs a recurrence many times at once, with noise the size of a kernel's errors.

The worst case of a recurrence grows exponentially, even where real errors die away. So its limit is
an estimate, from how far these runs stray. Arrays are [run, sequence, unit], and run 0 is exact.
docs/bounds/recurrent.md gives the reasons for the constants.
"""

import math
from typing import NamedTuple

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array
from opconform_reference.ops.recurrent.activations import Activation
from opconform_reference.ops.unary.approximation import fast_tanh

# Some runs draw new signs at each step. The others keep theirs, as a biased approximation does.
# The last few of those move all units alike, since units that have equal values err alike.
_FRESH, _BIASED, _ALIKE = 12, 12, 4
RUNS = 1 + _FRESH + _BIASED
_RMS_FACTOR, _FARTHEST_FACTOR = 5, 2


class Sum(NamedTuple):
    """A sum that has not been rounded yet, and how far its rounding moves it in a run."""

    value: Array
    noise: Array

    def plus(self, other: "Sum") -> "Sum":
        return Sum(self.value + other.value, self.noise + other.noise)

    def split(self, parts: int) -> list["Sum"]:
        return list(map(Sum, np.split(self.value, parts, -1), np.split(self.noise, parts, -1)))


class Weights(NamedTuple):
    matrix: Array  # [input, unit]
    magnitudes: Array
    bias: Array

    @staticmethod
    def of(rows: Array, bias: Array) -> "Weights":
        return Weights(rows.T, np.abs(rows.T), bias)


class Arithmetic:
    """The operations of one direction of a layer. Each `site` names a place in the formulas."""

    def __init__(self, batch: int, terms: int, clip: float | None, ctx: Context) -> None:
        self.terms, self.clip, self.ctx = terms, clip, ctx
        self.is_wild = np.zeros((batch, 1), bool)  # this step met a NaN, or may have overflowed
        self._rng = np.random.default_rng(0)
        self._signs: dict[str, Array] = {}

    def linear(self, x: Array, weights: Weights) -> Sum:
        """The noise is u_sum (sqrt(n) S / 4 + n |y| / 8) + 2 u S, for all n terms of a gate."""
        rows = x.reshape(len(x) * x.shape[1], x.shape[2])
        y = (rows @ weights.matrix).reshape(*x.shape[:2], len(weights.bias)) + weights.bias
        magnitude = np.abs(x[0]) @ weights.magnitudes + np.abs(weights.bias)
        self._watch(magnitude, self.ctx.largest)
        drift = self.terms * (np.abs(y[0]) + np.abs(weights.bias)) / 8
        additions = self.ctx.u_sum * (math.sqrt(self.terms) * magnitude / 4 + drift)
        return Sum(y, additions + 2 * self.ctx.u * magnitude + self.terms * self.ctx.floor)

    def product(self, a: Array, b: Array) -> Sum:
        y = a * b
        return Sum(y, self.ctx.u * np.abs(y[0]) + self.ctx.floor)

    def rounded(self, site: str, total: Sum) -> Array:
        shape = RUNS, *total.value.shape[1:]
        if site not in self._signs:
            self._signs[site] = self._draw(shape)
            self._signs[site][0] = 0
            self._signs[site][-_ALIKE:] = self._draw((_ALIKE, 1, 1))
            self._signs[site][-1] = 1
        signs = self._signs[site]
        signs[1 : 1 + _FRESH] = self._draw((_FRESH, *shape[1:]))
        return np.asarray(total.value + signs * finite(total.noise))

    def activated(self, site: str, function: Activation, total: Sum, clips: bool = True) -> Array:
        x = self.rounded(site, total)
        self._watch(x[0], self.ctx.largest)
        y = function(np.clip(x, -self.clip, self.clip) if self.clip is not None and clips else x)
        share = 4 * self.ctx.u + fast_tanh(self.ctx) / 4
        return self.rounded(
            f"{site} result", Sum(y, share * np.maximum(np.abs(y[0]), function.scale))
        )

    def stored(self, site: str, total: Sum) -> Array:
        """A kernel may keep a state in the data's dtype between steps."""
        dtype, size = self.ctx.dtype, np.abs(total.value[0])
        self._watch(size, min(dtype.max, self.ctx.largest))
        rounding = max(dtype.unit, self.ctx.u, self.ctx.u_sum) * size + dtype.min_subnormal
        return self.rounded(site, Sum(total.value, total.noise + rounding / 2))

    def _watch(self, values: Array, largest: float) -> None:
        self.is_wild |= ~(np.abs(values) <= largest).all(-1, keepdims=True)

    def _draw(self, shape: tuple[int, ...]) -> Array:
        count = math.prod(shape)
        bits = np.unpackbits(np.frombuffer(self._rng.bytes(count // 8 + 1), np.uint8), count=count)
        return np.asarray(2 * bits.view(np.int8) - 1).reshape(shape)


def reach(runs: Array) -> Array:
    """Return how far a kernel may be from the exact run. A jump in one run is not averaged away."""
    off = np.abs(runs[1:] - runs[0])
    farthest = off.max(0)
    shares = off / np.where(farthest > 0, farthest, 1)  # their squares neither overflow nor vanish
    rms = np.sqrt(np.square(shares).mean(0))
    return np.asarray(farthest * np.maximum(_RMS_FACTOR * rms, _FARTHEST_FACTOR))
