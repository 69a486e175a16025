"""What the quantized matrix products and convolutions share."""

import math
from collections.abc import Callable

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import finite, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType, round_to
from opconform_reference.core.openness import SETTLED
from opconform_reference.core.operand import FillContext, Operand, Versioned
from opconform_reference.core.outputs import Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.product.sums import sum_of_products
from opconform_reference.ops.quantize.parameters import (
    ShapeRule,
    levels,
    scale,
    shape_of_operand,
    zero_point,
)
from opconform_reference.ops.quantize.rounding import inexact_division, is_power_of_two, quantized

Product = Callable[[Array, Array], Array]


def per_tensor(values: Array | None) -> Array:
    """A single scale or zero point, in float64. A zero point that is left out is 0."""
    if values is None:
        return np.zeros(())
    require(values.size == 1, f"one scale or zero point is needed, not {list(values.shape)}")
    return values.astype(np.float64).reshape(())


def accumulated(product: Product, a: Array, b: Array) -> Expected:
    """An int32 product of whole numbers. They come in float64, which sums them exactly."""
    exact = np.asarray(product(a, b))
    return wrapping(exact.astype(np.int64).astype(np.int32), exact)


def requantized(
    product: Product,
    centred: tuple[Array, Array],
    scales: tuple[Array, Array, Array],
    y_zero_point: Array,
    terms: int,
    ctx: Context,
    bias: tuple[Array, Array] | None = None,
) -> Expected:
    """The quantized product of two operands, less their zero points, and a bias with its scale.

    The bound is that of a kernel which dequantizes first and sums floats. One that sums integers
    and then applies a single multiplier errs less.
    """
    (a, b), (a_scale, b_scale, y_scale) = centred, scales
    scale_dtype, y_dtype = ctx.dtype_at(1), ctx.dtype_at(7)
    a, b = a * a_scale, b * b_scale
    real = sum_of_products(product, (a, b), terms + 2, ctx, bias[0] * bias[1] if bias else None)
    quotient = real.value / y_scale

    of_sum, is_half = real.error, scale_dtype != "float32"
    if is_half:
        # Dequantized operands have the scales' dtype.
        stored_a, stored_b = round_to(a, scale_dtype), round_to(b, scale_dtype)
        of_sum = of_sum + product(np.abs(stored_a - a), np.abs(b))
        of_sum = of_sum + product(np.abs(stored_a), np.abs(stored_b - b))
    error = finite(of_sum / np.abs(y_scale))
    if is_half or ctx.lowered or not all(is_power_of_two(each).all() for each in scales):
        # The multiplier, or the sum and its quotient, are rounded to the scales' dtype.
        of_multiplier = 3 * scale_dtype.unit * np.abs(quotient)
        error = error + of_multiplier + inexact_division(quotient, y_dtype, ctx)
    unit = np.abs(a_scale).min(initial=np.inf) * np.abs(b_scale).min(initial=np.inf)
    openness = SETTLED
    if not ctx.dtype.is_float and (np.abs(real.value) > DType.INT32.limits[1] * unit).any():
        # ONNX lets a sum of 32 bits overflow, and it then wraps or saturates.
        total = product(*centred) + (bias[0] if bias else 0)
        for held in ((total + 2**31) % 2**32 - 2**31, np.clip(total, *DType.INT32.limits)):
            other = quantized(quotient * held / total, error, y_zero_point, y_dtype)
            openness |= may_give(held != total, other, ctx)
    return quantized(quotient, error, y_zero_point, y_dtype, advisory=openness)


def qlinear_operands(
    names: tuple[str, str],
    dtypes: Versioned,
    scale_dtypes: Versioned,
    second_shape: ShapeRule,
    terms: Callable[[FillContext], int],
) -> dict[str, Operand]:
    """Two quantized factors and a quantized result, each with a scale and a zero point."""
    first, second = names

    def output_step(fill_ctx: FillContext) -> float:
        """The scale at which a typical sum is 40 levels, so that few results saturate."""
        (a_mean, a_rms), (b_mean, b_rms) = (
            _moments(*fill_ctx.inputs[at : at + 3]) for at in (0, 3)
        )
        count = terms(fill_ctx)
        return (count * abs(a_mean * b_mean) + math.sqrt(count) * a_rms * b_rms) / 40 or 1.0

    return {
        first: Operand(value_range=levels),
        f"{first}_scale": scale(lambda _: 0.02, scale_dtypes),
        f"{first}_zero_point": zero_point(shape=shape_of_operand(1)),
        second: Operand(dtypes, shape=second_shape, value_range=levels),
        f"{second}_scale": scale(lambda _: 0.01, like=f"{first}_scale"),
        f"{second}_zero_point": zero_point(like=second, shape=shape_of_operand(4)),
        "y_scale": scale(output_step, like=f"{first}_scale"),
        "y_zero_point": zero_point(dtypes),
    }


def _moments(*operands: Array | None) -> tuple[float, float]:
    """Roughly the mean and the root mean square of data, once it is dequantized."""
    data, step, zero = (np.zeros(1) if x is None or not x.size else finite(x) for x in operands)
    real = (data - zero.mean()) * step.mean()
    return float(real.mean()), math.sqrt(np.square(real).mean())
