"""GroupNormalization and InstanceNormalization, which normalize channels of each instance."""

import math

from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import FLOATS, Array, DType
from opconform_reference.core.operand import FillContext, Operand
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.normalization import op
from opconform_reference.ops.normalization.layer_norms import FLOAT32
from opconform_reference.ops.normalization.standardize import (
    ANY_FLOAT,
    MODERATE,
    along_channels,
    per_channel,
    reshaped,
    scale_and_shift,
    squarable,
    standardize,
    stashed,
)


def group_size(fill_ctx: FillContext) -> int:
    if "num_groups" in fill_ctx.attrs:
        return math.prod(fill_ctx.shape[1:]) // max(int(fill_ctx.attrs["num_groups"]), 1)
    return math.prod(fill_ctx.shape[2:])


WEIGHTS = Operand(shape=per_channel, value_range=MODERATE)
OPERANDS = {"x": Operand(value_range=squarable(group_size)), "scale": WEIGHTS, "bias": WEIGHTS}


@op("GroupNormalization", {21: ANY_FLOAT}, operands=OPERANDS)
def group_normalization(
    x: Array,
    scale: Array,
    bias: Array,
    *,
    num_groups: int,
    epsilon: float = 1e-5,
    stash_type: DType = FLOAT32,
    ctx: Context,
) -> Bounded:
    """The bound is that of `standardize` in the stash type, then of `scale_and_shift`."""
    scale, bias = _weights(x, scale, bias)
    divides = num_groups > 0 and x.shape[1] % num_groups == 0
    require(divides, f"{x.shape[1]} channels cannot be split into {num_groups} equal groups")
    groups = x.reshape(len(x), num_groups, math.prod(x.shape[1:]) // num_groups)
    z = standardize(groups, (2,), epsilon, stashed(stash_type, ctx)).z
    return scale_and_shift(reshaped(z, x.shape), scale, bias, ctx, ctx.working_in(ctx.dtype))


@op("InstanceNormalization", {6: FLOATS, 22: ANY_FLOAT}, operands=OPERANDS)
def instance_normalization(
    x: Array, scale: Array, bias: Array, *, epsilon: float = 1e-5, ctx: Context
) -> Bounded:
    """The bound is that of `standardize`, then of `scale_and_shift`."""
    scale, bias = _weights(x, scale, bias)
    z = standardize(x, tuple(range(2, x.ndim)), epsilon, ctx).z
    return scale_and_shift(z, scale, bias, ctx)


def _weights(x: Array, scale: Array, bias: Array) -> tuple[Array, Array]:
    require(x.ndim >= 2, "the input needs a batch axis and a channel axis")
    return along_channels(scale, "the scale", x), along_channels(bias, "the bias", x)
