"""DynamicQuantizeLinear."""

from dataclasses import replace

import numpy as np

from opconform_reference.binary.arithmetic import addends
from opconform_reference.binary.division import DIVISION_STEPS
from opconform_reference.context import Context
from opconform_reference.dtypes import Array
from opconform_reference.op import op
from opconform_reference.operand import Drawing, Operand
from opconform_reference.outputs import Bounded, Expected
from opconform_reference.quantize.rounding import inexact_division, is_power_of_two, quantized


def with_unit_scale(x: Array, drawing: Drawing) -> Array:
    """Halves are ties only if the range is 255 wide. This one makes the zero point odd."""
    if drawing.fill != "ties" or x.size < 3:
        return x
    return np.concatenate([[-101], x.ravel()[1:-1], [154]]).reshape(x.shape)


@op(
    "DynamicQuantizeLinear",
    {11: frozenset({"float32"})},
    operands={"x": Operand(domain=addends, adjust=with_unit_scale)},
    outputs=3,
)
def dynamic_quantize_linear(x: Array, *, ctx: Context) -> tuple[Expected, Bounded, Expected]:
    least, greatest = x.min(initial=0.0), x.max(initial=0.0)
    span = greatest - least
    y_scale = np.asarray(span / 255 if span else 1.0)
    is_open = not (x.size and span <= ctx.largest and y_scale >= ctx.floor)

    of_scale = (1 + DIVISION_STEPS) * ctx.u
    exact = is_power_of_two(y_scale) and not ctx.lowered

    def level(real: Array, zero_point: Array | int) -> Expected:
        quotient = real / y_scale
        error = of_scale * np.abs(quotient) + inexact_division(quotient, "uint8", ctx)
        return quantized(quotient, 0.0 if exact else error, zero_point, "uint8", advisory=is_open)

    y_zero_point = level(-least, 0)
    y = level(x, y_zero_point.value)
    # A zero point near a tie may go either way, and takes every level with it.
    lower, upper = (level(x, each).between for each in y_zero_point.between or ())
    if lower and upper:
        y = replace(y, between=(lower[0], upper[1]))
    return y, Bounded(y_scale, of_scale * y_scale, advisory=is_open), y_zero_point
