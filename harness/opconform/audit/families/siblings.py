"""Bugs of the ops that resemble a more common one, and so tend to be built from it."""

from typing import Any

import numpy as np

from opconform.audit.families.dispatch import loses_leftovers
from opconform.audit.families.unary import formula, patched
from opconform.audit.fault import data, fault, given, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import cast, widen

NORMALIZATION = "MeanVarianceNormalization"

loses_leftovers("Expm1", "Log1p", "Shrink", "ThresholdedRelu", "CastLike")

formula("subtracts 1 from exp(x)", "Expm1", lambda x: np.exp(x) - 1)
formula("takes the logarithm of a rounded 1 + x", "Log1p", lambda x: np.log(1 + x))
patched(
    "returns x itself below 0.001", ("Expm1", "Log1p"), lambda x, y: np.where(abs(x) < 1e-3, x, y)
)
patched("overflows from 88 on", ("Expm1",), lambda x, y: np.where(x > 88, np.inf, y))
patched("gives NaN for +inf", ("Expm1", "Log1p"), lambda x, y: np.where(x == np.inf, np.nan, y))
patched("gives -inf below -1", ("Log1p",), lambda x, y: np.where(x < -1, -np.inf, y))

formula("keeps an x equal to alpha", "ThresholdedRelu", lambda x, alpha: np.where(x >= alpha, x, 0))
formula("multiplies by a mask", "ThresholdedRelu", lambda x, alpha: x * (x > alpha))
formula(
    "drops what is negative, whatever alpha is",
    "ThresholdedRelu",
    lambda x, alpha: np.where(x > max(alpha, 0), x, 0),
)
formula(
    "keeps an |x| equal to lambd",
    "Shrink",
    lambda x, bias, lambd: np.where(abs(x) >= lambd, x - np.sign(x) * bias, 0),
)
formula(
    "subtracts the bias on both sides",
    "Shrink",
    lambda x, bias, lambd: np.where(abs(x) > lambd, x - bias, 0),
)


@fault("shrinks by lambd, whatever the bias", "Shrink")
def always_soft(call: Call) -> Any:
    return right_result(call, bias=call.attrs["lambd"]) if call.attrs["bias"] else None


@fault("drops the carry between blocks of 256", "CumProd", "LogCumSumExp")
def drops_the_carry(call: Call) -> Any:
    x, axis = given(call), call.attrs["axis"]
    blocks = np.split(x, range(256, x.shape[axis], 256), axis)
    return np.concatenate([right_result(call, block)[0] for block in blocks], axis)


@fault("makes an exclusive product by dividing by each element again", "CumProd")
def divides_by_the_element(call: Call) -> Any:
    if not call.attrs["exclusive"] or not call.dtype.is_float:
        return None
    return widen(right_result(call, exclusive=False)[0]) / data(call)


@fault("reverses its input and not its output", "CumProd")
def reverses_once(call: Call) -> Any:
    return np.flip(right_result(call)[0], call.attrs["axis"]) if call.attrs["reverse"] else None


@fault("subtracts one maximum from the whole row", "LogCumSumExp")
def one_maximum(call: Call) -> Any:
    x, axis = data(call).astype(call.dtype.working), call.attrs["axis"]
    top = np.nan_to_num(x.max(axis, keepdims=True))
    return top + np.log(np.cumsum(np.exp(x - top), axis))


@fault("gives NaN for a prefix of -inf", "LogCumSumExp")
def empty_prefix_is_nan(call: Call) -> Any:
    y = widen(right_result(call)[0])
    return np.where(y == -np.inf, np.nan, y)


@fault("rounds its running total to the output's dtype", "LogCumSumExp", "CumProd")
def narrow_total(call: Call) -> Any:
    if call.dtype.bits > 16 or call.attrs.get("exclusive") or call.attrs.get("reverse"):
        return None
    step = np.multiply if call.op.name == "CumProd" else np.logaddexp
    rows = np.moveaxis(data(call), call.attrs["axis"], 0).copy()
    for index in range(1, len(rows)):
        rows[index] = widen(cast(np.asarray(step(rows[index - 1], rows[index])), call.dtype))
    return np.moveaxis(rows, 0, call.attrs["axis"])


def _normalized(
    call: Call, *, ddof: int = 0, by_squares: bool = False, inside: bool = False
) -> Any:
    x, axes = data(call).astype(call.dtype.working), call.attrs["axes"] or None
    mean, epsilon = x.mean(axes, keepdims=True), call.attrs.get("epsilon", 1e-9)
    count = x.size // mean.size
    variance = np.square(x - mean).sum(axes, keepdims=True) / (count - ddof)
    if by_squares:
        variance = np.square(x).mean(axes, keepdims=True) - mean * mean
    return (x - mean) / (np.sqrt(variance + epsilon) if inside else np.sqrt(variance) + epsilon)


@fault("adds epsilon under the root", NORMALIZATION)
def epsilon_inside(call: Call) -> Any:
    return _normalized(call, inside=True) if given(call).size else None


@fault("divides by the sample deviation", NORMALIZATION)
def sample_deviation(call: Call) -> Any:
    return _normalized(call, ddof=1) if given(call).size else None


@fault("still takes mean(x^2) - mean(x)^2 at opset 29", NORMALIZATION)
def cancelling_variance(call: Call) -> Any:
    return _normalized(call, by_squares=True) if call.op.since >= 29 and given(call).size else None


@fault("forgets the magnitude for an odd p", "GlobalLpPool")
def signed_powers(call: Call) -> Any:
    x, p = data(call), call.attrs["p"]
    return np.abs((x**p).sum(tuple(range(2, x.ndim)), keepdims=True)) ** (1 / p)


@fault("averages the powers", "GlobalLpPool")
def mean_power(call: Call) -> Any:
    return widen(right_result(call)[0]) / np.prod(given(call).shape[2:]) ** (1 / call.attrs["p"])


@fault("starts from zeros, not from the data", "Scatter")
def from_zeros(call: Call) -> Any:
    return right_result(call, np.zeros_like(given(call)), *call.inputs[1:])


@fault("broadcasts its result against the second input", "CastLike")
def broadcast_like(call: Call) -> Any:
    return np.broadcast_arrays(right_result(call)[0], given(call, 1))[0]


@fault("rounds a float to the nearest integer", "CastLike")
def rounds_to_integers(call: Call) -> Any:
    if not call.dtype.is_float or given(call, 1).dtype.kind not in "iu":
        return None
    return np.rint(data(call))
