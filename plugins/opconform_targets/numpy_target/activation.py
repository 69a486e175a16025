"""Activations, spelled in NumPy."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

import opconform
from opconform_targets.numpy_target.unary import erf
from opconform_targets.numpy_target.widening import in_float32

Array = NDArray[Any]

target = opconform.Target("numpy")


@target.kernel("Relu", layouts=True)
@in_float32
def relu(x: Array) -> Any:
    return np.maximum(x, 0)


@target.kernel("Clip", layouts=True)
@in_float32
def clip(x: Array, *, min: float | None, max: float | None) -> Any:
    ends: Any = np.finfo(x.dtype) if x.dtype.kind == "f" else np.iinfo(x.dtype)
    return np.clip(x, ends.min if min is None else min, ends.max if max is None else max)


@target.kernel("LeakyRelu", layouts=True)
@in_float32
def leaky_relu(x: Array, *, alpha: float) -> Any:
    return np.where(x < 0, alpha * x, x)


@target.kernel("PRelu", layouts=True)
@in_float32
def prelu(x: Array, slope: Array) -> Any:
    return np.where(x < 0, np.broadcast_to(slope, x.shape) * x, x)


@target.kernel("Elu", layouts=True)
@in_float32
def elu(x: Array, *, alpha: float) -> Any:
    return np.where(x < 0, alpha * np.expm1(x), x)


@target.kernel("Selu", layouts=True)
@in_float32
def selu(x: Array, *, alpha: float, gamma: float) -> Any:
    return gamma * elu(x, alpha=alpha)


@target.kernel("Celu", layouts=True)
def celu(x: Array, *, alpha: float) -> Any:
    return np.where(x < 0, alpha * np.expm1(x * (1 / alpha)), x)


@target.kernel("Sigmoid", layouts=True)
@in_float32
def sigmoid(x: Array) -> Any:
    return 1 / (1 + np.exp(-x))


@target.kernel("HardSigmoid", layouts=True)
@in_float32
def hard_sigmoid(x: Array, *, alpha: float, beta: float) -> Any:
    return np.clip(alpha * x + beta, 0, 1)


@target.kernel("Softplus", layouts=True)
@in_float32
def softplus(x: Array) -> Any:
    return np.logaddexp(x, 0)


@target.kernel("Softsign", layouts=True)
@in_float32
def softsign(x: Array) -> Any:
    return x / (1 + np.abs(x))


@target.kernel("Gelu", layouts=True)
@in_float32
def gelu(x: Array, *, approximate: str) -> Any:
    if approximate == "tanh":
        return 0.5 * x * (1 + np.tanh(math.sqrt(2 / math.pi) * (x + 0.044715 * x * x * x)))
    return 0.5 * x * (1 + erf(x / math.sqrt(2)))


@target.kernel("Swish", layouts=True)
@in_float32
def swish(x: Array, *, alpha: float) -> Any:
    return x * sigmoid(alpha * x)


@target.kernel("Mish", layouts=True)
@in_float32
def mish(x: Array) -> Any:
    return x * np.tanh(softplus(x))


@target.kernel("HardSwish", layouts=True)
@in_float32
def hard_swish(x: Array) -> Any:
    return x * hard_sigmoid(x, alpha=1 / 6, beta=0.5)
