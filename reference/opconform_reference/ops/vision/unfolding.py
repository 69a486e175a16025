"""Col2Im and MaxUnpool, which put the elements of sliding windows back into an image."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.attr import Ints
from opconform_reference.core.bounds import is_float, quantum, sum_of, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, FLOATS, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.layout.updates import scattered
from opconform_reference.ops.product.sums import fitting
from opconform_reference.ops.vision import op
from opconform_reference.ops.window.geometry import NEEDS_SPACE, Windows, per_axis, windows

Shapes = Sequence[Shape | None]


def _blocks(attrs: Attrs) -> Windows:
    names = "image_shape", "block_shape", "strides", "dilations", "pads"
    return windows(*(attrs[name] for name in names))


def _columns_shape(shapes: Shapes, attrs: Attrs) -> Shape:
    return 2, 3 * math.prod(attrs["block_shape"]), math.prod(_blocks(attrs).shape)


def _folded_size(shapes: Shapes, attrs: Attrs) -> int:
    padded = math.prod(axis.before + axis.size + axis.after for axis in _blocks(attrs).axes)
    return math.prod((shapes[0] or ())[:2]) // math.prod(attrs["block_shape"]) * padded


def _addends(fill_ctx: FillContext) -> ValueRange:
    if fill_ctx.dtype == "bool":
        return ValueRange()
    return fitting(fill_ctx.dtype, math.prod(fill_ctx.attrs["block_shape"]), factors=1)


def _fold_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if len(attrs["image_shape"]) < 2:
        return "ONNX says that an image has at least 2 axes"
    return "ONNX does not say that there may be no blocks" if 0 in inputs[0].shape[1:] else None


@op(
    "Col2Im",
    {18: CLASSIC | BF16},
    operands={"x": Operand(shape=_columns_shape)},
    value_range=_addends,
    ambiguity=_fold_ambiguity,
    max_output_size=_folded_size,
)
def col2im(
    x: Array,
    *,
    image_shape: Ints,
    block_shape: Ints,
    dilations: Ints | None = None,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Bounded | Expected:
    """Each pixel is the sum of the blocks that cover it. For bool, that is their `or`."""
    require(min(image_shape, default=0) >= 0, "`image_shape` has a negative size")
    blocks = windows(image_shape, block_shape, strides, dilations, pads)
    taps, count = math.prod(block_shape), math.prod(blocks.shape)
    fits = x.ndim == 3 and x.shape[1] % taps == 0 and x.shape[2] == count
    require(fits, f"the input must have shape [N, C * {taps}, {count}]")

    def folded(columns: Array) -> Array:
        lead = len(columns), columns.shape[1] // taps
        by_tap = columns.reshape(*lead, taps, *blocks.shape)
        canvas = blocks.padded(np.zeros((*lead, *image_shape), columns.dtype))
        for number, (_, covered) in enumerate(blocks.taps()):
            canvas[covered] += by_tap[:, :, number]
        inside = (slice(axis.before, axis.before + axis.size) for axis in blocks.axes)
        return np.array(canvas[(slice(None), slice(None), *inside)])

    if x.dtype == bool:
        return Expected(folded(x))
    if not is_float(x):
        return wrapping(folded(x), folded(x.astype(np.float64)))
    terms = folded(np.ones((1, taps, count)))
    y = sum_of(folded(x), folded(np.abs(x)), terms, ctx, quantum(x))
    return replace(y, error=np.where((terms > 1) | ctx.lowered, y.error, 0.0))


def _inferred_shape(x: Shape, kernel_shape: Ints, strides: Ints | None, pads: Ints | None) -> Shape:
    rank = len(x) - 2
    require(rank > 0, NEEDS_SPACE)
    require(kernel_shape, "`kernel_shape` is empty")
    kernel_shape = per_axis("kernel_shape", kernel_shape, rank, least=1)
    strides, pads = per_axis("strides", strides, rank, 1), per_axis("pads", pads, 2 * rank, 0)
    each = zip(x[2:], strides, kernel_shape, pads[:rank], pads[rank:], strict=True)
    return *x[:2], *((n - 1) * step + k - before - after for n, step, k, before, after in each)


def _unpooled_shape(x: Shape, attrs: Attrs) -> Shape:
    given: Shape | None = attrs["output_shape"]
    return given or _inferred_shape(x, attrs["kernel_shape"], attrs["strides"], attrs["pads"])


def _places(fill_ctx: FillContext) -> ValueRange:
    size = math.prod(_unpooled_shape(fill_ctx.shape, fill_ctx.attrs))
    return ValueRange(0, size - 1, strict=True)


def _distinct_in_each_plane(indices: Array, fill_ctx: FillContext) -> Array:
    """Keep each plane's indices in that plane, as MaxPool's are, and apart if there is room."""
    planes, count = math.prod(indices.shape[:2]), math.prod(indices.shape[2:])
    size = math.prod(_unpooled_shape(indices.shape, fill_ctx.attrs)[2:])
    places = fill_ctx.rng.random((planes, size)).argsort(1)[:, np.arange(count) % max(size, 1)]
    return np.asarray(places + size * np.arange(planes)[:, None]).reshape(indices.shape)


def _unpool_ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    shape = _unpooled_shape(inputs[0].shape, attrs)
    inferred = _unpooled_shape(inputs[0].shape, {**attrs, "output_shape": None})
    if shape[:2] != inferred[:2] or (np.subtract(shape, inferred) < 0).any():
        return "ONNX does not say that `output_shape` may be one that no MaxPool can have had"
    return None


@op(
    "MaxUnpool",
    {9: FLOATS, 11: FLOATS, 22: FLOATS | BF16},
    operands={
        "indices": Operand(
            frozenset({DType.INT64}),
            shape=lambda shapes, attrs: shapes[0] or (),
            value_range=_places,
            adjust=_distinct_in_each_plane,
        )
    },
    ambiguity=_unpool_ambiguity,
    max_output_size=lambda shapes, attrs: math.prod(_unpooled_shape(shapes[0] or (), attrs)),
)
def max_unpool(
    x: Array,
    indices: Array,
    *,
    kernel_shape: Ints,
    output_shape: Ints | None = None,
    pads: Ints | None = None,
    strides: Ints | None = None,
    ctx: Context,
) -> Bounded | Expected:
    """The indices count through the whole output.

    Up to onnx 1.19, ONNX's test has them count through the inferred shape, which is then padded at
    its ends to `output_shape`. That is left open.
    """
    inferred = _inferred_shape(x.shape, kernel_shape, strides, pads)
    shape = output_shape or inferred
    require(indices.shape == x.shape, "the indices must have the input's shape")
    require(len(shape) == x.ndim and min(shape) >= 0, f"the output can't have shape {list(shape)}")
    require(((indices >= 0) & (indices < math.prod(shape))).all(), "an index is out of range")
    y = scattered(np.zeros(shape), indices, x, "none", ctx)
    growth = np.subtract(shape, inferred)
    if not growth.any() or min(*growth, *inferred) < 0 or (indices >= math.prod(inferred)).any():
        return y
    smaller = scattered(np.zeros(inferred), indices, x, "none", ctx).value
    padded = np.pad(smaller, [(0, each) for each in growth])
    return replace(y, advisory=may_be(padded != y.value, padded) | y.advisory)
