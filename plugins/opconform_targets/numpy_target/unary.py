"""NumPy's functions of one array."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

import opconform
from opconform_targets.numpy_target.widening import in_float32

target = opconform.Target("numpy")

FUNCTIONS: dict[str, Callable[..., Any]] = {
    "Abs": np.abs,
    "Neg": np.negative,
    "Sign": np.sign,
    "Ceil": np.ceil,
    "Floor": np.floor,
    "Round": np.rint,
    "Reciprocal": np.reciprocal,
    "Sqrt": np.sqrt,
    "Exp": np.exp,
    "Log": np.log,
    "Expm1": np.expm1,
    "Log1p": np.log1p,
    "Sin": np.sin,
    "Cos": np.cos,
    "Tan": np.tan,
    "Asin": np.arcsin,
    "Acos": np.arccos,
    "Atan": np.arctan,
    "Sinh": np.sinh,
    "Cosh": np.cosh,
    "Tanh": np.tanh,
    "Asinh": np.arcsinh,
    "Acosh": np.arccosh,
    "Atanh": np.arctanh,
    "Not": np.logical_not,
    "BitwiseNot": np.invert,
    "IsNaN": np.isnan,
    "Identity": np.copy,
}


def _offer(op: str, function: Callable[..., Any]) -> None:
    @target.kernel(op, layouts=True)
    @in_float32
    def kernel(x: NDArray[Any]) -> Any:
        return function(x)


for _op, _function in FUNCTIONS.items():
    _offer(_op, _function)


@target.kernel("Erf", dtypes=["float16", "bfloat16", "float32", "float64"], layouts=True)
@in_float32
def erf(x: NDArray[Any]) -> Any:
    """NumPy has none, so this is the C library's."""
    return np.vectorize(math.erf, otypes=[x.dtype])(x)


@target.kernel("IsInf", layouts=True)
@in_float32
def is_inf(x: NDArray[Any], *, detect_negative: bool, detect_positive: bool) -> Any:
    return (np.isneginf(x) & detect_negative) | (np.isposinf(x) & detect_positive)
