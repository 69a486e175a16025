"""DynamicQuantizeLinear."""

from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType, round_to
from opconform_reference.core.flushing import flushed
from opconform_reference.core.openness import (
    SETTLED,
    Openness,
    may_be,
    may_be_anything,
    may_lie_between,
)
from opconform_reference.core.operand import FillContext, Operand
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.ops.binary.arithmetic import addends
from opconform_reference.ops.binary.division import DIVISION_STEPS
from opconform_reference.ops.quantize import op
from opconform_reference.ops.quantize.rounding import inexact_division, is_power_of_two, quantized

# The scale has the bound E = 6 u scale: one rounding for max - min, and Div's 5.
SCALE_STEPS = 1 + DIVISION_STEPS


def with_unit_scale(x: Array, fill_ctx: FillContext) -> Array:
    """For the `ties` fill, make x span 255, so that halves are ties and the zero point is odd."""
    if fill_ctx.fill != "ties" or x.size < 3:
        return x
    return np.concatenate([[-101], x.ravel()[1:-1], [154]]).reshape(x.shape)


@op(
    "DynamicQuantizeLinear",
    {11: frozenset({DType.FLOAT32})},
    operands={"x": Operand(value_range=addends, adjust=with_unit_scale)},
    outputs=3,
    ambiguity=lambda inputs, attrs: (
        None if inputs[0].size else "ONNX gives no range for an empty x"
    ),
)
def dynamic_quantize_linear(x: Array, *, ctx: Context) -> tuple[Expected, Bounded, Expected]:
    scale = _scale_of(x)
    y, zero_point = _levels(x, scale, ctx)
    y_open, scale_open, zero_point_open = _left_open(x, scale, ctx)
    return (
        replace(y, advisory=y_open | y.advisory),
        Bounded(scale, SCALE_STEPS * ctx.u * scale, advisory=scale_open),
        replace(zero_point, advisory=zero_point_open | zero_point.advisory),
    )


def _scale_of(x: Array) -> Array:
    span = x.max(initial=0.0) - x.min(initial=0.0)
    return np.asarray(span / 255 if span else 1.0)


def _levels(x: Array, scale: Array, ctx: Context) -> tuple[Expected, Expected]:
    """Return the quantized x and its zero point.

    Each quotient q inherits the scale's 6 roundings on top of `inexact_division`, so its bound is
    E = 11 u |q| + 5 u R. It is 0 if the scale is a power of two.
    """
    exact = is_power_of_two(scale) and not ctx.lowered

    def level(real: Array, zero_point: Array | int) -> Expected:
        quotient = real / scale
        error = SCALE_STEPS * ctx.u * np.abs(quotient) + inexact_division(
            quotient, DType.UINT8, ctx
        )
        return quantized(quotient, 0.0 if exact else error, zero_point, DType.UINT8)

    zero_point = level(-x.min(initial=0.0), 0)
    y = level(x, zero_point.value)
    # A zero point near a tie may go either way, and takes every level with it.
    lower, upper = (level(x, each).between for each in zero_point.between or ())
    if lower and upper:
        y = replace(y, between=(lower[0], upper[1]))
    return y, zero_point


def _left_open(x: Array, scale: Array, ctx: Context) -> tuple[Openness, Openness, Openness]:
    """Return what else each output may be, where the scale is not a normal number."""
    # A scale of 0 or infinity makes each quotient 0, infinite or NaN.
    at_an_end = may_be(True, 0, 255)
    if not x.size:
        return SETTLED, may_be(True, 0.0), at_an_end
    if np.isnan(scale):
        # A maximum that drops NaN may drop the elements before it too. The range is then that of
        # any part of x, and so no level can be ruled out.
        widest = _scale_of(x[~np.isnan(x)]) * (1 + SCALE_STEPS * ctx.u)
        scales = may_lie_between(True, 0.0, widest) | may_be(True, 1.0)
        return may_be_anything(True), scales, may_be_anything(True)
    if scale > ctx.largest / 255:
        return at_an_end, may_be(True, np.inf), at_an_end
    if scale >= ctx.floor:
        return SETTLED, SETTLED, SETTLED
    # A subnormal scale has few digits. If it is flushed, the range may count as empty.
    y_open = zero_point_open = at_an_end
    for reading in (x, flushed(x, ctx)):
        y, zero_point = _levels(reading, round_to(_scale_of(reading), "float32"), ctx)
        y_open |= may_give(True, y, ctx)
        zero_point_open |= may_give(True, zero_point, ctx)
    return y_open, may_be(True, 1.0), zero_point_open
