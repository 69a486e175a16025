"""RandomUniform and RandomNormal, and their forms that take the shape of a tensor."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from opconform_reference.core import error_function
from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, CLASSIC, FLOATS, Array, DType, Shape, round_to
from opconform_reference.core.op import Attrs
from opconform_reference.core.outputs import Expected, Law
from opconform_reference.core.validity import require
from opconform_reference.ops.random import op
from opconform_reference.ops.random.laws import CHANCE, first_of, own_draws, unlikely

_MADE = {1: FLOATS, 22: FLOATS | BF16}
_GIVEN = {1: CLASSIC, 22: CLASSIC | BF16}


def _size(shapes: Sequence[Shape | None], attrs: Attrs) -> int:
    return math.prod(max(size, 1) for size in attrs["shape"])


def _dtype(attrs: Attrs) -> DType:
    return DType(attrs["dtype"])


def _no_width(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    is_point = attrs["scale"] == 0 if "scale" in attrs else attrs["low"] == attrs["high"]
    return "ONNX does not say that a distribution may have no width" if is_point else None


@op("RandomUniform", _MADE, ambiguity=_no_width, dtype_from=_dtype, max_output_size=_size)
def random_uniform(
    *,
    shape: Ints,
    dtype: DType = DType.FLOAT32,
    low: float = 0.0,
    high: float = 1.0,
    seed: float | None = None,
    ctx: Context,
) -> Expected:
    return _uniform(shape, dtype, low, high, ctx)


@op("RandomUniformLike", _GIVEN, ambiguity=_no_width)
def random_uniform_like(
    x: Array,
    *,
    dtype: DType | None = None,
    low: float = 0.0,
    high: float = 1.0,
    seed: float | None = None,
    ctx: Context,
) -> Expected:
    return _uniform(x.shape, dtype or ctx.dtype, low, high, ctx)


@op("RandomNormal", _MADE, ambiguity=_no_width, dtype_from=_dtype, max_output_size=_size)
def random_normal(
    *,
    shape: Ints,
    dtype: DType = DType.FLOAT32,
    mean: float = 0.0,
    scale: float = 1.0,
    seed: float | None = None,
    ctx: Context,
) -> Expected:
    return _normal(shape, dtype, mean, scale, ctx)


@op("RandomNormalLike", _GIVEN, ambiguity=_no_width)
def random_normal_like(
    x: Array,
    *,
    dtype: DType | None = None,
    mean: float = 0.0,
    scale: float = 1.0,
    seed: float | None = None,
    ctx: Context,
) -> Expected:
    return _normal(x.shape, dtype or ctx.dtype, mean, scale, ctx)


def _uniform(shape: Shape, dtype: DType, low: float, high: float, ctx: Context) -> Expected:
    _require_valid(shape, dtype, ctx)
    require(-math.inf < low <= high < math.inf, "`low` and `high` must be finite, and in order")
    width, largest = high - low, max(abs(low), abs(high))
    error = _arithmetic(ctx) * largest * (width > 0)
    moved = (_arithmetic(ctx) + 2 * dtype.unit) * largest + dtype.min_subnormal
    ends = round_to(np.array([low - error, high + error]), dtype)

    def problem(outputs: Mapping[int, Array]) -> str | None:
        y = outputs[0]
        if (outside := _outside(y, *ends)) or not width or not np.isfinite(ends).all():
            return outside
        # Rounding may carry a draw past an end, but the tests hold only for ranks from 0 to 1.
        return unlikely(np.clip((y - low) / width, 0, 1), moved / width)

    return _drawn(low + width * own_draws(shape), dtype, ends, Law(problem))


def _normal(shape: Shape, dtype: DType, mean: float, scale: float, ctx: Context) -> Expected:
    _require_valid(shape, dtype, ctx)
    require(
        math.isfinite(mean) and 0 <= scale < math.inf,
        "`mean` and `scale` must be finite, and `scale` must not be negative",
    )
    # Each of n draws lies beyond z deviations with a chance of at most 2 exp(-z^2 / 2).
    reach = scale * math.sqrt(2 * math.log(2 * max(math.prod(shape), 1) / CHANCE))
    error = _arithmetic(ctx) * (abs(mean) + reach) * (scale > 0)
    ends = round_to(np.array([mean - reach - error, mean + reach + error]), dtype)

    def problem(outputs: Mapping[int, Array]) -> str | None:
        y = outputs[0]
        if (outside := _outside(y, *ends)) or not scale or not np.isfinite(ends).all():
            return outside
        # The density is at most 0.4, and z times the density at most 0.25. The 2 is a margin for
        # a kernel that starts from uniform numbers with only the dtype's digits.
        moved = (_arithmetic(ctx) + 2 * dtype.unit) * (0.4 * abs(mean) / scale + 0.25 + 2)
        ranks = 0.5 + error_function.erf((y - mean) / (scale * math.sqrt(2))) / 2
        return unlikely(ranks, moved + 0.4 * dtype.min_subnormal / scale)

    radius, angle = own_draws((2, *shape))
    z = np.sqrt(-2 * np.log1p(-radius)) * np.cos(2 * np.pi * angle)
    return _drawn(mean + scale * z, dtype, ends, Law(problem))


def _require_valid(shape: Shape, dtype: DType, ctx: Context) -> None:
    require(dtype in _MADE[ctx.since], f"the output can't be {dtype}: give a float `dtype`")
    require(min(shape, default=0) >= 0 and len(shape) <= 32, f"{list(shape)} is no shape")


def _arithmetic(ctx: Context) -> float:
    """Return the relative error of scaling and shifting a draw, by attrs that are float32."""
    return 4 * max(ctx.u, DType.FLOAT32.unit)


def _outside(y: Array, low: float, high: float) -> str | None:
    return first_of(~((low <= y) & (y <= high)), y, f"lie outside [{low:.7g}, {high:.7g}]")


def _drawn(y: Array, dtype: DType, ends: Array, law: Law) -> Expected:
    low, high = (np.full(np.shape(y), end) for end in ends)
    return Expected(np.asarray(y), dtype, between=(low, high), law=law)
