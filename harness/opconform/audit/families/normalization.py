"""Bugs that softmax and the normalization layers really have."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array, cast, round_to, widen

SOFT = ("Softmax", "LogSoftmax")
CENTERED = ("LayerNormalization", "GroupNormalization", "InstanceNormalization")
LAYERS = (*CENTERED, "RMSNormalization")
BATCH = "BatchNormalization"

Step = Callable[[Array], Any]


def _greatest(rows: Array) -> Any:
    return rows.max(-1, keepdims=True, initial=-np.inf)


def _total(rows: Array) -> Any:
    return rows.sum(-1, keepdims=True)


def _mean(rows: Array) -> Any:
    return _total(rows) / rows.shape[-1]


def _as_working(values: Array, call: Call) -> Array:
    return values if call.dtype == "float64" else round_to(values, "float32")


def _by_rows(call: Call, step: Step) -> Any:
    """Apply a step to rows that run along the op's axis."""
    x, axis = data(call), call.attrs["axis"]
    if call.op.since < 13:
        rows = x.reshape(*x.shape[:axis], math.prod(x.shape[axis:]))
        return np.reshape(step(rows), x.shape)
    return np.moveaxis(step(np.moveaxis(x, axis, -1)), -1, axis)


def _softmax(call: Call, top: Step = _greatest, total: Step = _total) -> Any:
    def step(rows: Array) -> Any:
        shifted = rows - top(rows)
        weights = _as_working(np.exp(shifted), call)
        if call.op.name == "Softmax":
            return weights / total(weights)
        return shifted - np.log(total(weights))

    return _by_rows(call, step)


@fault("subtracts no maximum", *SOFT)
def no_maximum(call: Call) -> Any:
    return _softmax(call, top=lambda rows: 0.0)


@fault("starts its maximum at 0", *SOFT)
def maximum_from_zero(call: Call) -> Any:
    return _softmax(call, top=lambda rows: np.maximum(_greatest(rows), 0))


@fault("starts its maximum at -10000", *SOFT)
def maximum_from_a_mask(call: Call) -> Any:
    return _softmax(call, top=lambda rows: np.maximum(_greatest(rows), -1e4))


@fault("subtracts the maximum of the whole tensor", *SOFT)
def one_maximum(call: Call) -> Any:
    return _softmax(call, top=lambda rows: rows[np.isfinite(rows)].max(initial=-np.inf))


