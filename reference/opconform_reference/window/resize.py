"""Resize."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Literal

import numpy as np

from opconform_reference import bounds
from opconform_reference.attr import Floats, Ints
from opconform_reference.context import Context
from opconform_reference.dtypes import BF16, CLASSIC, FORMATS, Array, Shape, limits
from opconform_reference.op import Attrs, op
from opconform_reference.operand import Domain, Drawing
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.validity import require, wrap_axes
from opconform_reference.window.filters import Filter, filter_at
from opconform_reference.window.sampling import HALF, NearestMode, Stretch, Transformation, samples

Policy = Literal["stretch", "not_larger", "not_smaller"]


def _room_to_interpolate(drawing: Drawing) -> Domain:
    """Differences of neighbours, and a cubic's overshoot, must not overflow."""
    if drawing.attrs["mode"] == "nearest" or drawing.dtype not in FORMATS:
        return Domain()
    high = FORMATS[drawing.dtype].max / 16
    return Domain(-high, high)


def _stretches_for(shape: Shape, attrs: Attrs) -> list[Stretch]:
    roi = attrs["roi"] if attrs["coordinate_transformation_mode"] == "tf_crop_and_resize" else None
    extent = attrs["scales"], attrs["sizes"], attrs["keep_aspect_ratio_policy"]
    return _stretches(shape, attrs["axes"], roi, *extent)


def _largest_stage(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    """Axes are resized one by one, so those that grow may all come first."""
    stretches = _stretches_for(shapes[0] or (), attrs)
    return math.prod(max(each.size, each.length) for each in stretches)


def _doubt(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if attrs["scales"] and attrs["keep_aspect_ratio_policy"] != "stretch":
        return "ONNX's own checks refuse a `keep_aspect_ratio_policy` beside `scales`"
    if any(each.length == 0 for each in _stretches_for(inputs[0].shape, attrs)[1:]):
        return "ONNX does not speak of a result with no channels or no pixels"
    return None


@op(
    "Resize",
    {11: CLASSIC, **dict.fromkeys((13, 18, 19), CLASSIC | BF16)},
    domain=_room_to_interpolate,
    added={
        "antialias": 18,
        "axes": 18,
        "keep_aspect_ratio_policy": 18,
        "coordinate_transformation_mode=half_pixel_symmetric": 19,
    },
    removed={"coordinate_transformation_mode=tf_half_pixel_for_nn": 13},
    doubt=_doubt,
    growth=_largest_stage,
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
    if 0 in shape:
        return Expected(np.zeros(shape, x.dtype))

    unsettled = np.full(shape, any(_is_open(each, transformation, policy) for each in stretches))
    unsettled |= bool(scales) and any(map(_has_another_length, stretches))
    if transformation == "tf_half_pixel_for_nn" and any(each.unchanged for each in stretches):
        # The formula would shift even an axis that is not resized; runtimes leave that alone.
        unsettled |= mode != "nearest" or "ceil" in nearest_mode
    outside = np.zeros(shape, bool)
    filters = {}
    for axis, stretch in enumerate(stretches):
        if stretch.unchanged:
            continue
        along = (slice(None),) + (None,) * (x.ndim - axis - 1)
        taken = samples(stretch, transformation, ctx)
        if crops:
            beyond, borderline = taken.outside()
            outside |= beyond[along]
            unsettled |= borderline[along]
        if mode == "nearest":
            sources, borderline = taken.nearest(nearest_mode)
            x = np.take(x, sources, axis)
            unsettled |= borderline[along]
        else:
            width = max(float(1 / stretch.scale), 1.0) if antialias else 1.0
            cubic_a = cubic_coeff_a if mode == "cubic" else None
            filters[axis] = filter_at(taken, cubic_a, width, exclude_outside, ctx)

    filler = _extrapolated(extrapolation_value, x, ctx)
    unsettled |= outside & (filler != extrapolation_value and not bounds.is_float(x))
    if not filters:
        return Expected(np.where(outside, filler, x), advisory=unsettled)
    y = _interpolated(x, filters, ctx)
    return Bounded(
        np.where(outside, filler, y.value),
        np.where(outside, 0.0, y.error),
        ctx.dtype,
        advisory=unsettled | (y.advisory & ~outside),
    )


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
    require(len(scales or sizes or ()) == len(axes), f"give {len(axes)} scales or sizes")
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


def _is_open(stretch: Stretch, transformation: Transformation, policy: Policy) -> bool:
    """Whether the specification can be read to give this axis other coordinates."""
    if transformation == "align_corners" and stretch.length == 1 < stretch.size:
        return True  # the formula divides by zero
    # The length before rounding, or after?
    either = policy != "stretch" or transformation in ("align_corners", "tf_crop_and_resize")
    return either and stretch.fractional


def _has_another_length(stretch: Stretch) -> bool:
    """Runtimes apply a scale in float32, and to the whole axis even when they crop it."""
    return bool(np.floor(np.float32(stretch.size * stretch.scale)) != stretch.length)


def _extrapolated(value: float, x: Array, ctx: Context) -> Array:
    if bounds.is_float(x):
        return np.array(value)
    low, high = limits(ctx.dtype)
    return np.array(min(max(int(value), low), high) if math.isfinite(value) else 0, x.dtype)


def _interpolated(x: Array, filters: dict[int, Filter], ctx: Context) -> Bounded:
    y = x.astype(np.float64)
    magnitude, error, nans = np.abs(bounds.finite(y)), np.zeros(x.shape), np.isnan(y)
    terms = 1
    for axis, each in filters.items():
        sizes = np.abs(each.weights)
        y = each.apply(y, axis, each.weights)
        error = each.apply(error, axis, sizes) + each.apply(magnitude + error, axis, each.errors)
        magnitude = each.apply(magnitude, axis, sizes)
        nans = each.apply(nans, axis, sizes > each.errors) > 0
        terms *= np.count_nonzero(each.errors, 1).max()
    # A kernel may add up the whole neighbourhood at once.
    error += bounds.sum_of(y, magnitude, terms, ctx).error + len(filters) * ctx.u * magnitude
    # Excluding every tap leaves no weights.
    unsettled = ~np.isfinite(error)
    if bounds.is_float(x):
        # Kernels differ in which weights of 0 they multiply by, and so in how far NaN spreads.
        unsettled |= (not np.isfinite(x).all()) & ~nans
        return Bounded(y, bounds.finite(error), advisory=unsettled)
    # ONNX does not say how an integer result is rounded, or what becomes of one that overshoots.
    low, high = limits(ctx.dtype)
    unsettled |= (y < low - 0.5) | (y > high + 0.5) | (ctx.dtype == "bool")
    return Bounded(bounds.finite(y), bounds.finite(error) + 0.5, advisory=unsettled)
