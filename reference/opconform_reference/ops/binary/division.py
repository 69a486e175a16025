"""Div and Mod."""

from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import is_float, relative, rounded_once, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, NUMBERS, SIGNED, Array
from opconform_reference.core.flushing import with_flushing
from opconform_reference.core.openness import SETTLED, may_be
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import broadcast, require
from opconform_reference.ops.binary.arithmetic import VERSIONS, factors
from opconform_reference.ops.binary.broadcasting import broadcasting_op

# A quotient has the bound E = 5 u |y|. ONNX does not ask for a correctly rounded one, and GPUs
# multiply by a reciprocal, for which OpenCL, Vulkan and WGSL allow 2.5 ULPs. A ULP is at most two
# roundings. A hardware estimate of the reciprocal (8 to 14 bits) that is not refined still fails.
DIVISION_STEPS = 5


def dividends(fill_ctx: FillContext) -> ValueRange:
    """Return the dividends' range. Integers exceed their divisors, or most quotients would be 0."""
    if fill_ctx.dtype.is_float:
        return factors(fill_ctx)
    return ValueRange(usual=(max(fill_ctx.dtype.limits[0], -100), 100))


def divisors(fill_ctx: FillContext) -> ValueRange:
    return replace(factors(fill_ctx) if fill_ctx.dtype.is_float else ValueRange(), nonzero=True)


def without_overflow(b: Array, fill_ctx: FillContext) -> Array:
    """Replace a divisor of -1 if a dividend is the least integer, since that traps on x86."""
    if fill_ctx.dtype in SIGNED and np.any(fill_ctx.inputs[0] == fill_ctx.dtype.limits[0]):
        return np.where(b == -1, -2, b)
    return b


def dividends_of_any_size(fill_ctx: FillContext) -> ValueRange:
    return ValueRange(usual=(-8, 8)) if fill_ctx.dtype.is_float else dividends(fill_ctx)


@broadcasting_op(
    "Div",
    VERSIONS,
    operands={
        "a": Operand(value_range=dividends),
        "b": Operand(value_range=divisors, adjust=without_overflow),
    },
)
def div(a: Array, b: Array, *, ctx: Context) -> Bounded | Expected:
    a, b = broadcast(a, b)
    if is_float(a):
        return with_flushing(lambda a, b: _quotient(a, b, ctx), a, b, ctx=ctx)
    require(b.all(), "an integer is divided by zero")
    towards_zero = (a - np.fmod(a, b)) // b
    return wrapping(towards_zero, a / b)


def _quotient(a: Array, b: Array, ctx: Context) -> Bounded:
    """Return a / b. If 1 / b is not a normal number, what a kernel makes of that is left open."""
    y, size = a / b, np.abs(b)
    openness = SETTLED
    if (underflows := np.isfinite(b) & (size > ctx.largest / 4)).any():
        # A subnormal reciprocal is flushed, or has lost up to two bits, which is 4 times the error.
        openness |= may_give(underflows, relative(y, 4 * DIVISION_STEPS, ctx), ctx)
        openness |= may_be(underflows, np.where(np.abs(a) > ctx.largest, np.nan, 0.0), a * 0)
    if (overflows := (b != 0) & (size < 1 / ctx.largest)).any():
        openness |= may_be(overflows, a * np.copysign(np.inf, b))
    return relative(y, DIVISION_STEPS, ctx, openness)


MOD_OPERANDS = {
    "a": Operand(value_range=dividends_of_any_size),
    "b": Operand(value_range=ValueRange(nonzero=True), adjust=without_overflow),
}


@broadcasting_op("Mod", {10: NUMBERS, 13: NUMBERS | BF16}, operands=MOD_OPERANDS)
def mod(a: Array, b: Array, *, fmod: bool = False, ctx: Context) -> Bounded | Array:
    """The remainder has the divisor's sign, or with `fmod` the dividend's. It is always exact."""
    a, b = broadcast(a, b)
    if is_float(a):
        require(fmod, "Mod of floats needs `fmod: true`")
        return with_flushing(
            lambda a, b: rounded_once(np.fmod(a, b), ctx, lambda: 2 * np.abs(a)), a, b, ctx=ctx
        )
    require(b.all(), "an integer is divided by zero")
    return np.asarray(np.fmod(a, b) if fmod else np.mod(a, b))


@broadcasting_op("Mod", {28: NUMBERS | BF16}, operands=MOD_OPERANDS)
def mod_of_any_type(a: Array, b: Array, *, fmod: bool = False, ctx: Context) -> Bounded | Array:
    """Floats may have the divisor's sign too. That adds b to an exact remainder, rounding once."""
    if fmod or not is_float(a):
        return mod(a, b, fmod=fmod, ctx=ctx)

    def floored(a: Array, b: Array) -> Bounded:
        return rounded_once(np.mod(a, b), ctx, lambda: 2 * np.abs(a) + np.abs(b))

    return with_flushing(floored, *broadcast(a, b), ctx=ctx)
