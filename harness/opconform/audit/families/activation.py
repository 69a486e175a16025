"""Bugs of activation kernels: branch-free shortcuts, early clamps and neighbouring formulas."""

import math
from typing import Any

import numpy as np

from opconform.audit.families.unary import formula, misread, patched, working
from opconform.audit.fault import fault, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array


def _sigmoid(x: Array) -> Any:
    return 1 / (1 + np.exp(-x))


def _masked(x: Array, below: Any) -> Any:
    return (x < 0) * below + (x >= 0) * x


formula("multiplies x by a mask", "Relu", lambda x: x * (x > 0))
formula("halves x + |x|", "Relu", lambda x: (x + np.abs(x)) / 2)
patched("stops at 6", ("Relu",), lambda x, y: np.minimum(y, 6))

formula("takes max(x, alpha x)", "LeakyRelu", lambda x, alpha: np.maximum(x, alpha * x))
formula("takes max(x, slope x)", "PRelu", lambda x, slope: np.maximum(x, slope * x))
formula("blends its branches with masks", "LeakyRelu", lambda x, alpha: _masked(x, alpha * x))
formula("blends its branches with masks", "PRelu", lambda x, slope: _masked(x, slope * x))
formula("blends its branches with masks", "Elu", lambda x, alpha: _masked(x, alpha * np.expm1(x)))
formula(
    "lets the slope decide the branch",
    "PRelu",
    lambda x, slope: np.where(slope * x < 0, slope * x, x),
)

formula(
    "subtracts 1 after it scales by alpha",
    "Elu",
    lambda x, alpha: np.where(x < 0, alpha * np.exp(x) - 1, x),
)
formula(
    "adds the positive part to a minimum with 0",
    "Elu",
    lambda x, alpha: np.maximum(x, 0) + np.minimum(alpha * np.expm1(x), 0),
)
formula(
    "scales only the upper branch by gamma",
    "Selu",
    lambda x, alpha, gamma: np.where(x > 0, gamma * x, alpha * np.expm1(x)),
)
formula("computes Elu", "Celu", lambda x, alpha: np.where(x < 0, alpha * np.expm1(x), x))
misread("clamps x at -10", ("Elu", "Selu", "Celu"), lambda x: np.maximum(x, -10))

formula("divides exp(x) by 1 + exp(x)", "Sigmoid", lambda x: np.exp(x) / (1 + np.exp(x)))
misread("clamps x to 10 either way", ("Sigmoid",), lambda x: np.clip(x, -10, 10))
formula("lets exp(x) overflow", "Softplus", lambda x: np.log1p(np.exp(x)))
patched("returns x from 8 up", ("Softplus",), lambda x, y: np.where(x > 8, x, y))
patched(
    "returns 0 from -10 down",
    ("Softplus", "Swish", "Mish"),
    lambda x, y: np.where(x < -10, 0, y),
)
formula("forgets the absolute value", "Softsign", lambda x: x / (1 + x))
formula(
    "leaves out the upper limit",
    "HardSigmoid",
    lambda x, alpha, beta: np.maximum(alpha * x + beta, 0),
)
formula(
    "puts its corners at the default's places",
    "HardSigmoid",
    lambda x, alpha, beta: np.clip(alpha * np.clip(x, -2.5, 2.5) + beta, 0, 1),
)

formula("uses HardSigmoid's default slope", "HardSwish", lambda x: x * np.clip(x / 5 + 0.5, 0, 1))
formula("divides by 6 last", "HardSwish", lambda x: x * np.clip(x + 3, 0, 6) / 6)
formula(
    "scales x outside the sigmoid too", "Swish", lambda x, alpha: alpha * x * _sigmoid(alpha * x)
)
patched(
    "divides two exponentials that overflow",
    ("Mish", "Swish"),
    lambda x, y: np.where(np.isinf(np.exp(x)), np.nan, y),
)
formula("stands a sigmoid in for it", "Gelu", lambda x, approximate: x * _sigmoid(1.702 * x))
patched("halves the product last", ("Gelu",), lambda x, y: 2 * y / 2)
patched(
    "returns 0 or x beyond 4",
    ("Gelu",),
    lambda x, y: np.where(np.abs(x) > 4, np.maximum(x, 0), y),
)


@fault("always uses the tanh form", "Gelu")
def always_tanh(call: Call) -> Any:
    return right_result(call, approximate="tanh")


@fault("shortens the tanh form's constant to 0.0447", "Gelu")
def short_constant(call: Call) -> Any:
    x = working(call.inputs[0])
    z = math.sqrt(2 / math.pi) * (x + 0.0447 * x * x * x)
    return x * _sigmoid(2 * z) if call.attrs["approximate"] == "tanh" else None


@fault("swaps alpha and gamma", "Selu")
def swapped_constants(call: Call) -> Any:
    return right_result(call, alpha=call.attrs["gamma"], gamma=call.attrs["alpha"])


@fault("takes an alpha of 0 for a missing one", "LeakyRelu", "Elu", "HardSigmoid", "Swish")
def zero_alpha_is_missing(call: Call) -> Any:
    return right_result(call, alpha=call.attrs["alpha"] or call.op.attrs["alpha"].default)


@fault("lines a 1-D slope up with the channels", "PRelu")
def slope_on_channels(call: Call) -> Any:
    x, slope = call.inputs
    if x is None or slope is None or x.ndim < 3 or slope.shape != x.shape[1:2]:
        return None
    return right_result(call, x, slope.reshape(-1, *[1] * (x.ndim - 2)))


@fault("repeats the slope along the flattened input", "PRelu")
def slope_cycled(call: Call) -> Any:
    x, slope = call.inputs
    return None if x is None or slope is None else right_result(call, x, np.resize(slope, x.shape))


@fault("applies min after max", "Clip")
def min_wins(call: Call) -> Any:
    low, high = call.attrs["min"], call.attrs["max"]
    return None if None in (low, high) else right_result(call, max=max(low, high))


@fault("takes a limit of 0 for a missing one", "Clip")
def zero_limit_is_missing(call: Call) -> Any:
    return right_result(call, min=call.attrs["min"] or None, max=call.attrs["max"] or None)


@fault("takes the least positive number for the lowest", "Clip")
def lowest_is_positive(call: Call) -> Any:
    if not call.dtype.is_float or call.attrs["min"] is not None:
        return None
    return right_result(call, min=call.dtype.min_normal)


@fault("holds its limits as float32", "Clip")
def float32_limits(call: Call) -> Any:
    (x,) = call.inputs
    (y,) = right_result(call)
    return np.where(y == x, y, y.astype(np.float32).astype(y.dtype))
