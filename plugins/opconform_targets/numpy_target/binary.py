"""NumPy's element-by-element functions of several operands."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

import opconform
from opconform_targets.numpy_target.widening import in_float32

target = opconform.Target("numpy")

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Add": np.add,
    "Sub": np.subtract,
    "Mul": np.multiply,
    "Equal": np.equal,
    "Less": np.less,
    "LessOrEqual": np.less_equal,
    "Greater": np.greater,
    "GreaterOrEqual": np.greater_equal,
    "And": np.logical_and,
    "Or": np.logical_or,
    "Xor": np.logical_xor,
    "BitwiseAnd": np.bitwise_and,
    "BitwiseOr": np.bitwise_or,
    "BitwiseXor": np.bitwise_xor,
}
FOLDS: dict[str, Callable[..., Any]] = {"Min": np.minimum, "Max": np.maximum, "Sum": np.add}


def _add_function(op: str, function: Callable[..., Any]) -> None:
    @target.kernel(op)
    @in_float32
    def kernel(a: Any, b: Any) -> Any:
        return function(a, b)


def _add_fold(op: str, function: Callable[..., Any]) -> None:
    @target.kernel(op)
    @in_float32
    def kernel(*data: Any) -> Any:
        return functools.reduce(function, data)


for name, function in FUNCTIONS.items():
    _add_function(name, function)
for name, function in FOLDS.items():
    _add_fold(name, function)


@target.kernel("Mean")
@in_float32
def mean(*data: Any) -> Any:
    return np.mean(np.broadcast_arrays(*data), axis=0)


@target.kernel("Div")
@in_float32
def div(a: Any, b: Any) -> Any:
    # NumPy's integer division rounds down, so it gets a multiple of the divisor.
    return a / b if a.dtype.kind == "f" else (a - np.fmod(a, b)) // b


@target.kernel("Mod")
@target.kernel("Mod", since=28)
@in_float32
def mod(a: Any, b: Any, *, fmod: bool) -> Any:
    return np.fmod(a, b) if fmod else np.mod(a, b)


@target.kernel("Pow")
def power(x: Any, y: Any) -> Any:
    return np.asarray(_promoted_power(x, y)).astype(x.dtype)


def _promoted_power(x: Any, y: Any) -> Any:
    if x.dtype.kind == "i" and y.dtype.kind in "iu":
        return np.power(x, y.astype(np.int64))  # int64 with uint64 would promote to a float
    return np.power(*(each.astype(np.result_type(each, np.float32)) for each in (x, y)))


@target.kernel("BitShift")
@target.kernel("BitShift", since=28)
def bit_shift(x: Any, y: Any, *, direction: str) -> Any:
    return np.left_shift(x, y) if direction == "LEFT" else np.right_shift(x, y)


@target.kernel("Where")
def where(condition: Any, x: Any, y: Any) -> Any:
    return np.where(condition, x, y)
