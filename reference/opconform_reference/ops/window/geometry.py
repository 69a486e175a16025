"""Where the sliding windows of a pool or a convolution lie, in any number of dimensions."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from types import EllipsisType
from typing import Any, Literal

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.validity import require

AutoPad = Literal["NOTSET", "SAME_UPPER", "SAME_LOWER", "VALID"]
NEEDS_SPACE = "the input needs a batch axis, a channel axis and a spatial axis"


@dataclass(frozen=True)
class Axis:
    """The windows along one spatial axis."""

    size: int
    kernel: int
    stride: int
    dilation: int
    before: int
    after: int
    count: int
    # The formula for SAME gave a negative padding before the input. See `Windows.cropped`.
    clamped: bool = False
    # ONNX's shape inference may have a window more than its text: for VALID under `ceil_mode`,
    # and where the window is so much larger than the padded input that the text has none.
    disputed: bool = False
    # Under `ceil_mode`, a last window would start in the padding. We make none.
    dropped: bool = False

    @property
    def span(self) -> int:
        return (self.kernel - 1) * self.dilation + 1

    @property
    def overhang(self) -> int:
        """How far `ceil_mode` lets the last window reach past the padding."""
        reach = (self.count - 1) * self.stride + self.span if self.count else 0
        return max(reach - (self.before + self.size + self.after), 0)

    @property
    def ends_in_padding(self) -> bool:
        """Whether the last window starts in the padding at the end."""
        return self.count > 0 and (self.count - 1) * self.stride >= self.before + self.size

    def cropped(self, bias: int) -> "Axis":
        """Return a clamped axis with about half of its spare elements before the first window."""
        spare = self.size - (self.count - 1) * self.stride - self.span
        return replace(self, before=-((spare + bias) // 2)) if self.clamped and self.count else self

    def places(self) -> Array:
        """Return the input index under each tap of each window, with the shape [count, kernel]."""
        starts = np.arange(self.count) * self.stride - self.before
        return starts[:, None] + np.arange(self.kernel) * self.dilation


@dataclass(frozen=True)
class Windows:
    """The sliding windows over the last axes of a tensor. A tap is one position in a window."""

    axes: tuple[Axis, ...]

    @property
    def shape(self) -> Shape:
        """The spatial shape of the output."""
        return tuple(axis.count for axis in self.axes)

    @property
    def clamped(self) -> bool:
        return any(axis.clamped for axis in self.axes)

    def cropped(self) -> list["Windows"]:
        """Return where else the windows may lie, if the formula for SAME padding is negative.

        ONNX fixes the shape of the output, but does not say what a negative padding means. We pad
        nothing, as its shape inference does. Its text can also be read to crop both ends alike.
        """
        # Half of a negative number rounds either way, and C's (padding + 1) / 2 falls short of it.
        readings = (Windows(tuple(axis.cropped(bias) for axis in self.axes)) for bias in (-1, 0, 1))
        return [each for each in dict.fromkeys(readings) if each != self]

    def unsettled(self, *, says_to_drop: bool) -> bool:
        """Return whether a version of a pool can be read to have another number of windows.

        `says_to_drop` is whether it says to ignore windows that start in the padding at the end.
        That sentence may or may not be meant for `ceil_mode` alone.
        """
        return any(
            axis.disputed or (axis.ends_in_padding if says_to_drop else axis.dropped)
            for axis in self.axes
        )

    def padded(self, x: Array, value: Any = 0) -> Array:
        """Return x padded with the value, ready for the indices that `taps` yields."""
        kept: tuple[Any, ...] = (..., *(slice(max(-axis.before, 0), None) for axis in self.axes))
        widths = [(max(axis.before, 0), axis.after + axis.overhang) for axis in self.axes]
        return np.pad(x[kept], [(0, 0)] * (x.ndim - len(widths)) + widths, constant_values=value)

    def taps(self) -> Iterator[tuple[Ints, tuple[EllipsisType | slice, ...]]]:
        """Yield each tap in row-major order, with the index of its element in every window.

        `padded(x)[index]` is a view with the output's spatial shape.
        """
        for tap in itertools.product(*(range(axis.kernel) for axis in self.axes)):
            slices = (
                slice(k * axis.dilation, k * axis.dilation + axis.count * axis.stride, axis.stride)
                for k, axis in zip(tap, self.axes, strict=True)
            )
            yield tap, (..., *slices)

    def reduced(self, step: np.ufunc, x: Array, identity: Any) -> Array:
        """Return the elements of each window, combined by `step`."""
        padded = self.padded(x, identity)
        y = np.full(x.shape[: x.ndim - len(self.axes)] + self.shape, identity, x.dtype)
        for _, tap in self.taps():
            step(y, padded[tap], out=y)
        return y

    def counts(self, with_padding: bool = False) -> Array:
        """Return how many elements each window holds. What lies past the padding never counts."""
        counts = np.ones((), np.int64)
        for axis in self.axes:
            first, end = (-axis.before, axis.size + axis.after) if with_padding else (0, axis.size)
            places = axis.places()
            counts = np.multiply.outer(counts, ((first <= places) & (places < end)).sum(1))
        return counts


def spatial_axes(x: Array) -> Ints:
    require(x.ndim > 2, NEEDS_SPACE)
    return tuple(range(2, x.ndim))


def windows(
    sizes: Shape,
    kernel_shape: Ints,
    strides: Ints | None = None,
    dilations: Ints | None = None,
    pads: Ints | None = None,
    auto_pad: AutoPad = "NOTSET",
    ceil_mode: bool = False,
) -> Windows:
    """Return the windows that ONNX's attrs place on an input whose spatial shape is `sizes`."""
    rank = len(sizes)
    require(rank > 0, NEEDS_SPACE)
    require(kernel_shape, "`kernel_shape` is empty")
    kernel_shape = per_axis("kernel_shape", kernel_shape, rank, least=1)
    strides = per_axis("strides", strides, rank, least=1)
    dilations = per_axis("dilations", dilations, rank, least=1)
    pads = per_axis("pads", pads, 2 * rank, least=0)
    require(auto_pad == "NOTSET" or not any(pads), "give `pads` or `auto_pad`, not both")
    each = zip(sizes, kernel_shape, strides, dilations, pads[:rank], pads[rank:], strict=True)
    return Windows(tuple(_axis(auto_pad, ceil_mode, *numbers) for numbers in each))


