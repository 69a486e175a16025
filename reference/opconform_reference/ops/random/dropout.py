"""Dropout. Only in training is it random, and only from opset 12 can a model ask for that."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from opconform_reference.core.bounds import finite
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import BF16, BOOL, FLOATS, FP8, Array, DType, round_to
from opconform_reference.core.openness import may_be
from opconform_reference.core.operand import Operand, ValueRange
from opconform_reference.core.outputs import Expected, Law
from opconform_reference.core.validity import require
from opconform_reference.ops.random import op
from opconform_reference.ops.random.discrete import coarseness, unlikely_flips
from opconform_reference.ops.random.laws import first_of, own_draws

_OUTPUT, _MASK = 0, 1


@op("Dropout", {7: FLOATS, 10: FLOATS}, max_outputs=2)
def early_dropout(x: Array, *, ratio: float = 0.5, ctx: Context) -> tuple[Array, Expected]:
    """These versions do not say what the mask is outside training. In opset 7 it is of floats."""
    ones = np.ones(x.shape, bool if ctx.since >= 10 else np.float64)
    return x, Expected(ones, advisory=may_be(True, 0))


@op(
    "Dropout",
    {12: FLOATS, 13: FLOATS | BF16, 22: FLOATS | BF16 | FP8},
    operands={
        "ratio": Operand(
            {12: FLOATS, 22: FLOATS | BF16 | FP8},
            usual="float32",
            shape=lambda *_: (),
            value_range=ValueRange(0, 0.875, strict=True),
        ),
        "training_mode": Operand(BOOL, shape=lambda *_: ()),
    },
    max_outputs=2,
)
def dropout(
    x: Array,
    ratio: Array | None = None,
    training_mode: Array | None = None,
    *,
    seed: int | None = None,
    ctx: Context,
) -> tuple[Any, Any]:
    for each in (ratio, training_mode):
        require(each is None or each.size == 1, "`ratio` and `training_mode` must be scalars")
    dropped = 0.5 if ratio is None else float(ratio.item())
    if training_mode is None or not training_mode.item() or dropped == 0:
        return x, np.ones(x.shape, bool)
    require(0 <= dropped < 1, "`ratio` must be at least 0, and below 1")
    # The scale may be worked out in the ratio's own precision.
    u = max(ctx.u, (DType.FLOAT32 if ratio is None else ctx.dtype_at(1).working).unit)
    return _in_training(x, dropped, u, ctx)


def _in_training(x: Array, ratio: float, u: float, ctx: Context) -> tuple[Expected, Expected]:
    """A kept element is y = x / (1 - ratio), to within

        E = ((4 + ratio / (1 - ratio)) u + u_dtype) |y|

    The 4 is for the difference, its reciprocal, the product and second-order terms, and the next
    term for rounding the ratio first. ONNX gives the scale no type, so it may have the data's.
    """
    scaled = x / (1 - ratio)
    share = (4 + ratio / (1 - ratio)) * u + ctx.u_dtype
    error = share * np.abs(finite(scaled)) + ctx.floor / (1 - ratio)
    low, high = (round_to(np.asarray(scaled + side * error), ctx.dtype) for side in (-1, 1))
    # A type without infinities may saturate or give NaN.
    overflows = np.isinf(low) | np.isinf(high) if not ctx.dtype.has_infinity else False
    # Where an element may look the same whether it is kept or not.
    hides_mask = np.asarray(~((low > 0) | (high < 0)) | ~(np.abs(scaled) <= ctx.largest))

    def problem(outputs: Mapping[int, Array]) -> str | None:
        y, mask = outputs.get(_OUTPUT), outputs.get(_MASK)
        if y is not None:
            is_kept = ((low <= y) & (y <= high)) | (np.isnan(x) & np.isnan(y))
            is_kept |= overflows & (np.isnan(y) | (y == np.copysign(ctx.dtype.max, x)))
            # Multiplying by the mask makes NaN of what is not finite.
            is_dropped = (y == 0) | (np.isnan(y) & ~(np.abs(scaled) <= ctx.largest))
            if wrong := first_of(~(is_kept | is_dropped), y, "are neither 0 nor the scaled input"):
                return wrong
            if mask is None:
                mask = np.asarray(is_kept)[~hides_mask]
            elif wrong := first_of(~np.where(mask, is_kept, is_dropped), y, "contradict the mask"):
                return wrong
        assert mask is not None
        return unlikely_flips(mask, np.full(mask.shape, 1 - ratio), coarseness(ctx))

    kept = own_draws(x.shape) >= ratio
    ends = np.asarray(np.fmin(low, 0)), np.asarray(np.fmax(high, 0))
    either = np.zeros(x.shape, bool), np.ones(x.shape, bool)
    return (
        Expected(np.where(kept, scaled, 0.0), between=ends, law=Law(problem, _OUTPUT)),
        Expected(np.asarray(kept), between=either, law=Law(problem, _MASK)),
    )
