"""QuantizeLinear and DequantizeLinear: per tensor, per axis and in blocks."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_give, may_not_be_finite
from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import (
    BYTES,
    E8M0,
    FP4,
    FP6,
    FP8,
    INT2,
    INT4,
    Array,
    DType,
    Shape,
    round_to,
)
from opconform_reference.core.flushing import with_flushing
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import SETTLED, may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require, wrap_axis
from opconform_reference.ops.binary.division import DIVISION_STEPS
from opconform_reference.ops.quantize import op
from opconform_reference.ops.quantize.parameters import (
    FLOAT32,
    INT32,
    SCALES,
    levels,
    scale,
    shape_of_operand,
    zero_point,
)
from opconform_reference.ops.quantize.rounding import inexact_division, is_power_of_two, quantized

# This is `quantized`, with its zero point and its dtype already given.
Level = Callable[..., Expected]

REALS = SCALES | INT32
LEVELS = {10: BYTES, 19: BYTES | FP8, 21: BYTES | FP8 | INT4 | {DType.INT16, DType.UINT16}}
LEVELS[23] = LEVELS[24] = LEVELS[21] | FP4
LEVELS[25] = LEVELS[24] | INT2
LEVELS[28] = LEVELS[25] | FP6


def granularity(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    """Return the scale's default shape, a scalar unless the case sets `block_size` or `axis`."""
    shape, axis, block = list(shapes[0] or ()), attrs["axis"], attrs["block_size"]
    if not -len(shape) <= axis < len(shape):
        return ()
    if block > 0:
        shape[axis] = -(-shape[axis] // block)
        return tuple(shape)
    return () if axis == 1 else (shape[axis],)


def reals(fill_ctx: FillContext) -> ValueRange:
    return ValueRange(usual=None if fill_ctx.dtype.is_float else (-1000, 1000))


def step(fill_ctx: FillContext) -> float:
    """Return the scale at which the finite part of x about fills the quantized type."""
    x = fill_ctx.inputs[0]
    if x is None or fill_ctx.fill in ("ties", "extremes", "exhaustive"):
        return 1.0
    zero_dtype = fill_ctx.dtypes[2] if len(fill_ctx.dtypes) > 2 else None
    low, high = (zero_dtype or fill_ctx.attrs["output_dtype"] or DType.UINT8).limits
    return float(1.5 * np.abs(finite(x)).max(initial=0) / (high - low)) or 1.0


def unit_step(fill_ctx: FillContext) -> float:
    """Return the scale at which the quantized type spans a few units."""
    return float(1 / (fill_ctx.dtypes[0] or DType.UINT8).max)


def _quantize_operands(y_scale: Operand) -> dict[str, Operand]:
    y_zero_point = zero_point(LEVELS, usual="uint8", shape=shape_of_operand(1))
    return {"x": Operand(value_range=reals), "y_scale": y_scale, "y_zero_point": y_zero_point}


ADDED = {"axis": 13, "saturate": 19, "block_size": 21, "output_dtype": 21, "precision": 23}


@op(
    "QuantizeLinear",
    {10: FLOAT32 | INT32, 13: FLOAT32 | INT32},
    operands=_quantize_operands(scale(step, FLOAT32, shape=granularity)),
    added=ADDED,
)
@op(
    "QuantizeLinear",
    {19: REALS, 21: REALS},
    operands=_quantize_operands(scale(step, shape=granularity)),
    added=ADDED,
)
@op(
    "QuantizeLinear",
    dict.fromkeys((23, 24, 25, 28), REALS),
    operands=_quantize_operands(scale(step, {23: REALS, 24: REALS | E8M0}, shape=granularity)),
    added=ADDED,
)
def quantize_linear(
    x: Array,
    y_scale: Array,
    y_zero_point: Array | None = None,
    *,
    axis: int = 1,
    block_size: int = 0,
    output_dtype: DType | None = None,
    precision: DType | None = None,
    saturate: bool = True,
    ctx: Context,
) -> Expected:
    zero_dtype = None if y_zero_point is None else ctx.input_dtypes[2]
    dtype = zero_dtype or output_dtype or DType.UINT8
    require(output_dtype in (None, dtype), "`output_dtype` must be the zero point's dtype")
    require(dtype in LEVELS[max(21, ctx.since)], f"{dtype} is not a quantized dtype")
    require(precision is None or precision.is_float, "`precision` must be a float dtype")
    x = x.astype(np.float64)
    divisor, zero = _spread(y_scale, y_zero_point, x.shape, axis, block_size, ctx)
    level = functools.partial(quantized, zero_point=zero, dtype=dtype, saturate=saturate)
    # No quotient can be held in float8_e8m0fnu, and its powers of two divide exactly in float32.
    working = precision or (DType.FLOAT32 if ctx.dtype_at(1) in E8M0 else ctx.dtype_at(1))

    def divided(x: Array, divisor: Array) -> Expected:
        if working.is_float:
            y = _divided_as_floats(x, divisor, working, level, dtype, ctx)
        else:
            y = _divided_as_integers(x, divisor, level, ctx)
        if divisor.all():
            return y
        # ONNX does not speak of a scale of 0, so its quotients are as open as NaN is.
        undefined = may_give(divisor == 0, level(np.full(x.shape, np.nan), 0.0), ctx)
        return replace(y, advisory=undefined | y.advisory)

    return with_flushing(divided, x, divisor, ctx=ctx)


def _divided_as_integers(x: Array, divisor: Array, level: Level, ctx: Context) -> Expected:
    """Quantize with an int32 scale. ONNX's "int32 precision" may or may not truncate.

    Up to 2^24, float32 holds x exactly, and the bound is 0. Beyond that it is Div's, 5 u |q|.
    """
    quotient = x / divisor
    error = DIVISION_STEPS * ctx.u * np.abs(quotient) * (np.abs(x) > 2**24)
    truncated = may_give(x % divisor != 0, level(np.trunc(quotient), error), ctx)
    return level(quotient, error, advisory=truncated)


def _divided_as_floats(
    x: Array, divisor: Array, working: DType, level: Level, dtype: DType, ctx: Context
) -> Expected:
    """Quantize with a division in the dtype `working`.

    The bound on the quotient q is that of `inexact_division`, 5 u (|q| + R), or 0 for a scale that
    is a power of two. What x and the scale lose when they are rounded to `working` comes on top.
    """
    quotient = x / divisor
    stored_x, stored_divisor = round_to(x, working), round_to(divisor, working)
    operand_error = np.abs(stored_x - x) + np.abs(quotient * (stored_divisor - divisor))
    operand_error = operand_error / np.abs(stored_divisor)
    # In a half type, both a reciprocal and the quotient may be stored.
    storing_error = 2 * working.unit if working.unit > ctx.u else 0.0
    division_error = inexact_division(quotient, dtype, ctx) + storing_error * np.abs(quotient)
    exact = is_power_of_two(divisor) & (not ctx.lowered)
    error = (1 + storing_error) * finite(operand_error) + np.where(exact, 0.0, division_error)
    openness = SETTLED
    if (out_of_range := np.isfinite(quotient) & ~np.isfinite(operand_error)).any():
        openness = may_give(out_of_range, level(stored_x / stored_divisor, 0.0), ctx)
    return level(quotient, error, advisory=openness)


def _shifted_int32(inputs: Sequence[Array | None], attrs: Attrs) -> str | None:
    zero = inputs[2] if len(inputs) > 2 else None
    if zero is not None and zero.dtype == np.int32 and zero.any():
        return "ONNX says that the zero point of int32 is supposed to be 0"
    return None


@op(
    "DequantizeLinear",
    {opset: types | INT32 for opset, types in (LEVELS | {13: BYTES}).items()},
    operands={
        "x": Operand(value_range=levels),
        "x_scale": scale(
            unit_step, {10: FLOAT32, 19: SCALES, 24: SCALES | E8M0}, shape=granularity
        ),
        "x_zero_point": zero_point(shape=shape_of_operand(1)),
    },
    added={"axis": 13, "block_size": 21, "output_dtype": 23},
    ambiguity=_shifted_int32,
)
def dequantize_linear(
    x: Array,
    x_scale: Array,
    x_zero_point: Array | None = None,
    *,
    axis: int = 1,
    block_size: int = 0,
    output_dtype: DType | None = None,
    ctx: Context,
) -> Bounded:
    dtype = output_dtype or ctx.dtype_at(1)
    advice = "" if output_dtype else ": set `output_dtype`"
    require(dtype in SCALES, f"the output's dtype cannot be {dtype}{advice}")
    x = x.astype(np.float64)
    factor, zero = _spread(x_scale, x_zero_point, x.shape, axis, block_size, ctx)
    y = with_flushing(lambda factor: _scaled(x, zero, factor, dtype, ctx), factor, ctx=ctx)
    if ctx.dtype != "int32" or not zero.any():
        return y
    # That zero point is supposed to be 0: a kernel may ignore it, or let the difference wrap.
    openness = y.advisory
    for steps in (x, (x - zero + 2**31) % 2**32 - 2**31):
        other = _scaled(steps, np.zeros(()), factor, dtype, ctx)
        openness |= may_give(steps != x - zero, other, ctx)
    return replace(y, advisory=openness)


def _scaled(x: Array, zero: Array, factor: Array, dtype: DType, ctx: Context) -> Bounded:
    """Return (x - zero) factor, with the bound E = 2 u (|x| + |zero|) |factor|.

    Vector kernels compute x factor - zero factor, whose terms are rounded before they cancel. The 2
    covers that rounding and the subtraction.
    """
    steps = x - zero
    y = steps * factor

    # The product is taken in the output's dtype, so each factor may be rounded to it.
    stored_steps, stored_factor = round_to(steps, dtype), round_to(factor, dtype)
    operand_error = np.abs((stored_steps - steps) * factor)
    operand_error += np.abs(stored_steps * (stored_factor - factor))
    terms = (np.abs(x) + np.abs(zero)) * np.abs(factor)
    out_of_range = np.isfinite(y) & ~np.isfinite(operand_error)
    advisory = may_be(out_of_range, stored_steps * stored_factor)
    # The two terms of a vector kernel may overflow before they cancel.
    overflows = (zero != 0) & (terms > ctx.largest) & np.isfinite(x)
    advisory |= may_not_be_finite(overflows & np.isfinite(y))
    advisory |= may_be((overflows | np.isinf(factor)) & np.isinf(y), np.nan)
    return Bounded(y, finite(operand_error) + 2 * ctx.u * terms, dtype, advisory=advisory)


def _spread(
    scales: Array, zeros: Array | None, shape: Shape, axis: int, block_size: int, ctx: Context
) -> tuple[Array, Array]:
    """Return the scale and the zero point as float64, shaped to broadcast against the data."""
    zeros = np.zeros(scales.shape) if zeros is None else zeros
    alike = zeros.shape == scales.shape or zeros.size == scales.size == 1
    require(alike, "the scale and the zero point must have the same shape")
    require(scales.size == 1 or ctx.since >= 13, "before opset 13, there must be only one scale")
    require(block_size >= 0, "`block_size` must not be negative")

    def spread(values: Array) -> Array:
        if values.size == 1 and values.ndim <= 1 and not block_size:
            return values.reshape(())
        along = wrap_axis(axis, len(shape))
        if not block_size:
            require(values.shape == (shape[along],), f"axis {axis} needs {shape[along]} scales")
            return values.reshape((-1,) + (1,) * (len(shape) - along - 1))
        blocks = granularity([shape], {"axis": axis, "block_size": block_size})
        require(
            values.shape == blocks, f"blocks of {block_size} need scales of shape {list(blocks)}"
        )
        return np.take(values, np.arange(shape[along]) // block_size, along)

    return spread(scales.astype(np.float64)), spread(zeros.astype(np.float64))
