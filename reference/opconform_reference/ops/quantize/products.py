"""What the quantized matrix products and convolutions share."""

import math
from collections.abc import Callable, Sequence
from typing import Any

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
    """Return a single scale or zero point as float64. A zero point that is left out is 0."""
    if values is None:
        return np.zeros(())
    require(values.size == 1, f"one scale or zero point is needed, not {list(values.shape)}")
    return values.astype(np.float64).reshape(())


def unlike_parameters(inputs: Sequence[Any]) -> str | None:
    """Return why a QLinear op may refuse its scales and zero points, if it may."""
    if any(inputs[at].size != inputs[at + 1].size for at in (1, 4)):
        return "ONNX says that a scale and its zero point have the same shape"
    return None


def accumulated(product: Product, a: Array, b: Array) -> Expected:
    """Return the int32 product of whole numbers. They come as float64, which sums them exactly."""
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
    """Return the quantized product of two operands, plus a bias that comes with its scale.

    `centred` holds the operands less their zero points. The bound on the quotient q is:

        E = (n + 3) u S / y_scale + 3 u |q| + 5 u (|q| + R)

    The first term is for a kernel that dequantizes and then sums floats: a sum's n + 1 roundings,
    and one for each dequantized factor. A kernel that sums integers errs less. The second is for
    the multiplier, in the scales' dtype, and the third is `inexact_division`. Those two are 0 if
    all the scales are float32 powers of two.
    """
    (a, b), (a_scale, b_scale, y_scale) = centred, scales
    scale_dtype, y_dtype = ctx.dtype_at(1), ctx.dtype_at(7)
    a, b = a * a_scale, b * b_scale
    real = sum_of_products(product, (a, b), terms + 2, ctx, bias[0] * bias[1] if bias else None)
    quotient = real.value / y_scale

    sum_error, is_half = real.error, scale_dtype != "float32"
    if is_half:
        # Dequantized operands have the scales' dtype.
        stored_a, stored_b = round_to(a, scale_dtype), round_to(b, scale_dtype)
        sum_error = sum_error + product(np.abs(stored_a - a), np.abs(b))
        sum_error = sum_error + product(np.abs(stored_a), np.abs(stored_b - b))
    error = finite(sum_error / np.abs(y_scale))
    if is_half or ctx.lowered or not all(is_power_of_two(each).all() for each in scales):
        # The multiplier, or the sum and its quotient, are rounded to the scales' dtype.
        multiplier_error = 3 * scale_dtype.unit * np.abs(quotient)
        error = error + multiplier_error + inexact_division(quotient, y_dtype, ctx)
    least_step = np.abs(a_scale).min(initial=np.inf) * np.abs(b_scale).min(initial=np.inf)
    openness = SETTLED
    if not ctx.dtype.is_float and (np.abs(real.value) > DType.INT32.limits[1] * least_step).any():
        # ONNX lets a sum of 32 bits overflow, and it then wraps or saturates.
        total = product(*centred) + (bias[0] if bias else 0)
        for overflowed in ((total + 2**31) % 2**32 - 2**31, np.clip(total, *DType.INT32.limits)):
            other = quantized(quotient * overflowed / total, error, y_zero_point, y_dtype)
            openness |= may_give(overflowed != total, other, ctx)
    return quantized(quotient, error, y_zero_point, y_dtype, advisory=openness)


def qlinear_operands(
    names: tuple[str, str],
    dtypes: Versioned,
    scale_dtypes: Versioned,
    second_shape: ShapeRule,
    terms: Callable[[FillContext], int],
) -> dict[str, Operand]:
    """Return the operands of a QLinear op: two factors, and three scales with zero points."""
    first, second = names

    def output_step(fill_ctx: FillContext) -> float:
        """Return the scale at which a typical sum is 40 levels, so that few results saturate."""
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
    """Return roughly the mean and the root mean square of data, once it is dequantized."""
    data, step, zero = (np.zeros(1) if x is None or not x.size else finite(x) for x in operands)
    real = (data - zero.mean()) * step.mean()
    return float(real.mean()), math.sqrt(np.square(real).mean())