def pool_windows(shape: Shape, attrs: Attrs) -> Windows:
    """Return the windows of a pool with these attrs, on an input of this shape."""
    names = ("kernel_shape", "strides", "dilations", "pads", "auto_pad", "ceil_mode")
    return windows(shape[2:], *(attrs[name] for name in names))


def empty_image(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if 0 in inputs[0].shape[1:]:
        return "ONNX does not say that an input may have no channels or no pixels"
    return None


def window_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    return _pads_twice(attrs) or empty_image(inputs, attrs)


def pool_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    axes = pool_windows(inputs[0].shape, attrs).axes
    if any(not axis.size or axis.span > axis.before + axis.size + axis.after for axis in axes):
        return "ONNX does not say that a window may be larger than the input"
    return _pads_twice(attrs)


def empty_window_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    """Return why ONNX may not allow a pool that has no value for an empty window, or None."""
    if not pool_windows(inputs[0].shape, attrs).counts(attrs.get("count_include_pad", False)).all():
        return "ONNX gives no result for a window that holds only padding"
    return pool_ambiguity(inputs, attrs)


def empty_plane_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if 0 in inputs[0].shape[2:]:
        return "ONNX gives no result for a plane without elements"
    return None


def _pads_twice(attrs: Attrs) -> str | None:
    if attrs["pads"] and attrs["auto_pad"] != "NOTSET":
        return "ONNX forbids `pads` together with `auto_pad`, perhaps even if they are all 0"
    return None


def padded_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """Return how many elements a pool's input has once it is padded."""
    shape = shapes[0] or ()
    axes = pool_windows(shape, attrs).axes
    lengths = (
        max(each.before + each.size + each.after + each.overhang, each.kernel) for each in axes
    )
    return math.prod([*shape[:2], *lengths])


def per_axis(name: str, values: Ints | None, length: int, least: int) -> Ints:
    """Check and return an attr that is a list. Each number defaults to the least allowed one."""
    if not values:
        return (least,) * length
    require(len(values) == length, f"`{name}` needs {length} numbers, not {len(values)}")
    require(min(values) >= least, f"`{name}` must be at least {least}")
    return values


def _axis(
    auto_pad: AutoPad,
    ceil_mode: bool,
    size: int,
    kernel: int,
    stride: int,
    dilation: int,
    before: int,
    after: int,
) -> Axis:
    span = (kernel - 1) * dilation + 1
    if auto_pad in ("SAME_UPPER", "SAME_LOWER"):
        count = -(-size // stride)
        needed = (count - 1) * stride + span - size
        total, upper = max(needed, 0), auto_pad == "SAME_UPPER"
        before = total // 2 if upper else total - total // 2
        clamped = needed < (-1 if upper else 0)
        return Axis(size, kernel, stride, dilation, before, total - before, count, clamped)
    room = before + size + after - span
    count = room // stride + 1
    disputed, dropped = room < 0, False
    if ceil_mode:
        rounded_up = -(-room // stride) + 1
        dropped = (rounded_up - 1) * stride >= before + size
        rounded_up -= dropped
        if auto_pad == "VALID":
            disputed |= rounded_up != count
        else:
            count, disputed = rounded_up, room <= -stride
    require(
        count >= 0,
        f"a window of size {span} does not fit in a padded axis of size {before + size + after}",
    )
    return Axis(
        size, kernel, stride, dilation, before, after, count, disputed=disputed, dropped=dropped
    )
