"""Where along one axis Resize samples its input, in exact arithmetic."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

import numpy as np

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array

Transformation = Literal[
    "half_pixel",
    "half_pixel_symmetric",
    "pytorch_half_pixel",
    "align_corners",
    "asymmetric",
    "tf_half_pixel_for_nn",
    "tf_crop_and_resize",
]
NearestMode = Literal["round_prefer_floor", "round_prefer_ceil", "floor", "ceil"]

HALF = Fraction(1, 2)
# A coordinate with a larger denominator comes from a rounded scale or roi, such as 0.6.
PLAIN_DENOMINATOR = 2**20


@dataclass(frozen=True)
class Stretch:
    """How one axis is resized, from `size` elements to `length`."""

    size: int
    length: int
    scale: Fraction
    start: Fraction = Fraction(0)
    end: Fraction = Fraction(1)
    # Align the corners of `size * scale` elements, which need not be a whole number.
    unrounded: bool = False

    @property
    def unchanged(self) -> bool:
        return self == Stretch(self.size, self.size, Fraction(1))

    @property
    def fractional(self) -> bool:
        """Whether the length had to be rounded."""
        return self.size * self.scale != self.length

    def line(self, transformation: Transformation) -> tuple[Fraction, Fraction]:
        """Return the input coordinate of output 0, and the step from one output to the next."""
        step = 1 / self.scale
        length = self.size * self.scale if self.unrounded else self.length
        match transformation:
            case "asymmetric":
                return Fraction(0), step
            case "tf_half_pixel_for_nn":
                return step / 2, step
            case "half_pixel_symmetric":
                return (self.size - self.length * step) / 2 + step / 2 - HALF, step
            case "align_corners" | "pytorch_half_pixel" if self.length == 1:
                return Fraction(0), step
            case "tf_crop_and_resize" if length == 1:
                return (self.start + self.end) / 2 * (self.size - 1), step
            case "align_corners" | "tf_crop_and_resize":
                extent = (self.end - self.start) * (self.size - 1)
                return self.start * (self.size - 1), extent / (length - 1)
        return step / 2 - HALF, step


@dataclass(frozen=True)
class Samples:
    """The input coordinates at which the outputs along one axis are taken."""

    size: int
    places: Array
    slack: Array  # how far rounding may move each coordinate in a kernel
    tied: Array  # exactly on or halfway between elements, where the op's rule for ties applies

    def nearest(self, mode: NearestMode) -> tuple[Array, Array]:
        """Return the element that each sample takes, and the one that rounding could give it."""
        below, at, above = (
            np.clip(_rounded(self.places + side * self.slack, mode), 0, self.size - 1)
            for side in (-1, 0, 1)
        )
        other = np.where(self.tied, at, np.where(below != at, below, above))
        return at.astype(np.int64), other.astype(np.int64)

    def outside(self) -> tuple[Array, Array]:
        """Return which samples lie outside the input, and for which rounding can change that."""
        beyond = np.maximum(-self.places, self.places - (self.size - 1))
        return beyond > 0, (np.abs(beyond) <= self.slack) & ~self.tied


def samples(stretch: Stretch, transformation: Transformation, ctx: Context) -> Samples:
    """Return the coordinates along an axis. Each may be off by 4 u (|coordinate| + |first| + 1).

    The sum in brackets is the largest number that the transformation's formula passes through, and
    for two transformations it also includes the axis's size. The 4 is a margin for the steps of
    that formula.
    """
    first, step = stretch.line(transformation)
    denominator = math.lcm(first.denominator, step.denominator)
    # These are Python's integers, which cannot overflow and whose quotient is rounded once.
    counted = np.arange(stretch.length, dtype=object)
    numerators = int(first * denominator) + int(step * denominator) * counted
    places = (numerators / denominator).astype(np.float64)
    tied = (2 * numerators % denominator == 0) & (denominator < PLAIN_DENOMINATOR)
    largest = np.abs(places) + abs(float(first)) + 1
    if transformation in ("half_pixel_symmetric", "tf_crop_and_resize"):
        largest += stretch.size
    return Samples(stretch.size, places, 4 * ctx.u * largest, tied)


def _rounded(places: Array, mode: NearestMode) -> Array:
    shifted = places + {"round_prefer_floor": -0.5, "round_prefer_ceil": 0.5}.get(mode, 0.0)
    rounded: Array = (
        np.ceil(shifted) if mode in ("ceil", "round_prefer_floor") else np.floor(shifted)
    )
    return rounded
