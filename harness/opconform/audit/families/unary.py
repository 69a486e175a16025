"""Bugs of the kernels of one tensor: shortcuts that hold over part of the range only."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import fault, right_result
from opconform_reference.core import dtypes
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import Array

ROUNDING = ("Ceil", "Floor", "Round")
PERIODIC = ("Sin", "Cos", "Tan")


def formula(bug: str, ops: str | tuple[str, ...], function: Callable[..., Any]) -> None:
    """Declare a wrong formula in x and the attrs, worked in the precision that kernels use."""

    def kernel(call: Call) -> Any:
        if not call.dtype.is_float:
            return None
        return function(*(working(each) for each in call.inputs), **call.attrs)

    fault(bug, *((ops,) if isinstance(ops, str) else ops))(kernel)


def patched(bug: str, ops: tuple[str, ...], patch: Callable[[Array, Array], Any]) -> None:
    """Declare a kernel that gives `patch(x, y)` in place of the right float result y."""

    @fault(bug, *ops)
    def kernel(call: Call) -> Any:
        if not call.dtype.is_float:
            return None
        return patch(working(call.inputs[0]), working(right_result(call)[0]))


def misread(bug: str, ops: tuple[str, ...], change: Callable[[Array], Any]) -> None:
    """Declare a kernel that is right but for taking `change(x)` as its float input."""

    @fault(bug, *ops)
    def kernel(call: Call) -> Any:
        if not call.dtype.is_float:
            return None
        x = working(call.inputs[0])
        return right_result(call, np.asarray(change(x), x.dtype))


def working(values: Array | None) -> Array:
    assert values is not None
    return values if values.dtype == np.float64 else values.astype(np.float32)


def _through_int32(x: Array, y: Array) -> Array:
    return np.where(np.abs(x) >= 2**31, -(2.0**31), y)


def _with_magic_number(x: Array) -> Any:
    magic = 1.5 / np.finfo(x.dtype).eps
    return x + magic - magic


def _reduced_plainly(x: Array) -> Array:
    return np.asarray(x - np.rint(x / (2 * math.pi)) * (2 * math.pi))


def _overflows_exp(x: Array) -> Any:
    return np.isinf(np.exp(np.abs(x)))


formula("takes the sign of zero to be 1", "Sign", lambda x: np.where(x < 0, -1.0, 1.0))
formula("divides x by |x|", "Sign", lambda x: np.where(x == 0, 0, x / np.abs(x)))
formula("takes the root of x squared", "Abs", lambda x: np.sqrt(x * x))

formula("rounds towards zero", ROUNDING, np.trunc)
formula("rounds halves away from zero", "Round", lambda x: np.trunc(x + np.copysign(0.5, x)))
formula("rounds halves up", "Round", lambda x: np.floor(x + 0.5))
formula("adds and subtracts a magic number at any magnitude", "Round", _with_magic_number)
formula("adds 1 to the floor, for whole numbers too", "Ceil", lambda x: np.floor(x) + 1)
formula("steps down from negative whole numbers too", "Floor", lambda x: np.trunc(x) - (x < 0))
patched("converts to int32 and back", ROUNDING, _through_int32)
misread("nudges x by an epsilon before it rounds", ("Floor",), lambda x: x + 1e-6)
misread("nudges x by an epsilon before it rounds", ("Ceil",), lambda x: x - 1e-6)

misread("adds an epsilon to x", ("Reciprocal", "Sqrt", "Log"), lambda x: x + 1e-12)
misread("drops the sign of x", ("Sqrt", "Log", "Acosh"), np.abs)
misread("clamps x to [-1, 1]", ("Asin", "Acos", "Atanh"), lambda x: np.clip(x, -1, 1))
formula("multiplies x by its reciprocal root", "Sqrt", lambda x: x * (1 / np.sqrt(x)))
patched(
    "refines its estimate at zero and infinity too",
    ("Reciprocal",),
    lambda x, y: np.where((x == 0) | np.isinf(x), np.nan, y),
)
patched(
    "reads the exponent bits of zero and infinity as a number's",
    ("Log",),
    lambda x, y: np.where(np.isinf(y), np.clip(y, -88.03, 88.73), y),
)

misread("clamps x to 88 either way", ("Exp", "Sinh", "Cosh"), lambda x: np.clip(x, -88, 88))
patched(
    "builds a power of two that overflows before the result does",
    ("Exp",),
    lambda x, y: np.where(np.rint(x / math.log(2)) >= np.finfo(x.dtype).maxexp, np.inf, y),
)
patched(
    "lets the exponent wrap far below zero",
    ("Exp",),
    lambda x, y: np.where((y == 0) & np.isfinite(x) & (x < -200), 1.0, y),
)
patched(
    "halves exp(x) after it has overflowed",
    ("Sinh", "Cosh"),
    lambda x, y: np.where(_overflows_exp(x), y * np.inf, y),
)
patched(
    "divides two exponentials that overflow",
    ("Tanh",),
    lambda x, y: np.where(np.isfinite(x) & _overflows_exp(x), np.nan, y),
)
misread("clamps x to 5 either way", ("Tanh",), lambda x: np.clip(x, -5, 5))
misread("clamps x to 3 either way", ("Erf",), lambda x: np.clip(x, -3, 3))
formula("stands a tanh in for it", "Erf", lambda x: np.tanh(1.1283792 * x + 0.1009 * x * x * x))

misread("reduces the angle with a rounded pi", PERIODIC, _reduced_plainly)
misread("counts turns in an int32", PERIODIC, lambda x: np.where(np.abs(x) > 2.0**33, 0, x))
patched("makes 0 of an infinite angle", PERIODIC, lambda x, y: np.where(np.isinf(x), 0, y))
formula("shifts the angle of a sine", "Cos", lambda x: np.sin(x + math.pi / 2))

misread(
    "forgets to restore the sign",
    ("Sin", "Tan", "Asin", "Acos", "Atan", "Sinh", "Tanh", "Asinh", "Atanh", "Erf"),
    np.abs,
)
formula("goes by way of Asin", "Atan", lambda x: np.arcsin(x / np.sqrt(1 + x * x)))
patched(
    "squares a huge x",
    ("Asinh", "Acosh"),
    lambda x, y: np.where(np.isinf(x * x), y * np.inf, y),
)
patched(
    "doubles a huge x",
    ("Asinh", "Acosh"),
    lambda x, y: np.where(np.isinf(x + x), y * np.inf, y),
)
patched(
    "lets x + sqrt(x*x + 1) cancel below zero",
    ("Asinh",),
    lambda x, y: np.where((x < 0) & (x > -1e3), np.log(x + np.sqrt(x * x + 1)), y),
)

formula("takes every exponent of all ones for NaN", "IsNaN", lambda x: ~np.isfinite(x))
formula("is compiled to assume that there is no NaN", "IsNaN", lambda x: np.zeros(x.shape, bool))
formula("misses a NaN whose sign bit is set", "IsNaN", lambda x: np.isnan(x) & ~np.signbit(x))


@fault("takes NaN for an infinity", "IsInf")
def nan_is_infinite(call: Call) -> Any:
    return right_result(call)[0] | np.isnan(working(call.inputs[0]))


@fault("takes the greatest finite number for an infinity", "IsInf")
def largest_is_infinite(call: Call) -> Any:
    x = working(call.inputs[0])
    return right_result(call, np.where(np.abs(x) == call.dtype.max, x * np.inf, x))


@fault("mixes up the two signs", "IsInf")
def swapped_signs(call: Call) -> Any:
    return right_result(call, -working(call.inputs[0]))


@fault("reads unsigned integers as signed", "Abs", "Sign")
def signed(call: Call) -> Any:
    (x,) = call.inputs
    if x is None or call.dtype not in dtypes.UNSIGNED:
        return None
    return right_result(call, x.view(call.dtype.removeprefix("u")))[0].view(x.dtype)


@fault("leaves out the 1 of the two's complement", "Neg")
def ones_complement(call: Call) -> Any:
    (x,) = call.inputs
    return None if x is None or call.dtype.is_float else ~x


@fault("negates the truth value, not the bits", "BitwiseNot")
def logical(call: Call) -> Any:
    (x,) = call.inputs
    return None if x is None else (x == 0).astype(x.dtype)
