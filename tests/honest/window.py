"""Right pools and resizes, each computed in a different way."""

import functools
import itertools
import math
from fractions import Fraction

import numpy as np

import opconform

FLOATS = ["float16", "bfloat16", "float32", "float64"]


def widened(x):
    return x if x.dtype == np.float64 else x.astype(np.float32)


def gathered(x, kernel_shape, strides, dilations, pads, auto_pad, ceil_mode):
    """Flat indices within a plane as [taps, *output]: -1 in the padding, and -2 past it."""
    rank = x.ndim - 2
    pads = pads or (0,) * 2 * rank
    axes = []
    for i, size in enumerate(x.shape[2:]):
        stride, dilation = strides[i] if strides else 1, dilations[i] if dilations else 1
        span, before, after = dilation * (kernel_shape[i] - 1) + 1, pads[i], pads[i + rank]
        if auto_pad.startswith("SAME"):
            total = max((math.ceil(size / stride) - 1) * stride + span - size, 0)
            before = (total + (auto_pad == "SAME_LOWER")) // 2
            after = total - before
        starts = list(range(-before, size + after - span + 1, stride))
        following = len(starts) * stride - before
        left_over = following - stride + span < size + after
        if ceil_mode and auto_pad == "NOTSET" and left_over and following < size:
            starts.append(following)
        axes.append(([np.array(starts, int) + tap for tap in range(0, span, dilation)], after))
    taps = []
    for places in itertools.product(*(places for places, _ in axes)):
        flat, padding, past = 0, False, False
        for place, size, (_, after) in zip(np.ix_(*places), x.shape[2:], axes, strict=True):
            flat = flat * size + place
            padding = padding | (place < 0) | (place >= size)
            past = past | (place >= size + after)
        taps.append(np.where(past, -2, np.where(padding, -1, flat)))
    return np.stack(taps)


def taken(x, taps, filler):
    """The elements under the taps, as [taps, batch, channels, *output]."""
    planes = x.reshape(*x.shape[:2], math.prod(x.shape[2:]))
    planes = np.concatenate([planes, np.full((*x.shape[:2], 2), filler, x.dtype)], 2)
    return np.moveaxis(planes[:, :, taps], 2, 0)


def sequential(terms):
    return np.cumsum(terms, 0)[-1]


def pairwise(terms):
    half = len(terms) // 2
    if len(terms) % 2:
        return terms[0] if len(terms) == 1 else pairwise(terms[1:]) + terms[0]
    return pairwise(terms[:half] + terms[half:])


def plain_norm(terms, p):
    return sequential(np.abs(terms) ** p) ** terms.dtype.type(1 / p)


def scaled_norm(terms, p):
    top = np.abs(terms).max(0)
    top = np.where(np.isfinite(top) & (top > 0), top, 1)
    return pairwise(np.abs(terms / top) ** p) ** terms.dtype.type(1 / p) * top


def norm_by_logarithms(terms, p):
    if p <= 2:
        return plain_norm(terms[::-1], p)
    return np.exp(np.log(pairwise(np.exp(p * np.log(np.abs(terms))))) / p)


def pools(name, mean, norm):
    target = opconform.Target(f"window-{name}")

    @target.kernel("AveragePool", dtypes=FLOATS)
    def average_pool(x, *, count_include_pad, **geometry):
        taps = gathered(x, **geometry)
        terms = taken(widened(x), taps, 0)
        count = (taps >= (-1 if count_include_pad else 0)).sum(0).astype(terms.dtype)
        return mean(terms, count).astype(x.dtype)

    @target.kernel("GlobalAveragePool", dtypes=FLOATS)
    def global_average_pool(x):
        terms = np.moveaxis(widened(x).reshape(*x.shape[:2], math.prod(x.shape[2:])), 2, 0)
        y = mean(terms, terms.dtype.type(len(terms)))
        return y.reshape(y.shape + (1,) * (x.ndim - 2)).astype(x.dtype)

    @target.kernel("LpPool", dtypes=FLOATS)
    def lp_pool(x, *, p, **geometry):
        return norm(taken(widened(x), gathered(x, **geometry), 0), p).astype(x.dtype)

    return target


SEQUENTIAL = pools("sequential", lambda terms, n: sequential(terms) / n, plain_norm)
PAIRWISE = pools("pairwise", lambda terms, n: pairwise(terms) * (1 / n), scaled_norm)
WEIGHTED = pools("weighted", lambda terms, n: sequential(terms * (1 / n)), norm_by_logarithms)


@SEQUENTIAL.kernel("MaxPool", dtypes=FLOATS)
def max_pool_naming_the_last_maximum(x, *, storage_order, **geometry):
    if storage_order:
        raise opconform.Unsupported("row-major only")
    taps = gathered(x, **geometry)
    values = taken(widened(x), taps, -np.inf)
    y = values.max(0)
    within = np.where(values == y, taps[:, None, None], -1).max(0)
    planes = np.arange(math.prod(x.shape[:2])).reshape(x.shape[:2] + (1,) * (x.ndim - 2))
    return y.astype(x.dtype), within + planes * math.prod(x.shape[2:])