@fault("leaves the vector tail out of the maximum", *SOFT)
def maximum_without_tail(call: Call) -> Any:
    return _softmax(call, top=lambda rows: _greatest(rows[..., : rows.shape[-1] // 8 * 8 or None]))


@fault("leaves the vector tail out of the sum", *SOFT)
def sum_without_tail(call: Call) -> Any:
    return _softmax(call, total=lambda rows: _total(rows[..., : rows.shape[-1] // 8 * 8 or None]))


@fault("leaves the last of 256,000 logits or more out of the sum", *SOFT)
def long_sum_without_last(call: Call) -> Any:
    if data(call).shape[call.attrs["axis"]] < 256_000:
        return None
    return _softmax(call, total=lambda rows: _total(rows[..., :-1]))


@fault("adds an epsilon to the sum", *SOFT)
def epsilon_in_sum(call: Call) -> Any:
    return _softmax(call, total=lambda rows: _total(rows) + 1e-5)


@fault("does not rescale its running sum when a later block raises the maximum", *SOFT)
def never_rescales(call: Call) -> Any:
    def total(weights: Array) -> Any:
        blocks = np.split(weights, range(1024, weights.shape[-1], 1024), -1)
        tops = np.maximum.accumulate([_greatest(block) for block in blocks])
        return sum(_total(block) / top for block, top in zip(blocks, tops, strict=True))

    return _softmax(call, total=total)


@fault("gives NaN when a row begins with a block of -inf", *SOFT)
def masked_first_block(call: Call) -> Any:
    def top(rows: Array) -> Any:
        return np.where(_greatest(rows[..., :32]) == -np.inf, np.nan, _greatest(rows))

    return _softmax(call, top=top)


@fault("clamps the exponent at -20", "Softmax")
def clamps_exponent(call: Call) -> Any:
    def step(rows: Array) -> Any:
        weights = np.exp(np.maximum(rows - _greatest(rows), -20))
        return weights / _total(weights)

    return _by_rows(call, step)


@fault("takes the logarithm of a weight that has underflowed", "LogSoftmax")
def log_of_softmax(call: Call) -> Any:
    return np.log(_as_working(np.exp(_softmax(call)), call))


@fault("treats the axis alike on both sides of opset 13", *SOFT, "Hardmax")
def ignores_the_opset(call: Call) -> Any:
    x, axis = np.asarray(call.inputs[0]), call.attrs["axis"]
    if call.op.since < 13:
        return np.moveaxis(right_result(call, np.moveaxis(x, axis, -1), axis=-1)[0], -1, axis)
    rows = x.reshape(*x.shape[:axis], math.prod(x.shape[axis:]))
    return right_result(call, rows, axis=-1)[0].reshape(x.shape)


@fault("marks every maximum, not only the first", "Hardmax")
def marks_all_maxima(call: Call) -> Any:
    return _by_rows(call, lambda rows: (rows == _greatest(rows)).astype(float))


def _variance(rows: Array) -> Any:
    return _mean(np.square(rows - _mean(rows)))


def _layer(
    call: Call, mean: Step | None = None, variance: Step | None = None, root: Step | None = None
) -> Any:
    """A normalization layer with one step replaced, and its further outputs right."""
    x, scale, *bias = (widen(each) for each in call.inputs[:3] if each is not None)
    name, centered = call.op.name, call.op.name != "RMSNormalization"
    if "axis" in call.attrs:
        leading = x.shape[: call.attrs["axis"]]
    else:
        leading = (len(x), call.attrs.get("num_groups", x.shape[1]))
        scale, *bias = (each.reshape(-1, *[1] * (x.ndim - 2)) for each in (scale, *bias))
    rows = x.reshape(*leading, x.size // max(math.prod(leading), 1))
    center = mean(rows) if mean else _mean(rows) if centered else 0.0
    spread = variance(rows) if variance else _mean(np.square(rows - center))
    divisor = root(spread) if root else np.sqrt(spread + call.attrs["epsilon"])
    y = ((rows - center) / divisor).reshape(x.shape) * scale + sum(bias)
    return (y, *right_result(call)[1:]) if name == "LayerNormalization" else y


@fault("divides the variance by n - 1", *CENTERED)
def unbiased_variance(call: Call) -> Any:
    def variance(rows: Array) -> Any:
        return _variance(rows) * rows.shape[-1] / max(rows.shape[-1] - 1, 1)

    return _layer(call, variance=variance)


@fault("takes the variance as the mean square less the squared mean", *CENTERED)
def one_pass_variance(call: Call) -> Any:
    def variance(rows: Array) -> Any:
        mean_square, mean = (_as_working(_mean(each), call) for each in (rows * rows, rows))
        return np.maximum(mean_square - _as_working(mean * mean, call), 0)

    return _layer(call, variance=variance)


@fault("counts the zeros that pad its last vector in the variance", *CENTERED)
def padding_in_variance(call: Call) -> Any:
    def variance(rows: Array) -> Any:
        padding = -rows.shape[-1] % 8
        return _variance(rows) + padding * _mean(rows) ** 2 / rows.shape[-1]

    return _layer(call, variance=variance)


@fault("averages the variances of blocks, without the spread of their means", *CENTERED)
def merges_blocks_badly(call: Call) -> Any:
    def variance(rows: Array) -> Any:
        blocks = np.split(rows, range(64, rows.shape[-1], 64), -1)
        return sum(_variance(block) * block.shape[-1] for block in blocks) / rows.shape[-1]

    return _layer(call, variance=variance)


@fault("adds epsilon after the root", *LAYERS)
def epsilon_outside(call: Call) -> Any:
    return _layer(call, root=lambda spread: np.sqrt(spread) + call.attrs["epsilon"])


@fault("takes epsilon as a floor for the variance", *LAYERS)
def epsilon_as_floor(call: Call) -> Any:
    return _layer(call, root=lambda spread: np.sqrt(np.maximum(spread, call.attrs["epsilon"])))


@fault("has 1e-6 for the default epsilon", *LAYERS, BATCH)
def other_default_epsilon(call: Call) -> Any:
    is_default = call.attrs["epsilon"] == call.op.attrs["epsilon"].default
    return right_result(call, epsilon=1e-6) if is_default else None


@fault("uses a 12-bit reciprocal root without refining it", *LAYERS)
def rough_root(call: Call) -> Any:
    return _layer(call, root=lambda spread: np.sqrt(spread + call.attrs["epsilon"]) * (1 + 2**-12))


@fault("lets the variance of float16 values overflow", *LAYERS)
def half_variance(call: Call) -> Any:
    def root(spread: Array) -> Any:
        return np.sqrt(np.where(spread > 65504, np.inf, spread) + call.attrs["epsilon"])

    return _layer(call, root=root) if call.dtype == "float16" else None


@fault("subtracts the mean", "RMSNormalization")
def centers(call: Call) -> Any:
    return _layer(call, mean=_mean)


@fault(
    "normalizes only the named axis, not all from there on",
    "LayerNormalization",
    "RMSNormalization",
)
def one_axis_only(call: Call) -> Any:
    if call.outputs > 1:
        return None
    axis, shape = call.attrs["axis"], data(call).shape
    given = (np.broadcast_to(each, shape) for each in call.inputs if each is not None)
    moved = [np.moveaxis(each, axis, -1) for each in given]
    return np.moveaxis(right_result(call, *moved, axis=-1)[0], -1, axis)


@fault("returns the deviation in place of its inverse", "LayerNormalization")
def deviation_not_inverted(call: Call) -> Any:
    outputs = right_result(call)
    return (*outputs[:2], 1 / widen(outputs[2])) if len(outputs) == 3 else None


@fault("gives all the channels of a group the weights of its first", "GroupNormalization")
def weights_per_group(call: Call) -> Any:
    x, scale, bias = (np.asarray(each) for each in call.inputs)
    size = max(len(scale) // call.attrs["num_groups"], 1)
    return right_result(call, x, scale[::size].repeat(size), bias[::size].repeat(size))


@fault("pools the statistics of all the instances", "GroupNormalization", "InstanceNormalization")
def pools_instances(call: Call) -> Any:
    return _layer(call, mean=lambda rows: _mean(rows).sum(0) / len(rows))


@fault("adds epsilon after the root", BATCH)
def epsilon_outside_in_batch(call: Call) -> Any:
    if call.attrs["training_mode"]:
        return None
    variance = (np.sqrt(widen(np.asarray(call.inputs[4]))) + call.attrs["epsilon"]) ** 2
    return right_result(call, *call.inputs[:4], variance, epsilon=0.0)


@fault("takes the momentum as the share of the new statistics", BATCH)
def momentum_reversed(call: Call) -> Any:
    return right_result(call, momentum=1 - call.attrs["momentum"])


@fault("keeps the sample variance as the running one", BATCH)
def running_sample_variance(call: Call) -> Any:
    if call.outputs != 3:
        return None
    y, mean, variance = right_result(call)
    count = y.size // max(len(mean), 1)
    batch_variance = widen(right_result(call, momentum=0.0)[2])
    return y, mean, widen(variance) + (1 - call.attrs["momentum"]) * batch_variance / (count - 1)


@fault("divides a row of zeros by its norm", "LpNormalization")
def divides_by_zero(call: Call) -> Any:
    has_norm = data(call).any(call.attrs["axis"], keepdims=True)
    return np.where(has_norm, widen(right_result(call)[0]), np.nan)


@fault("keeps the norm from going below 1e-12", "LpNormalization")
def floor_for_norm(call: Call) -> Any:
    x, p = data(call), call.attrs["p"]
    norm = (np.abs(x) ** p).sum(call.attrs["axis"], keepdims=True) ** (1 / p)
    return x / np.maximum(norm, 1e-12)


@fault("adds signed values for the L1 norm", "LpNormalization")
def signed_norm(call: Call) -> Any:
    x = data(call)
    return x / x.sum(call.attrs["axis"], keepdims=True) if call.attrs["p"] == 1 else None


@fault("does not divide alpha by the size", "LRN")
def alpha_undivided(call: Call) -> Any:
    return right_result(call, alpha=call.attrs["alpha"] * call.attrs["size"])


@fault("reaches further down than up in an even window", "LRN")
def even_window_mirrored(call: Call) -> Any:
    return right_result(call, np.asarray(call.inputs[0])[:, ::-1])[0][:, ::-1]


@fault("lets a window run into the next instance", "LRN")
def window_crosses_instances(call: Call) -> Any:
    x = data(call)
    joined = x.reshape(1, len(x) * x.shape[1], *x.shape[2:])
    return right_result(call, cast(joined, call.dtype))[0].reshape(x.shape)
