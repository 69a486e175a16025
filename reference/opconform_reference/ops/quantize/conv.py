"""ConvInteger and QLinearConv. Padding holds the zero point: it stands for a real 0."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BYTES, Array
from opconform_reference.core.openness import unsettled
from opconform_reference.core.operand import Operand, ValueRange
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.product.conv import (
    Convolution,
    conv_ambiguity,
    convolution,
    convolved_size,
    filter_shape,
    per_map,
)
from opconform_reference.ops.quantize import op
from opconform_reference.ops.quantize.parameters import FLOAT32, INT32, levels, zero_point
from opconform_reference.ops.quantize.products import (
    accumulated,
    per_tensor,
    qlinear_operands,
    requantized,
    unlike_parameters,
)
from opconform_reference.ops.window.geometry import AutoPad

BIAS = Operand(
    INT32,
    shape=lambda shapes, attrs: (shapes[3] or ())[:1],
    value_range=ValueRange(-(2**30), 2**30, usual=(-10_000, 10_000)),
)


@op(
    "ConvInteger",
    {10: BYTES},
    operands={
        "x": Operand(value_range=levels),
        "w": Operand(BYTES, shape=filter_shape, value_range=levels),
        "x_zero_point": zero_point(),
        "w_zero_point": zero_point(like="w"),
    },
    ambiguity=conv_ambiguity,
    max_output_size=lambda shapes, attrs: convolved_size(shapes[0] or (), shapes[1] or (), attrs),
)
def conv_integer(
    x: Array,
    w: Array,
    x_zero_point: Array | None = None,
    w_zero_point: Array | None = None,
    *,
    auto_pad: AutoPad = "NOTSET",
    dilations: Ints | None = None,
    group: int = 1,
    kernel_shape: Ints | None = None,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Expected:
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
    centred = x - per_tensor(x_zero_point), w - _per_filter(w_zero_point, w)
    return _in_each_reading(convolve, lambda each: accumulated(each, *centred), ctx)


@op(
    "QLinearConv",
    {10: BYTES},
    operands={
        "b": BIAS,
        **qlinear_operands(
            ("x", "w"),
            BYTES,
            FLOAT32,
            filter_shape,
            lambda fill_ctx: math.prod(fill_ctx.shape_of(3)[1:]),
        ),
    },
    ambiguity=lambda inputs, attrs: (
        conv_ambiguity((inputs[0], inputs[3]), attrs) or unlike_parameters(inputs)
    ),
    max_output_size=lambda shapes, attrs: convolved_size(shapes[0] or (), shapes[3] or (), attrs),
)
def qlinear_conv(
    x: Array,
    x_scale: Array,
    x_zero_point: Array,
    w: Array,
    w_scale: Array,
    w_zero_point: Array,
    y_scale: Array,
    y_zero_point: Array,
    b: Array | None = None,
    *,
    auto_pad: AutoPad = "NOTSET",
    dilations: Ints | None = None,
    group: int = 1,
    kernel_shape: Ints | None = None,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Expected:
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
    centred = x - per_tensor(x_zero_point), w - _per_filter(w_zero_point, w)
    scales = per_tensor(x_scale), _per_filter(w_scale, w), per_tensor(y_scale)
    bias = None
    if b is not None:
        bias = per_map(b, len(w), x.ndim), scales[0] * w_scale.reshape(-1, *(1,) * (x.ndim - 2))
    terms, zero = math.prod(w.shape[1:]), per_tensor(y_zero_point)
    return _in_each_reading(
        convolve, lambda each: requantized(each, centred, scales, zero, terms, ctx, bias), ctx
    )


def _in_each_reading(
    convolve: Convolution, result_of: Callable[[Convolution], Expected], ctx: Context
) -> Expected:
    """Return the result, with those of ONNX's other ways to lay out the windows left open."""
    y = result_of(convolve)
    openness = unsettled(any(axis.disputed for axis in convolve.windows.axes)) | y.advisory
    for other in convolve.other_readings:
        openness |= may_give(True, result_of(other), ctx)
    return replace(y, advisory=openness)


def _per_filter(values: Array | None, w: Array) -> Array:
    if values is None or values.size == 1:
        return per_tensor(values)
    require(
        values.shape == w.shape[:1],
        f"W needs one scale and zero point, or one for each of its {len(w)} filters",
    )
    return values.astype(np.float64).reshape(-1, *(1,) * (w.ndim - 1))
