"""Pad."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from opconform_reference.core.attr import Ints, Scalar
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, FLOATS, NUMBERS, Array, round_to
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require, wrap_axes
from opconform_reference.ops.layout import op, sizes
from opconform_reference.ops.layout.versions import SINCE_21


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    shape, pads = inputs[0].shape, attrs["pads"]
    sizes = [shape[axis] for axis in attrs.get("axes") or range(len(shape))]
    for size, before, after in zip(sizes, pads, pads[len(sizes) :], strict=False):
        kept = size + min(before, 0) + min(after, 0)
        if attrs["mode"] == "reflect" and max(before, after) >= max(kept, 1):
            return "ONNX does not say that `reflect` may pad by the axis's size or more"
    return None


@op(
    "Pad",
    {11: NUMBERS, **dict.fromkeys((13, 18, 19), CLASSIC | BF16), **SINCE_21},
    added={"axes": 18, "mode=wrap": 19},
    ambiguity=_ambiguity,
    max_output_size=sizes.padded,
)
def pad(
    x: Array,
    *,
    pads: Ints,
    constant_value: Scalar = 0,
    axes: Ints | None = None,
    mode: Literal["constant", "reflect", "edge", "wrap"] = "constant",
) -> Expected:
    axes = wrap_axes(range(x.ndim) if axes is None else axes, x.ndim)
    require(len(pads) == 2 * len(axes), f"`pads` needs {2 * len(axes)} numbers")
    padded_first, order_matters = x, np.zeros((1,) * x.ndim, bool)
    for axis, before, after in zip(axes, pads[: len(axes)], pads[len(axes) :], strict=True):
        size = x.shape[axis]
        require(before + size + after >= 0, f"`pads` removes more elements than axis {axis} has")
        places = np.arange(-before, size + after)
        if mode == "constant":
            filler = np.full((*x.shape[:axis], 1, *x.shape[axis + 1 :]), constant_value, x.dtype)
            sources = np.where((places >= 0) & (places < size), places, size)
            x = np.take(np.concatenate([x, filler], axis), sources, axis)
            continue
        # We remove first and pad what is left. ONNX does not say, so a kernel may pad first.
        first, end = max(-before, 0), size + min(after, 0)
        require(first < end or not places.size, f"axis {axis} has nothing to pad with")
        sources = first + _folded(places - first, end - first, mode)
        others = _folded(places, size, mode)
        x = np.take(x, sources, axis)
        order_matters = order_matters | (sources != others).reshape(-1, *[1] * (x.ndim - axis - 1))
        padded_first = np.take(padded_first, others, axis) if min(pads) < 0 else x
    return Expected(x, advisory=may_be(order_matters, padded_first))


@op("Pad", {2: FLOATS}, ambiguity=_ambiguity, max_output_size=sizes.padded)
def pad_with_a_float(
    x: Array,
    *,
    pads: Ints,
    value: float = 0.0,
    mode: Literal["constant", "reflect", "edge"] = "constant",
    ctx: Context,
) -> Expected:
    """The filler is called `value`, and is a float32 whatever the data is."""
    return pad(x, pads=pads, constant_value=float(round_to(np.array(value), ctx.dtype)), mode=mode)


def _folded(places: Array, size: int, mode: str) -> Array:
    """Return the index of the element that each position repeats, inside the axis or outside."""
    if mode == "edge" or size <= 1:
        return np.clip(places, 0, size - 1)
    if mode == "wrap":
        return places % size
    period = 2 * (size - 1)
    mirrored: Array = np.minimum(places % period, -places % period)
    return mirrored