def add_max_pool(target, greater):
    @target.kernel("MaxPool", dtypes=FLOATS)
    def max_pool(x, **geometry):
        del geometry["storage_order"]
        values = taken(widened(x), gathered(x, **geometry), -np.inf)
        return functools.reduce(greater, values, -np.inf).astype(x.dtype)

    @target.kernel("GlobalMaxPool", dtypes=FLOATS)
    def global_max_pool(x):
        values = np.moveaxis(widened(x).reshape(*x.shape[:2], math.prod(x.shape[2:])), 2, 0)
        y = functools.reduce(greater, values, np.full(x.shape[:2], -np.inf))
        return y.reshape(y.shape + (1,) * (x.ndim - 2)).astype(x.dtype)


add_max_pool(PAIRWISE, np.fmax)
add_max_pool(WEIGHTED, lambda a, b: np.where(a > b, a, b))  # as x86's instructions treat NaN


def coordinates(real, transformation, size, length, scale, reciprocal):
    """ONNX's formulas, in the kernel's precision."""
    i, half, scale = np.arange(length).astype(real), real(0.5), real(scale)
    shrunk = (lambda v: v * (1 / scale)) if reciprocal else (lambda v: v / scale)
    if length == 1 and transformation in ("align_corners", "pytorch_half_pixel"):
        return i
    if transformation == "align_corners":
        return i * real((size - 1) / (length - 1)) if reciprocal else i * (size - 1) / (length - 1)
    if transformation == "asymmetric":
        return shrunk(i)
    if transformation == "half_pixel_symmetric":
        return real(size / 2) * (1 - length / (scale * size)) + shrunk(i + half) - half
    return shrunk(i + half) - half


def expanded_cubic(t, a):
    inner = (a + 2) * t**3 - (a + 3) * t**2 + 1
    return np.where(t <= 1, inner, np.where(t < 2, a * t**3 - 5 * a * t**2 + 8 * a * t - 4 * a, 0))


def horner_cubic(t, a):
    inner = ((a + 2) * t - (a + 3)) * t * t + 1
    return np.where(t <= 1, inner, np.where(t < 2, ((a * t - 5 * a) * t + 8 * a) * t - 4 * a, 0))


def axis_by_axis(x, filters):
    for axis, sources, weights in filters:
        rows = np.moveaxis(x, axis, -1)
        x = np.moveaxis(sequential(np.moveaxis(rows[..., sources] * weights, -1, 0)), -1, axis)
    return x


def by_differences(x, filters):
    """The heaviest tap, plus the weighted differences from it."""
    for axis, sources, weights in reversed(filters):
        rows = np.moveaxis(x, axis, -1)
        base = rows[..., sources[np.arange(len(sources)), weights.argmax(1)]]
        x = np.moveaxis(base + ((rows[..., sources] - base[..., None]) * weights).sum(-1), -1, axis)
    return x


def all_at_once(x, filters):
    """One sum over the whole neighbourhood."""
    y = 0
    for taps in itertools.product(*(range(sources.shape[1]) for _, sources, _ in filters)):
        term, weight = x, 1
        for tap, (axis, sources, weights) in zip(taps, filters, strict=True):
            term = term.take(sources[:, tap], axis)
            weight = weight * weights[:, tap].reshape(-1, *[1] * (x.ndim - axis - 1))
        y = y + term * weight
    return y


def add_resize(target, combine, cubic, reciprocal):
    @target.kernel("Resize", dtypes=FLOATS)
    def resize(
        x,
        *,
        scales,
        sizes,
        coordinate_transformation_mode,
        mode,
        cubic_coeff_a,
        antialias,
        exclude_outside,
    ):
        if mode == "nearest" or coordinate_transformation_mode.startswith("tf_"):
            raise opconform.Unsupported("filters over the whole input only")
        wide, filters = widened(x), []
        place = functools.partial(coordinates, wide.dtype.type, coordinate_transformation_mode)
        for axis, size in enumerate(x.shape):
            scale = Fraction(scales[axis]) if scales else Fraction(sizes[axis], size)
            if scale == 1:
                continue
            places = place(size, int(size * scale), float(scale), reciprocal)
            shrink = wide.dtype.type(min(float(scale), 1) if antialias else 1)
            reach = math.ceil((2 if mode == "cubic" else 1) / shrink)
            taps = np.floor(places)[:, None] + np.arange(1 - reach, reach + 1, dtype=wide.dtype)
            t = np.abs(taps - places[:, None]) * shrink
            weights = cubic(t, cubic_coeff_a) if mode == "cubic" else np.maximum(1 - t, 0)
            if exclude_outside:
                weights = weights * ((taps >= 0) & (taps < size))
            if exclude_outside or antialias:
                weights = weights / weights.sum(1, keepdims=True)
            filters.append((axis, np.clip(taps, 0, size - 1).astype(int), weights))
        return combine(wide, filters).astype(x.dtype)


add_resize(SEQUENTIAL, axis_by_axis, horner_cubic, reciprocal=False)
add_resize(PAIRWISE, by_differences, horner_cubic, reciprocal=True)
add_resize(WEIGHTED, all_at_once, expanded_cubic, reciprocal=True)

TARGETS = [SEQUENTIAL, PAIRWISE, WEIGHTED]
