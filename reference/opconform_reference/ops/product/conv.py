"""Conv, and the convolution that the integer ops share with it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from opconform_reference.core.alternatives import or_else
from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be, unsettled
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.product import op
from opconform_reference.ops.product.sums import fitting, sum_of_products
from opconform_reference.ops.window.geometry import AutoPad, Windows, window_ambiguity, windows

VERSIONS = {1: FLOATS, 11: FLOATS, 22: FLOATS | BF16}


@dataclass(frozen=True)
class Convolution:
    """A convolution as a function of X and W. It sums in their dtype, and pads with zeros."""

    windows: Windows
    group: int

    @property
    def unsettled(self) -> bool:
        """Whether ONNX can be read to place the windows in another way.

        That is so if no window fits, or if SAME padding leaves 2 or more elements unused, which
        some runtimes crop from both ends.
        """
        return any(
            axis.disputed
            or (axis.clamped and axis.size - (axis.count - 1) * axis.stride - axis.span > 1)
            for axis in self.windows.axes
        )

    @property
    def other_readings(self) -> list["Convolution"]:
        """The convolutions that crop the input, if ONNX can be read to ask for that."""
        cropped = self.windows.cropped() if self.unsettled else []
        return [Convolution(each, self.group) for each in cropped]

    def __call__(self, x: Array, w: Array) -> Array:
        (batch, _), (maps, channels) = x.shape[:2], w.shape[:2]
        padded, places = self.windows.padded(x), math.prod(self.windows.shape)
        y = np.zeros((batch, self.group, maps // self.group, places), np.result_type(x, w))
        for tap, met in self.windows.taps():
            weights = at_tap(w, tap).reshape(self.group, maps // self.group, channels)
            y += weights @ padded[met].reshape(batch, self.group, channels, places)
        return y.reshape(batch, maps, *self.windows.shape)


def at_tap(w: Array, tap: Ints) -> Array:
    """Return the matrix of weights at one position in the filter."""
    index: tuple[slice | int, ...] = (slice(None), slice(None), *tap)
    return w[index]


def convolution(
    x: Shape,
    w: Shape,
    *,
    auto_pad: AutoPad,
    dilations: Ints | None,
    group: int,
    kernel_shape: Ints | None,
    pads: Ints | None,
    strides: Ints | None,
) -> Convolution:
    """Check Conv's attrs against these shapes, and return the convolution that they describe."""
    check_filters(x, w, group, kernel_shape)
    require(x[1] == w[1] * group, f"X has {x[1]} channels, but W expects {w[1] * group}")
    placed = windows(
        x[2:], w[2:], strides=strides, dilations=dilations, pads=pads, auto_pad=auto_pad
    )
    return Convolution(placed, group)


def check_filters(x: Shape, w: Shape, group: int, kernel_shape: Ints | None) -> None:
    require(len(x) == len(w) >= 3, "X and W need the same rank, of 3 or more")
    require(
        group > 0 and w[0] % group == 0,
        f"W's first size, {w[0]}, cannot be split into {group} groups",
    )
    require(
        not kernel_shape or kernel_shape == w[2:],
        f"`kernel_shape` must equal W's spatial shape, {list(w[2:])}",
    )


def per_map(bias: Array, maps: int, rank: int) -> Array:
    """Return a bias, reshaped to broadcast against a result of this rank."""
    require(bias.shape == (maps,), f"the bias needs the shape [{maps}], not {list(bias.shape)}")
    return bias.reshape(maps, *(1,) * (rank - 2))


def filter_shape(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    """Return W's default shape, with as many outputs as inputs and up to 3 taps on each axis."""
    x = shapes[0] or ()
    channels = math.prod(x[1:2])
    taps = attrs["kernel_shape"] or tuple(min(max(size, 1), 3) for size in x[2:])
    return (channels, channels // max(attrs["group"], 1), *taps)


def convolved_size(x: Shape, w: Shape, attrs: Attrs) -> int:
    """Return the number of elements in the padded input or the result, whichever is greater."""
    placed = convolution(x, w, **attrs).windows
    padded = math.prod(axis.before + axis.size + axis.after for axis in placed.axes)
    return x[0] * max(x[1] * padded, w[0] * math.prod(placed.shape))


def conv_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    """Return why ONNX may not allow a convolution whose inputs begin with X and W, or None."""
    if not inputs[1].size:
        return "ONNX does not say that a filter may have no input or no output channels"
    return window_ambiguity(inputs, attrs)


def factors(fill_ctx: FillContext) -> ValueRange:
    return fitting(fill_ctx.dtype, math.prod(fill_ctx.shape_of(1)[1:]))


@op(
    "Conv",
    VERSIONS,
    operands={
        "w": Operand(shape=filter_shape),
        "b": Operand(shape=lambda shapes, attrs: (shapes[1] or ())[:1]),
    },
    value_range=factors,
    ambiguity=conv_ambiguity,
    max_output_size=lambda shapes, attrs: convolved_size(shapes[0] or (), shapes[1] or (), attrs),
)
def conv(
    x: Array,
    w: Array,
    b: Array | None = None,
    *,
    auto_pad: AutoPad = "NOTSET",
    dilations: Ints | None = None,
    group: int = 1,
    kernel_shape: Ints | None = None,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Bounded:
    """The bound is that of a sum, E = (n + 1) u S, where S is the convolution of |X| and |W|."""
    convolve = convolution(
        x.shape,
        w.shape,
        auto_pad=auto_pad,
        dilations=dilations,
        group=group,
        kernel_shape=kernel_shape,
        pads=pads,
        strides=strides,
    )
    bias = None if b is None else per_map(b, len(w), x.ndim)
    y = _convolved(convolve, x, w, bias, ctx)
    for other in convolve.other_readings:
        y = or_else(y, _convolved(other, x, w, bias, ctx))
    no_window_fits = any(axis.disputed for axis in convolve.windows.axes)
    return replace(y, advisory=y.advisory | unsettled(no_window_fits))


def _convolved(
    convolve: Convolution, x: Array, w: Array, bias: Array | None, ctx: Context
) -> Bounded:
    terms = math.prod(w.shape[1:])
    y = sum_of_products(convolve, (x, w), terms, ctx, bias)
    if np.isfinite(w).all():
        return y
    # Where a weight that is not finite meets padding, a kernel may multiply it by zero or skip it.
    not_finite = 1.0 * ~np.isfinite(w)
    in_filter = per_map(not_finite.sum(tuple(range(1, w.ndim))), len(w), x.ndim)
    on_pixels = convolve(np.ones(x.shape), not_finite)
    skipping = sum_of_products(convolve, (x, finite(w)), terms, ctx, bias)
    y = or_else(y, skipping, (on_pixels == 0) & (in_filter > 0))
    meets_nan = convolve(np.ones(x.shape), 1.0 * np.isnan(w)) > 0
    partly = (on_pixels > 0) & (on_pixels < in_filter) & ~meets_nan
    return replace(y, advisory=y.advisory | may_be(partly, np.inf, -np.inf))
