"""ConvTranspose."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.attr import Ints
from opconform_reference.context import Context
from opconform_reference.dtypes import Array, Shape
from opconform_reference.op import Attrs, op
from opconform_reference.operand import Domain, Drawing, Operand
from opconform_reference.outputs import Bounded
from opconform_reference.product.conv import (
    VERSIONS,
    at_tap,
    check_filters,
    conv_doubt,
    filter_shape,
    per_map,
)
from opconform_reference.product.sums import fitting, sum_of_products
from opconform_reference.validity import require
from opconform_reference.window.geometry import AutoPad, Axis, Windows, per_axis


def spread_size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """The elements of the result before it is cropped."""
    x, w = shapes[0] or (), shapes[1] or ()
    axes = _windows(x, w, **attrs).axes
    whole = math.prod(axis.before + axis.size + axis.after for axis in axes)
    return x[0] * w[1] * int(attrs["group"]) * whole


def factors(drawing: Drawing) -> Domain:
    w = drawing.shape_of(1)
    return fitting(drawing.dtype, math.prod(w[:1] + w[2:]))


def _doubt(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    extras = attrs["output_padding"] or ()
    strides = attrs["strides"] or (1,) * len(extras)
    if any(extra >= stride for extra, stride in zip(extras, strides, strict=False)):
        return "ONNX's text may ask for `output_padding` below both stride and dilation"
    if any(axis.size == 0 for axis in _windows(inputs[0].shape, inputs[1].shape, **attrs).axes):
        return "ONNX does not speak of a result with no pixels"
    return conv_doubt(inputs, attrs)


@op(
    "ConvTranspose",
    VERSIONS,
    operands={
        "w": Operand(shape=filter_shape),
        "b": Operand(
            shape=lambda shapes, attrs: (math.prod((shapes[1] or ())[1:2]) * attrs["group"],)
        ),
    },
    domain=factors,
    doubt=_doubt,
    growth=spread_size,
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
    laid = _windows(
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
    y = sum_of_products(lambda x, w: _spread(x, w, laid, group), (x, w), terms, ctx, bias)
    # A kernel that convolves X with zeros put between its elements multiplies weights by them.
    unbounded = ~np.isfinite(w).reshape(group, len(w) // group, *w.shape[1:])
    open_maps = unbounded.any((1, *range(3, unbounded.ndim))).reshape(-1, *(1,) * rank)
    advisory = y.advisory | open_maps
    if laid.clamped:
        # Where the windows lie is open, which matters in every map that they add something to.
        spatial = tuple(range(2, x.ndim))
        advisory = advisory | _spread(x, w, laid, group).any(spatial, keepdims=True)
    return replace(y, advisory=advisory)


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
    """The window of each input element in the output, if shapes and attrs are valid."""
    check_filters(x, w, group, kernel_shape)
    require(x[1] == w[0], f"X has {x[1]} channels, and W is for {w[0]}")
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
    """One axis of the output, on which each of `count` input elements has a window."""
    require(extra < max(stride, dilation), "`output_padding` must be below stride or dilation")
    whole = stride * (count - 1) + extra + (kernel - 1) * dilation + 1
    if size is None and auto_pad in ("SAME_UPPER", "SAME_LOWER"):
        size = count * stride
    if size is None:
        size = whole - before - after
        require(size >= 0, f"the pads take more than the output's {whole} elements")
        return Axis(size, kernel, stride, dilation, before, after, count)
    total = max(whole - size, 0)
    before = total // 2 if auto_pad == "SAME_UPPER" else total - total // 2
    # Of an output that is larger than the windows reach, ONNX settles only one more at the end.
    unsettled = size - whole > (auto_pad == "NOTSET")
    return Axis(size, kernel, stride, dilation, before, total - before, count, unsettled)


def _spread(x: Array, w: Array, laid: Windows, group: int) -> Array:
    """Add each input element, times the filters, to its window of the output."""
    batch, channels, maps = len(x), len(w) // group, w.shape[1] * group
    y = laid.padded(np.zeros((batch, maps, *(axis.size for axis in laid.axes))))
    grouped = x.reshape(batch, group, channels, math.prod(laid.shape))
    for tap, met in laid.taps():
        weights = at_tap(w, tap).reshape(group, channels, w.shape[1]).swapaxes(1, 2)
        y[met] += (weights @ grouped).reshape(batch, maps, *laid.shape)
    kept = [slice(axis.before, axis.before + axis.size) for axis in laid.axes]
    return y[tuple([slice(None)] * 2 + kept)]
