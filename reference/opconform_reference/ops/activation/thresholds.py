"""Shrink and ThresholdedRelu, which jump to 0 at a threshold.

Their function bodies cast the attrs to the data's dtype, which can move the threshold past an
element. That element is left open. So is NaN, which fails every comparison and so gives 0.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_give
from opconform_reference.core.bounds import is_float, rounded_once, wrapping
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, NUMBERS, Array, round_to
from opconform_reference.core.flushing import with_flushing
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import FillContext, ValueRange
from opconform_reference.core.outputs import Bounded, Expected
from opconform_reference.core.validity import require
from opconform_reference.ops.activation import op
from opconform_reference.ops.activation.function_bodies import cast_error
from opconform_reference.ops.unary.approximation import rounding_its_input


@op("ThresholdedRelu", {10: FLOATS, 22: FLOATS | BF16}, value_range=ValueRange(usual=(-3, 3)))
@rounding_its_input
def thresholded_relu(x: Array, *, alpha: float = 1.0, ctx: Context) -> Bounded:
    def kept(x: Array) -> Bounded:
        y, other = (np.where(x > each, x, 0.0) for each in (alpha, _as_cast(alpha, ctx)))
        return Bounded(y, 0.0, advisory=may_be(y != other, other) | may_be(np.isnan(x), np.nan))

    return with_flushing(kept, x, ctx=ctx)


def _shiftable(fill_ctx: FillContext) -> ValueRange:
    """Return the range that still fits once a negative `bias` has moved it outwards."""
    (low, high), outwards = fill_ctx.dtype.limits, max(-fill_ctx.attrs["bias"], 0)
    return ValueRange(min(low + outwards, 0), high - outwards) if outwards else ValueRange()


def _fractional_bias(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    if inputs[0].dtype.kind in "iu" and attrs["bias"] % 1:
        return "ONNX does not say that integers may be shifted by a fraction"
    return None


@op("Shrink", {9: NUMBERS}, value_range=_shiftable, ambiguity=_fractional_bias)
def shrink(x: Array, *, bias: float = 0.0, lambd: float = 0.5, ctx: Context) -> Bounded | Expected:
    if is_float(x):
        return _shrunk_floats(x, bias=bias, lambd=lambd, ctx=ctx)
    require(np.isfinite(bias), "the `bias` of integers must be finite")
    signs, other_signs = _signs(x, lambd), _signs(x, np.trunc(lambd))
    y = _shifted_integers(x, signs, int(bias))
    openness = may_give(signs != other_signs, _shifted_integers(x, other_signs, int(bias)), ctx)
    if bias % 1:
        # The function body truncates the bias. A kernel may round the result either way instead.
        outwards = int(bias + np.sign(bias))
        openness |= may_give(signs != 0, _shifted_integers(x, signs, outwards), ctx)
    return replace(y, advisory=openness | y.advisory)


@rounding_its_input
def _shrunk_floats(x: Array, *, bias: float, lambd: float, ctx: Context) -> Bounded:
    """The result is one correctly rounded sum, so the bound is the effect of casting `bias`."""

    def shifted(x: Array, signs: Array) -> Bounded:
        y = np.where(signs == 0, 0.0, x - signs * bias)
        error = rounded_once(y, ctx, lambda: np.abs(x) + abs(bias)).error
        return Bounded(y, np.where(signs == 0, 0.0, error + cast_error(bias, ctx) * abs(bias)))

    def shrunk(x: Array) -> Bounded:
        signs, others = _signs(x, lambd), _signs(x, _as_cast(lambd, ctx))
        moved = may_give(signs != others, shifted(x, others), ctx)
        return replace(shifted(x, signs), advisory=moved | may_be(np.isnan(x), np.nan))

    return with_flushing(shrunk, x, ctx=ctx)


def _shifted_integers(x: Array, signs: Array, bias: int) -> Expected:
    step = np.array(bias % 2**64, np.uint64).astype(x.dtype)
    y = np.where(signs == 0, 0, np.where(signs < 0, x + step, x - step))
    return wrapping(y, np.where(signs == 0, 0.0, x - signs * float(bias)))


def _signs(x: Array, lambd: float) -> Array:
    """Return -1 below the band that becomes 0, and 1 above it."""
    return np.where(x < -lambd, -1.0, np.where(x > lambd, 1.0, 0.0))


def _as_cast(threshold: float, ctx: Context) -> float:
    return float(round_to(np.array(threshold), ctx.dtype))
