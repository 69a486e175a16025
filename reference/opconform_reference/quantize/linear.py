"""QuantizeLinear and DequantizeLinear: per tensor, per axis and in blocks."""

from collections.abc import Sequence

import numpy as np

from opconform_reference.attr import DType
from opconform_reference.binary.division import DIVISION_STEPS
from opconform_reference.bounds import finite, subnormal
from opconform_reference.context import Context
from opconform_reference.dtypes import BYTES, FORMATS, FP8, Array, Shape, limits, round_to
from opconform_reference.op import Attrs, op
from opconform_reference.operand import Domain, Drawing, Operand
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.quantize.parameters import (
    FLOAT32,
    INT32,
    SCALES,
    levels,
    scale,
    shape_of_operand,
    zero_point,
)
from opconform_reference.quantize.rounding import inexact_division, is_power_of_two, quantized
from opconform_reference.validity import require, wrap_axis

REALS = SCALES | INT32
LEVELS = {10: BYTES, 19: BYTES | FP8, 21: BYTES | FP8 | {"int16", "uint16"}}


def granularity(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    """One scale for the tensor, unless the case sets `block_size` or moves `axis`."""
    shape, axis, block = list(shapes[0] or ()), attrs["axis"], attrs["block_size"]
    if not -len(shape) <= axis < len(shape):
        return ()
    if block > 0:
        shape[axis] = -(-shape[axis] // block)
        return tuple(shape)
    return () if axis == 1 else (shape[axis],)


def reals(drawing: Drawing) -> Domain:
    return Domain(usual=None if drawing.dtype in FORMATS else (-1000, 1000))


def step(drawing: Drawing) -> float:
    """The scale at which the finite part of x about fills the quantized type."""
    x = drawing.inputs[0]
    if x is None or drawing.fill in ("ties", "extremes", "exhaustive"):
        return 1.0
    zero_dtype = drawing.dtypes[2] if len(drawing.dtypes) > 2 else None
    low, high = limits(zero_dtype or drawing.attrs["output_dtype"] or "uint8")
    return float(1.5 * np.abs(finite(x)).max(initial=0) / (high - low)) or 1.0


def unit_step(drawing: Drawing) -> float:
    """The scale at which the quantized type spans a few units."""
    return float(1 / limits(drawing.dtypes[0] or "uint8")[1])


def _quantize_operands(y_scale: Operand) -> dict[str, Operand]:
    y_zero_point = zero_point(LEVELS, usual="uint8", shape=shape_of_operand(1))
    return {"x": Operand(domain=reals), "y_scale": y_scale, "y_zero_point": y_zero_point}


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
    {23: REALS, 24: REALS},
    operands=_quantize_operands(scale(step, REALS, shape=granularity)),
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
    dtype = zero_dtype or output_dtype or "uint8"
    require(output_dtype in (None, dtype), "`output_dtype` is not the zero point's dtype")
    require(dtype in LEVELS[21], f"{dtype} is not a quantized dtype")
    require(precision is None or precision in FORMATS, "`precision` must be a float dtype")
    x = x.astype(np.float64)
    divisor, zero = _spread(y_scale, y_zero_point, x.shape, axis, block_size, ctx)
    quotient = x / divisor

    working = precision or ctx.input_dtypes[1] or ""
    if working not in FORMATS:
        # An int32 scale asks for "int32 precision", which may or may not truncate.
        error = DIVISION_STEPS * ctx.u * np.abs(quotient) * (np.abs(x) > 2**24)
        return quantized(quotient, error, zero, dtype, saturate, advisory=x % divisor != 0)

    stored_x, stored_divisor = round_to(x, working), round_to(divisor, working)
    of_operands = np.abs(stored_x - x) + np.abs(quotient * (stored_divisor - divisor))
    # In a half type, both a reciprocal and the quotient may be stored.
    stores = 2 * FORMATS[working].unit if FORMATS[working].unit > ctx.u else 0.0
    of_division = inexact_division(quotient, dtype, ctx) + stores * np.abs(quotient)
    exact = is_power_of_two(divisor) & (not ctx.lowered)
    error = (1 + stores) * of_operands / np.abs(stored_divisor) + np.where(exact, 0.0, of_division)
    out_of_range = np.isfinite(quotient) & ~np.isfinite(error)
    advisory = out_of_range | subnormal(divisor, ctx) | (divisor == 0)
    return quantized(quotient, error, zero, dtype, saturate, advisory)


@op(
    "DequantizeLinear",
    {10: BYTES | INT32, 13: BYTES | INT32, 19: LEVELS[19] | INT32}
    | dict.fromkeys((21, 23, 24), LEVELS[21] | INT32),
    operands={
        "x": Operand(domain=levels),
        "x_scale": scale(unit_step, {10: FLOAT32, 19: SCALES}, shape=granularity),
        "x_zero_point": zero_point(shape=shape_of_operand(1)),
    },
    added={"axis": 13, "block_size": 21, "output_dtype": 23},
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
    dtype = output_dtype or ctx.input_dtypes[1] or ""
    require(dtype in SCALES, f"{dtype} is not a dtype to dequantize to")
    x = x.astype(np.float64)
    factor, zero = _spread(x_scale, x_zero_point, x.shape, axis, block_size, ctx)
    steps = x - zero
    y = steps * factor

    # The product is taken in the output's dtype, so each factor may be rounded to it.
    stored_steps, stored_factor = round_to(steps, dtype), round_to(factor, dtype)
    of_operands = np.abs((stored_steps - steps) * factor)
    of_operands += np.abs(stored_steps * (stored_factor - factor))
    # Vector kernels compute x * scale - zero_point * scale, whose terms are rounded apart.
    of_product = 2 * ctx.u * (np.abs(x) + np.abs(zero)) * np.abs(factor)
    out_of_range = np.isfinite(y) & ~np.isfinite(of_operands)
    int32_is_shifted = (zero != 0) & (ctx.dtype == "int32")
    advisory = out_of_range | int32_is_shifted | subnormal(factor, ctx)
    return Bounded(y, finite(of_operands) + of_product, dtype, advisory=advisory)


def _spread(
    scales: Array, zeros: Array | None, shape: Shape, axis: int, block_size: int, ctx: Context
) -> tuple[Array, Array]:
    """The scale and the zero point in float64, shaped to broadcast to the data."""
    zeros = np.zeros(scales.shape) if zeros is None else zeros
    alike = zeros.shape == scales.shape or zeros.size == scales.size == 1
    require(alike, "the scale and the zero point must have the same shape")
    require(scales.size == 1 or ctx.since >= 13, "before opset 13 there is only one scale")
    require(block_size >= 0, "`block_size` must not be negative")

    def spread(values: Array) -> Array:
        if values.size == 1 and values.ndim <= 1 and not block_size:
            return values.reshape(())
        along = wrap_axis(axis, len(shape))
        if not block_size:
            require(values.shape == (shape[along],), f"axis {axis} needs {shape[along]} scales")
            return values.reshape((-1,) + (1,) * (len(shape) - along - 1))
        blocks = granularity([shape], {"axis": axis, "block_size": block_size})
        require(values.shape == blocks, f"blocks of {block_size} need {list(blocks)} scales")
        return np.take(values, np.arange(shape[along]) // block_size, along)

    return spread(scales.astype(np.float64)), spread(zeros.astype(np.float64))
