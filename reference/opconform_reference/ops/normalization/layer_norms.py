"""LayerNormalization and RMSNormalization, which normalize over the trailing axes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from opconform_reference.core.attr import Ints
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import Array, DType, Shape
from opconform_reference.core.operand import Operand
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import broadcast_to, require, wrap_axis
from opconform_reference.ops.normalization import op
from opconform_reference.ops.normalization.standardize import (
    ANY_FLOAT,
    MODERATE,
    scale_and_shift,
    squarable,
    standardize,
    stashed,
)

FLOAT32 = DType("float32")


def normalized_shape(shapes: Sequence[Shape | None], attrs: Mapping[str, Any]) -> Shape:
    return (shapes[0] or ())[attrs["axis"] :]


DATA = Operand(
    value_range=squarable(lambda each: math.prod(normalized_shape(each.shapes, each.attrs)))
)
WEIGHTS = Operand(shape=normalized_shape, value_range=MODERATE)


def _empty_rows(inputs: Sequence[Array], attrs: Mapping[str, Any]) -> str | None:
    if 0 in normalized_shape([inputs[0].shape], attrs):
        return "the statistics of no elements are undefined"
    return None


@op(
    "LayerNormalization",
    {17: ANY_FLOAT},
    operands={"x": DATA, "scale": WEIGHTS, "b": WEIGHTS},
    max_outputs=3,
    ambiguity=_empty_rows,
)
def layer_normalization(
    x: Array,
    scale: Array,
    b: Array | None = None,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    stash_type: DType = FLOAT32,
    ctx: Context,
) -> tuple[Bounded, Bounded, Bounded]:
    """The bound is that of `standardize` in the stash type, then of `scale_and_shift`."""
    require(
        ctx.outputs == 1 or stash_type in ("float32", "bfloat16"),
        f"Mean and InvStdDev must be float32 or bfloat16, not {stash_type}",
    )
    stash = stashed(stash_type, ctx)
    z, mean, _, inverse_deviation = standardize(x, _axes_from(axis, x), epsilon, stash)
    bias = 0.0 if b is None else broadcast_to(b, x.shape)
    y = scale_and_shift(z, broadcast_to(scale, x.shape), bias, ctx, ctx.working_in(ctx.dtype))
    return y, replace(mean, dtype=stash_type), replace(inverse_deviation, dtype=stash_type)


@op(
    "RMSNormalization",
    {23: ANY_FLOAT},
    operands={"x": DATA, "scale": replace(WEIGHTS, dtypes=ANY_FLOAT)},
    ambiguity=_empty_rows,
)
def rms_normalization(
    x: Array,
    scale: Array,
    *,
    axis: int = -1,
    epsilon: float = 1e-5,
    stash_type: DType = FLOAT32,
    ctx: Context,
) -> Bounded:
    """The bound is LayerNormalization's, with no mean and no bias."""
    z = standardize(x, _axes_from(axis, x), epsilon, stashed(stash_type, ctx), centered=False).z
    scale_type = ctx.input_dtypes[1]
    # ONNX's releases differ on whether z is rounded to the type of x or to that of the scale.
    stored = ctx.working_in(ctx.dtype).working_in(scale_type)
    y = scale_and_shift(z, broadcast_to(scale, x.shape), 0.0, ctx, stored)
    return replace(y, dtype=scale_type)


def _axes_from(axis: int, x: Array) -> Ints:
    return tuple(range(wrap_axis(axis, x.ndim), x.ndim))
