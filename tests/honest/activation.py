"""Right kernels for the activations: ONNX's function bodies, and what libraries do instead."""

import math

import numpy as np

import opconform
from honest.unary import (
    FLOATS,
    NARROW,
    erf_rational,
    erf_series,
    exp_base_two,
    exp_polynomial,
    log_polynomial,
    reciprocal_newton,
    tanh_by_exp,
    tanh_fraction,
    target_of,
)
from opconform_targets.numpy_target.widening import in_float32


def gelu_with(erf, tanh):
    def gelu(x, *, approximate):
        if approximate == "none":
            return 0.5 * x * (1 + erf(x * math.sqrt(0.5)))
        return 0.5 * x * (1 + tanh(math.sqrt(2 / math.pi) * x * (1 + 0.044715 * x * x)))

    return gelu


def built_on(exp, log, tanh, sigmoid):
    """The activations as ONNX spells them, over one set of elementary functions."""

    def elu(x, *, alpha):
        return np.where(x < 0, alpha * (exp(x) - 1), x)

    def selu(x, *, alpha, gamma):
        return np.where(x > 0, gamma * x, gamma * (alpha * exp(x) - alpha))

    def celu(x, *, alpha):
        return np.maximum(0, x) + np.minimum(0, alpha * (exp(x / alpha) - 1))

    def softplus(x):
        return np.where(x > 40, x, log(exp(x) + 1))

    return {
        "Elu": elu,
        "Selu": selu,
        "Celu": celu,
        "Sigmoid": sigmoid,
        "Softplus": softplus,
        "Swish": lambda x, *, alpha: x * sigmoid(alpha * x),
        "Mish": lambda x: x * tanh(softplus(x)),
    }


def hard_sigmoid(x, *, alpha, beta):
    return np.fmax(0, np.fmin(1, alpha * x + beta))


def sigmoid_by_symmetry(x):
    small = exp_base_two(-np.abs(x))
    share = small / (1 + small)
    return np.where(x > 0, 1 - share, share)


def mish_by_one_exp(x):
    power = np.exp(np.minimum(x, 20))
    square = power * (power + 2)
    return x * (square / (square + 2))


def clip_by_comparing(x, *, min, max):
    raised = x if min is None else np.where(x < min, min, x)
    return raised if max is None else np.where(raised > max, max, raised)


POLYNOMIAL = {
    **built_on(
        exp_polynomial, log_polynomial, tanh_fraction, lambda x: tanh_fraction(x / 2) / 2 + 0.5
    ),
    "Gelu": gelu_with(erf_rational, tanh_fraction),
    "Softsign": lambda x: x / 4 * reciprocal_newton((1 + np.abs(x)) / 4),
    "HardSwish": lambda x: x * (np.clip(x + 3, 0, 6) * (1 / 6)),
}

BODIES = {
    **built_on(exp_base_two, np.log, tanh_by_exp, sigmoid_by_symmetry),
    "Relu": lambda x: np.fmax(x, 0),
    "Clip": clip_by_comparing,
    "LeakyRelu": lambda x, *, alpha: x * np.where(x < 0, alpha, np.ones_like(x)),
    "PRelu": lambda x, slope: x * np.where(x < 0, slope, 1),
    "HardSigmoid": hard_sigmoid,
    "HardSwish": lambda x: x * hard_sigmoid(x, alpha=float(np.float32(1 / 6)), beta=0.5),
}

REARRANGED = {
    "Relu": lambda x: np.where(x > 0, x, 0),
    "Selu": lambda x, *, alpha, gamma: np.where(x > 0, gamma * x, gamma * alpha * np.expm1(x)),
    "Sigmoid": lambda x: reciprocal_newton(1 + exp_polynomial(-x)),
    "Softplus": lambda x: np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x))),
    "Swish": lambda x, *, alpha: x / (1 + np.exp(-alpha * x)),
    "Mish": mish_by_one_exp,
    "Gelu": gelu_with(erf_series, tanh_by_exp),
    "HardSwish": lambda x: x / 6 * np.clip(x + 3, 0, 6),
}


def stepwise_target():
    """ONNX's function bodies node by node, each result stored in the tensor's dtype."""
    target = opconform.Target("activation-stepwise")
    sigmoid, softplus = in_float32(sigmoid_by_symmetry), in_float32(REARRANGED["Softplus"])

    @target.kernel("HardSigmoid", dtypes=NARROW)
    def ramp(x, *, alpha, beta):
        number = x.dtype.type
        return np.maximum(np.minimum(x * number(alpha) + number(beta), number(1)), number(0))

    @target.kernel("Celu", dtypes=["float16", "bfloat16"])
    def celu(x, *, alpha):
        scaled = np.asarray(x / x.dtype.type(alpha))
        return x.dtype.type(alpha) * np.where(scaled < 0, in_float32(np.expm1)(scaled), scaled)

    for op, kernel in {
        "HardSwish": lambda x: x * ramp(x, alpha=1 / 6, beta=0.5),
        "Softsign": lambda x: x / (x.dtype.type(1) + np.abs(x)),
        "Swish": lambda x, *, alpha: x * sigmoid(np.asarray(x.dtype.type(alpha) * x)),
        "Mish": lambda x: x * np.tanh(softplus(x)),
        "LeakyRelu": lambda x, *, alpha: np.where(x < 0, x.dtype.type(alpha) * x, x),
    }.items():
        target.kernel(op, dtypes=NARROW)(kernel)
    return target


TARGETS = [
    stepwise_target(),
    target_of("activation-polynomial", NARROW, POLYNOMIAL),
    target_of("activation-bodies", FLOATS, BODIES),
    target_of("activation-rearranged", NARROW, REARRANGED),
]
