"""Rules for Softmax and the norms, in which every element of a row moves the others."""

import math

import numpy as np

from opconform.expected.interval import UNDERFLOW_ONLY, Interval, hull
from opconform.expected.step_reference import Operands, StepReference
from opconform.model.program import Step
from opconform_reference.core.dtypes import Array, DType

_CANCELLATION = 2.0**-50  # covers the float64 error of taking one term out of a sum


def rows_of(step: Step, x: Array) -> tuple[Array, int]:
    """Return x and the axis along which Softmax or Hardmax works. Before opset 13 it flattens."""
    axis = step.attrs["axis"] % x.ndim
    return (x, axis) if step.op.since >= 13 else (x.reshape(*x.shape[:axis], -1), axis)


def softmax(reference: StepReference, operands: Operands) -> list[Interval]:
    """A weight is greatest when its own logit is high and all the others are low."""
    [x], step = operands, reference.step
    assert x
    at_ends = [reference.tensors([end])[0] for end in (x.low, x.high)]
    errors = [0.0 if each.error is None else each.error for each in at_ends]
    (low, axis), (high, _) = rows_of(step, x.low), rows_of(step, x.high)
    least = _log_weight(low, high, axis, _CANCELLATION).reshape(x.low.shape)
    most = _log_weight(high, low, axis, -_CANCELLATION).reshape(x.low.shape)
    own = np.maximum(errors[0], errors[1])
    if step.op.name == "Softmax":
        least, most = np.exp(least), np.exp(most)
        for each, error in zip(at_ends, errors, strict=True):
            share = np.minimum(error / np.maximum(each.value, UNDERFLOW_ONLY), 1.0)
            own = np.fmax(own, most * share)
    inherited = Interval(least, most).widened(own)
    if step.op.name == "Softmax":
        inherited = Interval(np.maximum(inherited.low, 0.0), inherited.high)
    return [hull([inherited, *map(reference.interval, at_ends)])]


def _log_weight(own: Array, others: Array, axis: int, slack: float) -> Array:
    """Return log(e^own / (e^own + the sum of e^others over the rest of the row))."""
    top = others.max(axis, keepdims=True, initial=-DType.FLOAT64.max)
    weights = np.exp(others - top)
    total = weights.sum(axis, keepdims=True)
    log_of_rest = np.log(np.maximum(total * (1 + slack) - weights, 0.0))
    return np.asarray(-np.logaddexp(0.0, log_of_rest + (top - own)))


def standardizing(reference: StepReference, operands: Operands) -> list[Interval] | None:
    """For z = (x - mean) / deviation, times a scale that is certain.

    With radii r, the mean moves by at most mean(r), and the deviation by at most rms(r). So z moves
    by at most (r + mean(r) + |z| * rms(r)) / (deviation - rms(r)).
    """
    (x, scale, *bias), step = operands, reference.step
    assert x
    assert scale
    if len(step.outputs) > 1 or not all(each.is_point for each in (scale, *bias) if each):
        return None
    middle, radius = x.middle_and_radius()
    [own] = reference.intervals([middle, *(each.low if each else None for each in operands[1:])])
    shape, factor = middle.shape, np.abs(scale.low)
    if "axis" in step.attrs:
        rows = math.prod(shape[: step.attrs["axis"]])
    else:
        rows = shape[0] * step.attrs.get("num_groups", shape[1])
        factor = factor.repeat(shape[1] // factor.size).reshape(-1, *[1] * (len(shape) - 2))
    centred, radius = middle.reshape(rows, -1), radius.reshape(rows, -1)
    shift = radius
    if step.op.name != "RMSNormalization":
        centred, shift = centred - _mean(centred), radius + _mean(radius)
    epsilon = step.attrs["epsilon"]
    deviation, drift = np.sqrt(_mean(centred**2) + epsilon), np.sqrt(_mean(radius**2))
    z, least = (
        np.abs(centred) / deviation,
        np.maximum(deviation - drift, math.sqrt(max(epsilon, 0))),
    )
    # No z exceeds the root of the row's length.
    reach = np.fmin((shift + z * drift) / least, z + math.sqrt(centred.shape[1]))
    return [own.widened(np.where(drift == 0, 0.0, reach).reshape(shape) * factor)]


def _mean(rows: Array) -> Array:
    return np.asarray(rows.mean(-1, keepdims=True))
