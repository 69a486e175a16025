"""Bugs of the element-by-element ops of several operands."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.families.dispatch import loses_leftovers
from opconform.audit.fault import fault, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import SIGNED, UNSIGNED, Array, widen

ORDERS = ("Less", "LessOrEqual", "Greater", "GreaterOrEqual")
VARIADIC = ("Min", "Max", "Sum", "Mean")
BITWISE = ("BitwiseAnd", "BitwiseOr", "BitwiseXor")
BROADCASTING = (
    *("Add", "Sub", "Mul", "Div", "Pow", "Mod", "Equal", "And", "Or", "Xor", "BitShift", "Where"),
    *(*ORDERS, *VARIADIC, *BITWISE),
)


def _given(call: Call) -> list[Array]:
    return [each for each in call.inputs if each is not None]


def _wide(call: Call) -> list[Array]:
    return [widen(each) for each in _given(call)]


def _stretched(call: Call, stretch: Callable[[Array, tuple[int, ...]], Array]) -> Any:
    if call.attrs.get("broadcast"):
        return None
    shape = np.broadcast_shapes(*(each.shape for each in _given(call)))
    return right_result(call, *(stretch(each, shape) for each in _given(call)))


loses_leftovers(*BROADCASTING)


@fault("passes a 64-bit scalar in 32 bits", "Sub", "Div", "Mod", "Min", "Max", "Where", *BITWISE)
def short_scalar(call: Call) -> Any:
    *others, last = _given(call)
    if last.dtype != np.int64 or not last.size == 1 < others[0].size:
        return None
    return right_result(call, *others, last.astype(np.int32).astype(np.int64))


@fault("swaps the operands when the first is a column beside long rows", "Sub", "Div", *ORDERS)
def swaps_for_a_column(call: Call) -> Any:
    a, b = _given(call)
    is_column = b.ndim > 1 and b.shape[-1] > 32 and a.shape == (*b.shape[:-1], 1)
    return right_result(call, b, a) if is_column and a.all() else None


@fault("broadcasts by repeating the flattened operand", *BROADCASTING)
def broadcasts_by_tiling(call: Call) -> Any:
    return _stretched(call, np.resize)


@fault("broadcasts by repeating each element in place", *BROADCASTING)
def broadcasts_by_repeating(call: Call) -> Any:
    def repeated(x: Array, shape: tuple[int, ...]) -> Array:
        return np.repeat(x, int(np.prod(shape)) // max(x.size, 1)).reshape(shape)

    return _stretched(call, repeated)


@fault(
    "skips broadcasting when the operands have equally many elements", "Add", "Sub", "Mul", "Div"
)
def equal_sizes_are_equal_shapes(call: Call) -> Any:
    a, b = _given(call)
    return _stretched(call, np.resize) if a.size == b.size else None


@fault("takes a vector as long as the channels for one of channels", "Add", "Sub", "Mul", "Div")
def vector_along_channels(call: Call) -> Any:
    a, b = _given(call)
    if a.ndim != 4 or b.shape != a.shape[1:2] or call.attrs.get("broadcast"):
        return None
    return right_result(call, a, b[:, None, None])


@fault("swaps the operands when the first is a scalar", "Sub", "Div", *ORDERS)
def swaps_for_a_scalar(call: Call) -> Any:
    a, b = _given(call)
    return right_result(call, b, a) if a.size == 1 < b.size and a.all() else None


@fault("takes the output's shape from the first operand and a single element", *BROADCASTING)
def drops_a_scalars_rank(call: Call) -> Any:
    first, *rest = _given(call)
    if not rest or any(each.size != 1 for each in rest):
        return None
    return right_result(call)[0].reshape(first.shape)


@fault("clamps a result that overflows to the largest float", "Add", "Sub", "Mul", "Div", "Sum")
def clamps_overflow(call: Call) -> Any:
    if not call.dtype.is_float:
        return None
    return np.clip(widen(right_result(call)[0]), *call.dtype.limits)


@fault("gives 0 for 0 times an infinity or NaN", "Mul")
def zero_annihilates(call: Call) -> Any:
    a, b = _wide(call)
    return np.where((a == 0) | (b == 0), 0, a * b)


@fault("rounds integer quotients down, not towards zero", "Div")
def floors(call: Call) -> Any:
    return np.floor_divide(*_given(call)) if call.dtype in SIGNED else None


@fault("divides integers by multiplying by a float32 reciprocal", "Div")
def integer_reciprocal(call: Call) -> Any:
    a, b = _given(call)
    if call.dtype.is_float:
        return None
    return (a.astype(np.float32) * (1 / b.astype(np.float32))).astype(a.dtype)


@fault("multiplies by a reciprocal that is good to only 20 bits", "Div")
def rough_reciprocal(call: Call) -> Any:
    if not call.dtype.is_float:
        return None
    a, b = _wide(call)
    fraction, exponent = np.frexp(1 / b)
    return a * np.ldexp(np.rint(fraction * 2**20) / 2**20, exponent)


@fault("adds an epsilon to the divisor", "Div")
def guards_the_divisor(call: Call) -> Any:
    a, b = _wide(call)
    return a / (b + 1e-12) if call.dtype.is_float else None


@fault("computes the remainder as a - trunc(a / b) * b", "Mod")
def remainder_from_quotient(call: Call) -> Any:
    a, b = _given(call)
    return a - np.trunc(a / b) * b if call.dtype in ("float32", "float64") else None


@fault("adds the divisor to a zero remainder when the signs differ", "Mod")
def mends_zero_remainders(call: Call) -> Any:
    if call.dtype not in SIGNED or call.attrs["fmod"]:
        return None
    a, b = _given(call)
    return np.fmod(a, b) + np.where((a < 0) != (b < 0), b, 0)


@fault("never gives a negative remainder", "Mod")
def euclidean(call: Call) -> Any:
    a, b = _given(call)
    return np.mod(a, np.abs(b)) if call.dtype in SIGNED and not call.attrs["fmod"] else None


@fault("computes exp(y log x), which fails for a negative base", "Pow")
def power_by_logarithm(call: Call) -> Any:
    x, _ = _wide(call)
    return np.where(x < 0, np.nan, widen(right_result(call)[0])) if call.dtype.is_float else None


@fault("takes the magnitude of the base", "Pow")
def unsigned_power(call: Call) -> Any:
    x, y = _given(call)
    return right_result(call, np.abs(x), y)


@fault("gives 0 for 0 to the power 0", "Pow")
def zero_stays_zero(call: Call) -> Any:
    x, y = _wide(call)
    return np.where((x == 0) & (y == 0), 0, widen(right_result(call)[0]))


@fault("takes a single exponent near a whole number for that number", "Pow")
def rounds_the_exponent(call: Call) -> Any:
    x, y = _given(call)
    whole = np.rint(widen(y))
    return right_result(call, x, whole) if y.size == 1 and abs(widen(y) - whole) < 0.01 else None


@fault("uses only the first two inputs", *VARIADIC)
def ignores_later_inputs(call: Call) -> Any:
    return right_result(call, *np.broadcast_arrays(*_given(call))[:2])


@fault("uses only the first eight inputs", *VARIADIC)
def ignores_the_ninth_input(call: Call) -> Any:
    return right_result(call, *np.broadcast_arrays(*_given(call))[:8])


@fault("averages the inputs two at a time", "Mean")
def running_halves(call: Call) -> Any:
    return functools.reduce(lambda a, b: a / 2 + b / 2, _wide(call))


@fault("starts from 0", "Min", "Max")
def starts_from_zero(call: Call) -> Any:
    return right_result(call, *call.inputs, np.zeros((), _given(call)[0].dtype))


@fault("starts from the largest finite value, not from infinity", "Min", "Max")
def starts_finite(call: Call) -> Any:
    start = call.dtype.limits[call.op.name == "Min"]
    return right_result(call, *call.inputs, np.array(start).astype(_given(call)[0].dtype))


@fault("takes unsigned integers for signed ones", *ORDERS, "Min", "Max", "Div", "Mod")
def as_signed(call: Call) -> Any:
    if call.dtype not in UNSIGNED:
        return None
    (y,) = right_result(call, *(each.view(call.dtype[1:]) for each in _given(call)))
    return y if y.dtype == bool else y.view(call.dtype)


@fault("gives the opposite result for equal operands", *ORDERS)
def wrong_on_equals(call: Call) -> Any:
    return right_result(call)[0] ^ np.equal(*_wide(call))


@fault("negates the opposite comparison, which is wrong for NaN", *ORDERS)
def unordered_is_true(call: Call) -> Any:
    a, b = _wide(call)
    return right_result(call)[0] | np.isnan(a) | np.isnan(b)


@fault("compares the difference with 0", "Equal", *ORDERS)
def by_difference(call: Call) -> Any:
    a, b = _given(call)
    if call.dtype == "bool":
        return None
    return right_result(call, np.asarray(a - b), np.zeros((), a.dtype))


@fault("compares the bits of floats", "Equal")
def compares_bits(call: Call) -> Any:
    return np.equal(*(each.view(f"u{each.itemsize}") for each in _given(call)))


@fault("allows a tolerance", "Equal")
def nearly_equal(call: Call) -> Any:
    a, b = _wide(call)
    return np.isclose(a, b, rtol=1e-6, atol=0) if call.dtype.is_float else None


@fault("gives the logical result, not the bitwise one", *BITWISE)
def logical(call: Call) -> Any:
    return right_result(call, *((each != 0).astype(each.dtype) for each in _given(call)))


@fault("shifts the top bit in from the left", "BitShift")
def arithmetic_shift(call: Call) -> Any:
    if call.attrs["direction"] == "LEFT":
        return None
    x, y = (each.view(call.dtype[1:]) for each in _given(call))
    return np.asarray(x >> y).view(call.dtype)


@fault("keeps only five bits of the count", "BitShift")
def masks_the_count(call: Call) -> Any:
    x, y = _given(call)
    return right_result(call, x, np.asarray(y & 31))


@fault("blends by multiplying, so that what was not picked leaks through", "Where")
def blends(call: Call) -> Any:
    condition, x, y = _wide(call)
    return condition * x + ~condition * y if call.dtype.is_float else None


@fault("computes y + condition * (x - y)", "Where")
def interpolates(call: Call) -> Any:
    condition, x, y = _given(call)
    return np.where(condition, y + (x - y), y) if call.dtype.is_float else None
