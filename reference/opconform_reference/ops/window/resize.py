"""Resize, and Upsample, which it replaced."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal

import numpy as np

from opconform_reference.core.attr import Floats, Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, Array, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import unsettled
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require, wrap_axes
from opconform_reference.ops.window import op
from opconform_reference.ops.window.resampling import Method, as_alternative, resampled
from opconform_reference.ops.window.sampling import HALF, NearestMode, Stretch, Transformation

Policy = Literal["stretch", "not_larger", "not_smaller"]


def _room_to_interpolate(fill_ctx: FillContext) -> ValueRange:
    """Return a range in which neither differences nor a cubic's overshoot can overflow."""
    if fill_ctx.attrs["mode"] == "nearest" or not fill_ctx.dtype.is_float:
        return ValueRange()
    high = fill_ctx.dtype.max / 16
    return ValueRange(-high, high)


def _stretches_for(shape: Shape, attrs: Attrs) -> list[Stretch]:
    roi = attrs["roi"] if attrs["coordinate_transformation_mode"] == "tf_crop_and_resize" else None
    extent = attrs["scales"], attrs["sizes"], attrs["keep_aspect_ratio_policy"]
    return _stretches(shape, attrs["axes"], roi, *extent)


def _largest_stage(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """Return the most elements that an intermediate can have, if the growing axes come first."""
    stretches = _stretches_for(shapes[0] or (), attrs)
    return math.prod(max(each.size, each.length) for each in stretches)


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if attrs["scales"] and attrs["keep_aspect_ratio_policy"] != "stretch":
        return "ONNX's own checks refuse a `keep_aspect_ratio_policy` together with `scales`"
    if attrs["coordinate_transformation_mode"] == "align_corners":
        if any(each.length == 1 < each.size for each in _stretches_for(inputs[0].shape, attrs)):
            return "ONNX's formula for `align_corners` divides by zero for a length of 1"
    return None


@op(
    "Resize",
    {11: CLASSIC, **dict.fromkeys((13, 18, 19), CLASSIC | BF16)},
    value_range=_room_to_interpolate,
    added={
        "antialias": 18,
        "axes": 18,
        "keep_aspect_ratio_policy": 18,
        "coordinate_transformation_mode=half_pixel_symmetric": 19,
    },
    removed={"coordinate_transformation_mode=tf_half_pixel_for_nn": 13},
    ambiguity=_ambiguity,
    max_output_size=_largest_stage,
)
def resize(
    x: Array,
    *,
    roi: Floats | None = None,
    scales: Floats | None = None,
    sizes: Ints | None = None,
    axes: Ints | None = None,
    keep_aspect_ratio_policy: Policy = "stretch",
    coordinate_transformation_mode: Transformation = "half_pixel",
    mode: Literal["nearest", "linear", "cubic"] = "nearest",
    nearest_mode: NearestMode = "round_prefer_floor",
    cubic_coeff_a: float = -0.75,
    antialias: bool = False,
    exclude_outside: bool = False,
    extrapolation_value: float = 0.0,
    ctx: Context,
) -> Bounded | Expected:
    transformation = coordinate_transformation_mode
    crops = transformation == "tf_crop_and_resize"
    require(roi or not crops, "tf_crop_and_resize needs `roi`")
    policy = "stretch" if scales else keep_aspect_ratio_policy
    stretches = _stretches(x.shape, axes, roi if crops else None, scales, sizes, policy)
    shape = tuple(stretch.length for stretch in stretches)
    openness = unsettled(bool(scales) and any(map(_has_another_length, stretches)))
    if 0 in shape:
        return Expected(np.zeros(shape, x.dtype), advisory=openness)

    method = Method(
        transformation,
        mode,
        nearest_mode,
        cubic_coeff_a,
        antialias,
        exclude_outside,
        extrapolation_value,
    )
    changed = {axis: each for axis, each in enumerate(stretches) if not each.unchanged}
    y = resampled(x, changed, method, ctx)
    for reading in _other_readings(stretches, changed, transformation, policy):
        other = resampled(x, reading, method, ctx)
        openness |= as_alternative(other, True, ctx)
    return replace(y, advisory=openness | y.advisory)


def _largest_scaled(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    stretches = _stretches(shapes[0] or (), None, None, attrs["scales"], None, "stretch")
    return math.prod(max(each.size, each.length) for each in stretches)


@op("Resize", {10: CLASSIC}, value_range=_room_to_interpolate, max_output_size=_largest_scaled)
def resize_from_the_corner(
    x: Array, *, scales: Floats, mode: Literal["nearest", "linear"] = "nearest", ctx: Context
) -> Bounded | Expected:
    """The text gives no coordinates, so these are those of the version's own tests.

    They are `asymmetric`, and `nearest` rounds down, but up where an axis shrinks. Opset 11's
    defaults pass the tests of `nearest` too, and ONNX's converter to that opset always rounds down.
    Both are left open, and so is a scale that is worked out again from the rounded length.
    """
    stretches = _stretches(x.shape, None, None, scales, None, "stretch")
    shape = tuple(stretch.length for stretch in stretches)
    openness = unsettled(any(map(_has_another_length, stretches)))
    if 0 in shape:
        return Expected(np.zeros(shape, x.dtype), advisory=openness)
    changed = {axis: each for axis, each in enumerate(stretches) if not each.unchanged}
    downwards = Method("asymmetric", mode, "floor", 0.0, False, False, 0.0)
    methods = [downwards._replace(shrinking_mode="ceil")]
    if mode == "nearest" and any(scale % 1 for scale in scales):
        centred = downwards._replace(transformation="half_pixel", nearest_mode="round_prefer_floor")
        methods += [downwards, centred]
    readings = [changed]
    if any(each.fractional for each in stretches):
        readings.append(_scaled_by_lengths(changed))
    y, *others = (resampled(x, each, method, ctx) for method in methods for each in readings)
    for other in others:
        openness |= as_alternative(other, True, ctx)
    return replace(y, advisory=openness | y.advisory)


@op(
    "Upsample",
    {7: CLASSIC, 9: CLASSIC},
    value_range=_room_to_interpolate,
    max_output_size=_largest_scaled,
)
def upsample(
    x: Array, *, scales: Floats, mode: Literal["nearest", "linear"] = "nearest", ctx: Context
) -> Bounded | Expected:
    require(all(scale >= 1 for scale in scales), "`scales` must be at least 1")
    return resize_from_the_corner(x, scales=scales, mode=mode, ctx=ctx)


def _stretches(
    shape: Shape,
    axes: Ints | None,
    roi: Floats | None,
    scales: Floats | None,
    sizes: Ints | None,
    policy: Policy,
) -> list[Stretch]:
    axes = wrap_axes(axes or range(len(shape)), len(shape))
    require(bool(scales) != bool(sizes), "give either `scales` or `sizes`")
    require(
        len(scales or sizes or ()) == len(axes), f"`scales` or `sizes` needs {len(axes)} numbers"
    )
    roi = roi or (0.0,) * len(axes) + (1.0,) * len(axes)
    require(len(roi) == 2 * len(axes), f"`roi` needs {2 * len(axes)} numbers")
    require(all(map(math.isfinite, roi + (scales or ()))), "`roi` and `scales` must be finite")
    starts, ends = ([Fraction(at) for at in half] for half in (roi[: len(axes)], roi[len(axes) :]))
    old = [shape[axis] for axis in axes]
    if scales:
        require(min(scales) > 0, "`scales` must be positive")
        ratios = [Fraction(scale) for scale in scales]
        each = zip(old, starts, ends, ratios, strict=True)
        new = [math.floor(size * (end - start) * ratio) for size, start, end, ratio in each]
    else:
        new = list(sizes or ())
        pairs = list(zip(old, new, strict=True))
        require(all(size or not length for size, length in pairs), "an empty axis cannot grow")
        ratios = [Fraction(length, size) if size else Fraction(1) for size, length in pairs]
        if policy != "stretch":
            ratios = [min(ratios) if policy == "not_larger" else max(ratios)] * len(axes)
            new = [math.floor(size * ratios[0] + HALF) for size in old]
    require(min(new) >= 0, "an output dimension is negative")
    named = dict(zip(axes, map(Stretch, old, new, ratios, starts, ends), strict=True))
    return [named.get(axis, Stretch(size, size, Fraction(1))) for axis, size in enumerate(shape)]


def _other_readings(
    stretches: list[Stretch],
    changed: dict[int, Stretch],
    transformation: Transformation,
    policy: Policy,
) -> Iterator[dict[int, Stretch]]:
    """Yield the axes to resample under each other way to read ONNX's coordinates."""
    if transformation == "tf_half_pixel_for_nn":
        # The formula shifts even an axis that is not resized. Runtimes leave those alone, or at
        # least the batch and the channels.
        every_axis = dict(enumerate(stretches))
        spatial = {axis: each for axis, each in every_axis.items() if axis > 1 or axis in changed}
        yield from (reading for reading in (every_axis, spatial) if reading != changed)
    if not any(each.fractional for each in stretches):
        return
    # `length_resized` may be the length before it is rounded, or after.
    by_corners = transformation in ("align_corners", "tf_crop_and_resize")
    if by_corners:
        yield {axis: replace(each, unrounded=True) for axis, each in changed.items()}
    if by_corners or policy != "stretch":
        yield _scaled_by_lengths(changed)


def _scaled_by_lengths(changed: dict[int, Stretch]) -> dict[int, Stretch]:
    return {axis: replace(x, scale=Fraction(x.length, x.size)) for axis, x in changed.items()}


def _has_another_length(stretch: Stretch) -> bool:
    """Return whether a runtime may get another length, by scaling the whole axis in float32."""
    return bool(np.floor(np.float32(stretch.size * stretch.scale)) != stretch.length)
