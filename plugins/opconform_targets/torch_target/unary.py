"""PyTorch's functions of one tensor."""

from collections.abc import Callable
from typing import Any

import torch

import opconform

target = opconform.Target("torch")

FUNCTIONS = {
    "Abs": torch.abs,
    "Neg": torch.neg,
    "Sign": torch.sign,
    "Ceil": torch.ceil,
    "Floor": torch.floor,
    "Round": torch.round,
    "Reciprocal": torch.reciprocal,
    "Sqrt": torch.sqrt,
    "Exp": torch.exp,
    "Log": torch.log,
    "Expm1": torch.expm1,
    "Log1p": torch.log1p,
    "Sin": torch.sin,
    "Cos": torch.cos,
    "Tan": torch.tan,
    "Asin": torch.asin,
    "Acos": torch.acos,
    "Atan": torch.atan,
    "Sinh": torch.sinh,
    "Cosh": torch.cosh,
    "Tanh": torch.tanh,
    "Asinh": torch.asinh,
    "Acosh": torch.acosh,
    "Atanh": torch.atanh,
    "Not": torch.logical_not,
    "BitwiseNot": torch.bitwise_not,
    "IsNaN": torch.isnan,
    "Identity": torch.clone,
}


def offer(target: opconform.Target, functions: dict[str, Callable[..., Any]]) -> None:
    """Make kernels of functions that take one tensor. Builtins have no signature to read."""

    def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda x: function(x)

    for op, function in functions.items():
        target.kernel(op, layouts=True)(kernel(function))


offer(target, FUNCTIONS)


# For integers, torch.erf returns floats: that is another op.
@target.kernel("Erf", dtypes=["float16", "bfloat16", "float32", "float64"], layouts=True)
def erf(x: torch.Tensor) -> torch.Tensor:
    return torch.erf(x)


@target.kernel("IsInf", layouts=True)
def is_inf(x: torch.Tensor, *, detect_negative: bool, detect_positive: bool) -> torch.Tensor:
    if detect_negative and detect_positive:
        return torch.isinf(x)
    if not (detect_negative or detect_positive):
        raise opconform.Unsupported("PyTorch has no test for neither infinity")
    return torch.isneginf(x) if detect_negative else torch.isposinf(x)
