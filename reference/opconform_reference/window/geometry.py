"""Where the sliding windows of a pool or a convolution lie, in any number of dimensions."""

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from types import EllipsisType
from typing import Any, Literal

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.dtypes import Array, Shape
from opconform_reference.op import Attrs
from opconform_reference.validity import require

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
    # SAME padding before the input came out negative. We take none; ONNX does not say.
    clamped: bool = False
    # ONNX's shape inference may have a window more than its text: for VALID under `ceil_mode`,
    # and where the window is larger than the padded input.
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

    def places(self) -> Array:
        """The input index under each tap of each window, as [count, kernel]."""
        starts = np.arange(self.count) * self.stride - self.before
        return starts[:, None] + np.arange(self.kernel) * self.dilation


@dataclass(frozen=True)
class Windows:
    """Windows over the last axes of a tensor."""

    axes: tuple[Axis, ...]

    @property
    def shape(self) -> Shape:
        """The spatial shape of the output."""
        return tuple(axis.count for axis in self.axes)

    @property
    def clamped(self) -> bool:
        return any(axis.clamped for axis in self.axes)

    def unsettled(self, *, says_to_drop: bool) -> bool:
        """Whether a version of the op can be read to lay these windows out in another way."""
        return any(x.clamped or x.disputed or (x.dropped and not says_to_drop) for x in self.axes)

    def padded(self, x: Array, value: Any = 0) -> Array:
        """The tensor that `taps` indexes."""
        widths = [(axis.before, axis.after + axis.overhang) for axis in self.axes]
        return np.pad(x, [(0, 0)] * (x.ndim - len(widths)) + widths, constant_values=value)

    def taps(self) -> Iterator[tuple[Ints, tuple[EllipsisType | slice, ...]]]:
        """Each place in the kernel, row-major, and the index of what it meets in every window.

        `padded(x)[index]` is a view with the output's spatial shape.
        """
        for tap in itertools.product(*(range(axis.kernel) for axis in self.axes)):
            slices = (
                slice(k * axis.dilation, k * axis.dilation + axis.count * axis.stride, axis.stride)
                for k, axis in zip(tap, self.axes, strict=True)
            )
            yield tap, (..., *slices)

    def reduced(self, step: np.ufunc, x: Array, identity: Any) -> Array:
        """The elements of each window, combined."""
        padded = self.padded(x, identity)
        y = np.full(x.shape[: x.ndim - len(self.axes)] + self.shape, identity, x.dtype)
        for _, tap in self.taps():
            step(y, padded[tap], out=y)
        return y

    def counts(self, with_padding: bool = False) -> Array:
        """How many elements each window holds. What lies past the padding never counts."""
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
    """The windows that ONNX's attrs lay over an input whose spatial shape is `sizes`."""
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
    """The windows of a pool with these attrs, over an input of this shape."""
    names = ("kernel_shape", "strides", "dilations", "pads", "auto_pad", "ceil_mode")
    return windows(shape[2:], *(attrs[name] for name in names))


def empty_image(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if 0 in inputs[0].shape[1:]:
        return "ONNX does not speak of an input with no channels or no pixels"
    return None


def window_doubt(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if attrs["pads"] and attrs["auto_pad"] != "NOTSET":
        return "ONNX forbids `pads` beside `auto_pad`, perhaps even zeros"
    return empty_image(inputs, attrs)


def pool_doubt(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    axes = pool_windows(inputs[0].shape, attrs).axes
    if any(max(axis.before, axis.after) >= axis.span for axis in axes):
        return "ONNX does not speak of pads as large as the window"
    return window_doubt(inputs, attrs)


def padded_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """How many elements a pool's input has once it is padded."""
    shape = shapes[0] or ()
    axes = pool_windows(shape, attrs).axes
    lengths = (
        max(each.before + each.size + each.after + each.overhang, each.kernel) for each in axes
    )
    return math.prod([*shape[:2], *lengths])


def per_axis(name: str, values: Ints | None, length: int, least: int) -> Ints:
    """A list attr, checked. Its default is its least value."""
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
            count = rounded_up
    require(count >= 0, f"a window of {span} does not fit in {before + size + after}")
    return Axis(
        size, kernel, stride, dilation, before, after, count, disputed=disputed, dropped=dropped
    )
