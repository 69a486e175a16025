"""PyTorch's element-by-element functions of several operands."""

import functools
from collections.abc import Callable
from typing import Any

import torch

import opconform

target = opconform.Target("torch")

FUNCTIONS = {
    "Add": torch.add,
    "Sub": torch.sub,
    "Mul": torch.mul,
    "Equal": torch.eq,
    "Less": torch.lt,
    "LessOrEqual": torch.le,
    "Greater": torch.gt,
    "GreaterOrEqual": torch.ge,
    "And": torch.logical_and,
    "Or": torch.logical_or,
    "Xor": torch.logical_xor,
    "BitwiseAnd": torch.bitwise_and,
    "BitwiseOr": torch.bitwise_or,
    "BitwiseXor": torch.bitwise_xor,
}


def _add_function(op: str, function: Callable[..., Any]) -> None:
    @target.kernel(op)
    def kernel(a: Any, b: Any) -> Any:
        return function(a, b)


for name, function in FUNCTIONS.items():
    _add_function(name, function)


@target.kernel("Div")
def div(a: Any, b: Any) -> Any:
    return torch.div(a, b, rounding_mode=None if a.is_floating_point() else "trunc")


@target.kernel("Mod")
@target.kernel("Mod", since=28)
def mod(a: Any, b: Any, *, fmod: bool) -> Any:
    return torch.fmod(a, b) if fmod else torch.remainder(a, b)


@target.kernel("Pow")
def power(x: Any, y: Any) -> Any:
    return torch.pow(x, y).to(x.dtype)


@target.kernel("Min")
def minimum(*data: Any) -> Any:
    return functools.reduce(torch.minimum, data)


@target.kernel("Max")
def maximum(*data: Any) -> Any:
    return functools.reduce(torch.maximum, data)


@target.kernel("Sum")
def total(*data: Any) -> Any:
    return torch.stack(torch.broadcast_tensors(*data)).sum(0)


@target.kernel("Mean")
def mean(*data: Any) -> Any:
    return torch.stack(torch.broadcast_tensors(*data)).mean(0)


@target.kernel("BitShift")
@target.kernel("BitShift", since=28)
def bit_shift(x: Any, y: Any, *, direction: str) -> Any:
    return x << y if direction == "LEFT" else x >> y


@target.kernel("Where")
def where(condition: Any, x: Any, y: Any) -> Any:
    return torch.where(condition, x, y)
