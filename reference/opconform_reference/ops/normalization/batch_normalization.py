"""BatchNormalization."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from opconform_reference.core.alternatives import may_not_be_finite, or_else, through
from opconform_reference.core.context import Context
from opconform_reference.core.dtypes import FLOATS, Array, DType, Shape
from opconform_reference.core.op import Attrs
from opconform_reference.core.operand import FillContext, Operand, ValueRange
from opconform_reference.core.outputs import Bounded
from opconform_reference.core.validity import require
from opconform_reference.ops.normalization import op
from opconform_reference.ops.normalization.standardize import (
    ANY_FLOAT,
    MODERATE,
    along_channels,
    per_channel,
    reshaped,
    scale_and_shift,
    squarable,
    standardize,
)

in_training = squarable(lambda each: math.prod(each.shape[:1] + each.shape[2:]))


def data_range(fill_ctx: FillContext) -> ValueRange:
    if fill_ctx.attrs["training_mode"]:
        return in_training(fill_ctx)
    high = fill_ctx.dtype.limits[1] / 64
    return ValueRange(-high, high)


WEIGHTS = Operand(shape=per_channel, value_range=MODERATE)
VARIANCES = Operand(shape=per_channel, value_range=ValueRange(0.25, least=0.25))
ONE_TYPE = {
    "x": Operand(value_range=data_range),
    "scale": WEIGHTS,
    "b": WEIGHTS,
    "input_mean": WEIGHTS,
    "input_var": VARIANCES,
}
TWO_TYPES = ONE_TYPE | {
    "input_mean": replace(WEIGHTS, dtypes=ANY_FLOAT),
    "input_var": replace(VARIANCES, like="input_mean"),
}
THREE_TYPES = TWO_TYPES | {
    "scale": replace(WEIGHTS, dtypes=ANY_FLOAT),
    "b": replace(WEIGHTS, like="scale"),
}


def mode_sets_outputs(attrs: Attrs, asked: int | None) -> tuple[Attrs, int]:
    """From opset 14, `training_mode` decides the number of outputs."""
    return attrs, 3 if attrs["training_mode"] else 1


def outputs_set_mode(attrs: Attrs, asked: int | None) -> tuple[Attrs, int]:
    """Before opset 14, a case that asks for more than one output is in training mode."""
    return ({**attrs, "training_mode": True}, 5) if asked and asked > 1 else (attrs, 1)


NAME = "BatchNormalization"


@op(
    NAME,
    {9: FLOATS},
    operands=ONE_TYPE,
    added={"training_mode": 14},
    max_outputs=5,
    arity=outputs_set_mode,
)
@op(NAME, {14: ANY_FLOAT}, operands=TWO_TYPES, max_outputs=3, arity=mode_sets_outputs)
@op(NAME, {15: ANY_FLOAT}, operands=THREE_TYPES, max_outputs=3, arity=mode_sets_outputs)
def batch_normalization(
    x: Array,
    scale: Array,
    b: Array,
    input_mean: Array,
    input_var: Array,
    *,
    epsilon: float = 1e-5,
    momentum: float = 0.9,
    training_mode: bool = False,
    ctx: Context,
) -> tuple[Bounded, ...]:
    require(x.ndim >= 1, "the input needs a batch axis")
    require(training_mode or ctx.outputs == 1, "outputs other than Y exist only in training mode")
    batch = x[:, None] if x.ndim == 1 else x
    named = {"scale": scale, "B": b, "input_mean": input_mean, "input_var": input_var}
    scale, b, old_mean, old_var = (
        along_channels(each, name, batch) for name, each in named.items()
    )
    statistics_type = ctx.input_dtypes[3]
    if set(ctx.input_dtypes) != {DType.FLOAT64}:
        ctx = ctx.working_in("float32")

    statistics: list[Bounded] = []
    if training_mode:
        z, mean, variance, r = standardize(batch, (0, *range(2, batch.ndim)), epsilon, ctx)
        statistics = [
            _blend(old_mean, mean, momentum, ctx),
            _blend(old_var, variance, momentum, ctx),
        ]
        if ctx.outputs > 3:
            # Opset 9 does not say which variance it keeps, nor in what form it saves it.
            count = np.float64(batch.size // max(batch.shape[1], 1))
            correction = count / (count - 1)
            unbiased = Bounded(variance.value * correction, variance.error * correction)
            statistics[1] = or_else(statistics[1], _blend(old_var, unbiased, momentum, ctx))
            statistics += [mean, or_else(or_else(variance, unbiased), r)]
    else:
        z = _with_given_statistics(batch, old_mean, old_var + epsilon, ctx)
    y = reshaped(scale_and_shift(z, scale, b, ctx), x.shape)
    return y, *(replace(reshaped(each, (-1,)), dtype=statistics_type) for each in statistics)


def _per_feature(shapes: Sequence[Shape | None], attrs: Attrs) -> Shape:
    return per_channel(shapes, attrs) if attrs["spatial"] else (shapes[0] or ())[1:]


@op(
    NAME,
    {7: FLOATS},
    operands={
        name: replace(each, shape=each.shape and _per_feature) for name, each in ONE_TYPE.items()
    },
    added={"training_mode": 14},
    max_outputs=5,
    arity=outputs_set_mode,
)
def batch_normalization_of_features(
    x: Array,
    scale: Array,
    b: Array,
    input_mean: Array,
    input_var: Array,
    *,
    epsilon: float = 1e-5,
    momentum: float = 0.9,
    spatial: bool = True,
    training_mode: bool = False,
    ctx: Context,
) -> tuple[Bounded, ...]:
    """Without `spatial`, each element of a sample is a channel of its own."""
    normalized = functools.partial(
        batch_normalization,
        epsilon=epsilon,
        momentum=momentum,
        training_mode=training_mode,
        ctx=ctx,
    )
    parameters, features = (scale, b, input_mean, input_var), x.shape[1:]
    require(x.ndim >= 2, "the input needs a batch axis and a channel axis")
    if spatial:
        return normalized(x, *parameters)
    fit = all(each.shape == features for each in parameters)
    require(fit, f"without `spatial`, the other inputs must have shape {list(features)}")
    y, *statistics = normalized(x.reshape(len(x), scale.size), *map(np.ravel, parameters))
    return reshaped(y, x.shape), *(reshaped(each, features) for each in statistics)


def _with_given_statistics(x: Array, mean: Array, variance: Array, ctx: Context) -> Bounded:
    """Return z = (x - mean) r, with the bound E = 8 u r (|x| + |mean|).

    Kernels fold the mean into the bias, so x and the mean are each scaled before they cancel. The 8
    is a margin for the root, its reciprocal and the products.
    """
    r = 1 / np.sqrt(variance)
    error = r * (8 * ctx.u * np.abs(x) + 8 * ctx.u * np.abs(mean) + 2 * ctx.floor) + ctx.floor
    folds_badly = np.isinf(mean) | np.isinf(variance) | (np.abs(variance) < ctx.floor)
    overflows = ((np.abs(x) + np.abs(mean)) * np.maximum(r, 1) > ctx.largest) & np.isfinite(x)
    return Bounded((x - mean) * r, error, advisory=may_not_be_finite(folds_badly | overflows))


def _blend(old: Array, new: Bounded, momentum: float, ctx: Context) -> Bounded:
    """Return a running statistic, old momentum + new (1 - momentum).

    It inherits its share of the new statistic's error. Each term also gets 4 roundings at the
    greater of the two weights, as a margin for the subtraction, the product and the sum.
    """
    value = old * momentum + new.value * (1 - momentum)
    relative_error = 4 * ctx.u * max(abs(momentum), abs(1 - momentum))
    error = (
        abs(1 - momentum) * new.error
        + relative_error * np.abs(old)
        + relative_error * np.abs(new.value)
    )
    advisory = through(
        new.advisory,
        lambda other: old * momentum + other * (1 - momentum),
        relative_error * np.abs(old),
    )
    return Bounded(value, error + ctx.floor, advisory=advisory)
