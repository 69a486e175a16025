"""ConvTranspose."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import or_else
from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.product import op
from opconform_reference.ops.product.conv import (
    VERSIONS,
    at_tap,
    check_filters,
    conv_ambiguity,
    filter_shape,
    per_map,
)
from opconform_reference.ops.product.sums import fitting, sum_of_products
from opconform_reference.ops.window.geometry import AutoPad, Axis, Windows, per_axis


def spread_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """Return the number of elements in the result before it is cropped."""
    x, w = shapes[0] or (), shapes[1] or ()
    axes = _windows(x, w, **attrs).axes
    whole = math.prod(axis.before + axis.size + axis.after for axis in axes)
    return x[0] * w[1] * int(attrs["group"]) * whole


def factors(fill_ctx: FillContext) -> ValueRange:
    w = fill_ctx.shape_of(1)
    return fitting(fill_ctx.dtype, math.prod(w[:1] + w[2:]))


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    extras = attrs["output_padding"] or ()
    strides = attrs["strides"] or (1,) * len(extras)
    if any(extra >= stride for extra, stride in zip(extras, strides, strict=False)):
        return "ONNX's text may ask for `output_padding` below both stride and dilation"
    placed = _windows(inputs[0].shape, inputs[1].shape, **attrs)
    if any(axis.size == 0 for axis in placed.axes):
        return "ONNX does not say that a result may have no pixels"
    if placed.clamped and attrs["output_shape"]:
        return "ONNX does not say that `output_shape` may be larger than the windows reach"
    return conv_ambiguity(inputs, attrs)


@op(
    "ConvTranspose",
    VERSIONS,
    operands={
        "w": Operand(shape=filter_shape),
        "b": Operand(
            shape=lambda shapes, attrs: (math.prod((shapes[1] or ())[1:2]) * attrs["group"],)
        ),
    },
    value_range=factors,
    ambiguity=_ambiguity,
    max_output_size=spread_size,
)
def conv_transpose(
    x: Array,
    w: Array,
    b: Array | None = None,
    *,
    auto_pad: AutoPad = "NOTSET",
    dilations: Ints | None = None,
    group: int = 1,
    kernel_shape: Ints | None = None,
    output_padding: Ints | None = None,
    output_shape: Ints | None = None,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Bounded:
    """The bound is that of a sum, E = (n + 1) u S, with n the taps times a group's channels."""
    placed = _windows(
        x.shape,
        w.shape,
        auto_pad,
        dilations,
        group,
        kernel_shape,
        output_padding,
        output_shape,
        pads,
        strides,
    )
    rank = x.ndim - 2
    bias = None if b is None else per_map(b, w.shape[1] * group, x.ndim)
    terms = len(w) // group * math.prod(w.shape[2:])
    placements = _placements(placed, output_padding or (0,) * rank)
    if ctx.since < 11 and (output_shape or auto_pad.startswith("SAME")):
        # The first version's equations give an odd element of padding to the other side than its
        # text on `auto_pad` does, and than later versions do.
        mirrored = (replace(each, before=each.after, after=each.before) for each in placed.axes)
        placements = list(dict.fromkeys([*placements, Windows(tuple(mirrored))]))
    y, *others = (
        sum_of_products(
            functools.partial(_spread, placed=each, group=group), (x, w), terms, ctx, bias
        )
        for each in placements
    )
    for other in others:
        y = or_else(y, other)
    # A kernel that convolves X with zeros put between its elements multiplies weights by them.
    unbounded = ~np.isfinite(w).reshape(group, len(w) // group, *w.shape[1:])
    open_maps = unbounded.any((1, *range(3, unbounded.ndim))).reshape(-1, *(1,) * rank)
    return replace(y, advisory=y.advisory | may_be(open_maps, np.nan))


def _placements(placed: Windows, extras: Ints) -> list[Windows]:
    """Return where the windows lie, followed by where else they may lie in too large an output.

    The reference puts them at the start. ONNX's equations give negative pads, which centre them.
    """

    def centred(axis: Axis, extra: int, bias: int) -> Axis:
        spare = axis.size - (axis.count - 1) * axis.stride - axis.span - extra
        return replace(axis, before=-((spare + bias) // 2)) if axis.clamped else axis

    pairs = list(zip(placed.axes, extras, strict=True))
    others = (Windows(tuple(centred(*pair, bias) for pair in pairs)) for bias in (0, 1))
    return list(dict.fromkeys([placed, *others]))


def _windows(
    x: Shape,
    w: Shape,
    auto_pad: AutoPad,
    dilations: Ints | None,
    group: int,
    kernel_shape: Ints | None,
    output_padding: Ints | None,
    output_shape: Ints | None,
    pads: Ints | None,
    strides: Ints | None,
) -> Windows:
    """Check the shapes and the attrs, and return each input element's window in the output."""
    check_filters(x, w, group, kernel_shape)
    require(x[1] == w[0], f"X has {x[1]} channels, but W expects {w[0]}")
    rank = len(x) - 2
    pads = per_axis("pads", pads, 2 * rank, least=0)
    require(auto_pad == "NOTSET" or not any(pads), "give `pads` or `auto_pad`, not both")
    each_axis = zip(
        x[2:],
        per_axis("kernel_shape", w[2:], rank, least=1),
        per_axis("strides", strides, rank, least=1),
        per_axis("dilations", dilations, rank, least=1),
        pads[:rank],
        pads[rank:],
        per_axis("output_padding", output_padding, rank, least=0),
        per_axis("output_shape", output_shape, rank, least=0) if output_shape else [None] * rank,
        strict=True,
    )
    return Windows(tuple(_axis(auto_pad, *numbers) for numbers in each_axis))


def _axis(
    auto_pad: AutoPad,
    count: int,
    kernel: int,
    stride: int,
    dilation: int,
    before: int,
    after: int,
    extra: int,
    size: int | None,
) -> Axis:
    """Return one axis of the output, on which each of `count` input elements has a window."""
    require(
        extra < max(stride, dilation), "`output_padding` must be below the stride or the dilation"
    )
    whole = stride * (count - 1) + extra + (kernel - 1) * dilation + 1
    if size is None and auto_pad in ("SAME_UPPER", "SAME_LOWER"):
        size = count * stride
    if size is None:
        size = whole - before - after
        require(size >= 0, f"the pads remove more than the output's {whole} elements")
        return Axis(size, kernel, stride, dilation, before, after, count)
    total = max(whole - size, 0)
    before = total // 2 if auto_pad == "SAME_UPPER" else total - total // 2
    # Of an output that is larger than the windows reach, ONNX settles only one more at the end.
    unsettled = size - whole > (auto_pad == "NOTSET")
    return Axis(size, kernel, stride, dilation, before, total - before, count, unsettled)


def _spread(x: Array, w: Array, placed: Windows, group: int) -> Array:
    """Add each input element, times the filters, to its window of the output."""
    batch, channels, maps = len(x), len(w) // group, w.shape[1] * group
    lengths = (max(axis.before, 0) + axis.size + axis.after + axis.overhang for axis in placed.axes)
    y = np.zeros((batch, maps, *lengths))
    starts = [slice(max(-axis.before, 0), None) for axis in placed.axes]
    reached = y[tuple([slice(None)] * 2 + starts)]
    grouped = x.reshape(batch, group, channels, math.prod(placed.shape))
    for tap, met in placed.taps():
        weights = at_tap(w, tap).reshape(group, channels, w.shape[1]).swapaxes(1, 2)
        reached[met] += (weights @ grouped).reshape(batch, maps, *placed.shape)
    kept = [slice(max(axis.before, 0), max(axis.before, 0) + axis.size) for axis in placed.axes]
    return y[tuple([slice(None)] * 2 + kept)]
