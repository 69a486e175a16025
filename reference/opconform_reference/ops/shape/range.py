"""Range."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

import numpy as np

from opconform_reference.core.bounds import is_float, quantum
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, FLOATS, SIGNED, Array, DType, round_to
from opconform_reference.core.op import Attrs
from opconform_reference.core.openness import unsettled
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.shape import op

# The length follows from values, so the loader's limit on a sample's size can't see it.
MOST_ELEMENTS = 2**25
_TYPES = (FLOATS | SIGNED) - {DType.FLOAT16, DType.INT8}


def _towards_the_limit(delta: Array, fill_ctx: FillContext) -> Array:
    """Return a step that is not tiny, and that leads from the start to the limit."""
    start, limit = fill_ctx.inputs[:2]
    size = np.maximum(np.abs(delta), 1 / 8) if is_float(delta) else np.abs(delta)
    return size if start is None or limit is None else np.where(limit < start, -size, size)


_END = Operand(
    shape=lambda shapes, attrs: (),
    value_range=ValueRange(-1024, 1024, strict=True, usual=(-64, 64)),
)
_STEP = replace(
    _END,
    value_range=ValueRange(-1024, 1024, nonzero=True, strict=True, usual=(-3, 4)),
    adjust=_towards_the_limit,
)
_OPERANDS = {"start": _END, "limit": _END, "delta": _STEP}


def _ambiguity(inputs: Sequence[Array], attrs: Attrs) -> str | None:
    is_vector = any(each.ndim for each in inputs)
    return "ONNX asks for scalars, but exporters write vectors of one" if is_vector else None


@op("Range", {11: _TYPES}, operands=_OPERANDS, ambiguity=_ambiguity)
def range_(start: Array, limit: Array, delta: Array, *, ctx: Context) -> Array | Bounded:
    """The bound of element i is E = (i + 4) u max(|start|, |y|), and 0 where no step can round.

    ONNX's function body adds `delta` i times, and each sum is at most that maximum. The 4 covers
    the text's formula, start + i * delta, whose product may be twice as large.
    """
    scalars = all(each.size == 1 and each.ndim <= 1 for each in (start, limit, delta))
    require(scalars, "`start`, `limit` and `delta` must be scalars")
    first, end, step = start.item(), limit.item(), delta.item()
    require(all(map(math.isfinite, (first, end, step))), "the inputs must be finite")
    require(step != 0, "`delta` must not be 0")
    length = max(math.ceil((Fraction(end) - Fraction(first)) / Fraction(step)), 0)
    require(length <= MOST_ELEMENTS, f"opconform makes no range of over {MOST_ELEMENTS:,} elements")
    places = np.arange(length)
    y: Array = first + places * step
    if not is_float(start):
        return y.astype(start.dtype)
    error = np.expm1(places * ctx.u_sum + 4 * ctx.u) * np.maximum(abs(first), np.abs(y))
    reach = (abs(first) + places * abs(step)) * max(ctx.u, ctx.u_sum)
    is_exact = (reach <= quantum(np.array([first, step]))) | ((places == 0) & (not ctx.lowered))
    is_open = _rounded_lengths(first, end, step, ctx) != {length}
    return Bounded(y, np.where(is_exact, 0.0, error), advisory=unsettled(is_open))


def _rounded_lengths(start: float, limit: float, delta: float, ctx: Context) -> set[float]:
    """Return the lengths that come of rounding the difference and the quotient to float types."""
    types = {DType.FLOAT64, ctx.dtype.working, ctx.dtype if ctx.lowered else DType.FLOAT64}
    return {
        max(float(np.ceil(round_to(round_to(np.array(limit - start), one) / delta, other))), 0)
        for one, other in itertools.product(types, types)
    }


@op("Range", {27: _TYPES | FLOATS | BF16}, operands=_OPERANDS, ambiguity=_ambiguity)
def range_with_stash_type(
    start: Array, limit: Array, delta: Array, *, stash_type: DType = DType.FLOAT32, ctx: Context
) -> Array | Bounded:
    if ctx.dtype not in _TYPES:
        require(stash_type in FLOATS | BF16, f"`stash_type` can't be {stash_type}")
        ctx = ctx.working_in(stash_type)
    return range_(start, limit, delta, ctx=ctx)
