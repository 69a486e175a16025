"""Bugs of casts, quantizers and quantized products."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from opconform.audit.families.dispatch import loses_leftovers
from opconform.audit.fault import data, fault, given, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import INTEGERS, SIGNED, Array, DType, dtype_of, ulp, widen

LINEAR = ("QuantizeLinear", "DequantizeLinear")
INTEGER_PRODUCTS = ("MatMulInteger", "ConvInteger")
REQUANTIZERS = ("QLinearMatMul", "QLinearConv")
QUANTIZERS = ("QuantizeLinear", *REQUANTIZERS)


def _edited(call: Call, suffix: str, edit: Callable[[Array], Any]) -> Any:
    """The right result for a call in which the operands whose names end so are changed."""
    inputs = (
        np.asarray(edit(each)) if each is not None and operand.name.endswith(suffix) else each
        for each, operand in zip(call.inputs, call.op.operands, strict=False)
    )
    return right_result(call, *inputs)


@fault("rounds a float to the nearest integer, not towards zero", "Cast")
def cast_rounds(call: Call) -> Any:
    if not call.dtype.is_float or call.attrs["to"] not in INTEGERS:
        return None
    return right_result(call, np.asarray(np.rint(given(call))))


@fault("converts by way of int32", "Cast")
def cast_through_int32(call: Call) -> Any:
    if call.attrs["to"] not in ("int64", "uint32", "uint64"):
        return None
    return data(call).astype(np.int32).astype(call.attrs["to"])


@fault("saturates an integer, whose high bits should be discarded", "Cast")
def cast_saturates(call: Call) -> Any:
    if not {call.dtype, call.attrs["to"]} <= INTEGERS:
        return None
    (low, high), (least, greatest) = call.attrs["to"].limits, call.dtype.limits
    return np.clip(given(call), max(low, least), min(high, greatest)).astype(call.attrs["to"])


@fault("extends a signed integer with zeros", "Cast")
def cast_loses_the_sign(call: Call) -> Any:
    return right_result(call, given(call).view(f"u{call.dtype}")) if call.dtype in SIGNED else None


@fault("makes a boolean from the low byte of the integer part", "Cast")
def bool_from_low_byte(call: Call) -> Any:
    low_byte = data(call).astype(np.int64) & 0xFF
    return low_byte != 0 if call.attrs["to"] == "bool" else None


def _narrowing(call: Call, whole: Callable[[Array], Array]) -> Any:
    if not call.attrs["to"].is_float or not call.dtype.is_float:
        return None
    x = data(call)
    gap = ulp(x, call.attrs["to"])
    return right_result(call, np.asarray(whole(x / gap) * gap))


def _away_from_zero(x: Array) -> Array:
    return np.asarray(np.trunc(x + np.copysign(0.5, x)))


@fault("cuts off the bits that a narrower float lacks", "Cast")
def cast_truncates(call: Call) -> Any:
    return _narrowing(call, np.trunc)


@fault("rounds a float's ties away from zero", "Cast")
def cast_ties_away(call: Call) -> Any:
    return _narrowing(call, _away_from_zero)


@fault("flushes the subnormals of float16 and float8", "Cast")
def cast_flushes(call: Call) -> Any:
    if not call.attrs["to"].is_float:
        return None
    y = widen(right_result(call)[0])
    return np.where(np.abs(y) < call.attrs["to"].min_normal, 0.0, y)


@fault("rounds the bits of a NaN to bfloat16 like a number's", "Cast")
def nan_carries(call: Call) -> Any:
    if (call.dtype, call.attrs["to"]) != ("float32", "bfloat16"):
        return None
    bits = given(call).view(np.uint32)
    return np.asarray((bits + 0x7FFF + (bits >> 16 & 1)) >> 16 << 16).view(np.float32)


@fault("clamps to the largest float16 where it should overflow", "Cast")
def cast_clamps(call: Call) -> Any:
    if call.attrs["to"] != "float16":
        return None
    return np.clip(right_result(call)[0], *DType.FLOAT16.limits)


def _requantized(call: Call, level: Callable[[Array, Array], Array]) -> Any:
    """`level(quotient, zero point)`, saturated, for a call whose scales are all per tensor."""
    names = (operand.name for operand in call.op.operands)
    by_name = {
        name: widen(each).astype(np.float64)
        for name, each in zip(names, call.inputs, strict=False)
        if each is not None
    }
    (y,) = right_result(call)
    parameters = (each for name, each in by_name.items() if name.endswith("scale"))
    if y.dtype.kind not in "iu" or any(each.size != 1 for each in parameters):
        return None
    real = by_name["x"] if call.op.name == "QuantizeLinear" else _real_product(call)
    zero = by_name.get("y_zero_point", np.zeros(())).reshape(())
    levels = level(real / by_name["y_scale"].reshape(()), zero)
    return np.clip(np.nan_to_num(levels), *dtype_of(y).limits).astype(y.dtype)


def _real_product(call: Call) -> Array:
    """A quantized product before it is rounded: the same call, asked for float64."""
    one, zero = np.ones((), np.float32), np.zeros((), np.float64)
    inputs = (*call.inputs[:6], one, zero, *call.inputs[8:])
    return np.asarray(replace(call, inputs=inputs).result()[0])


@fault("rounds ties away from zero", *QUANTIZERS)
def ties_away(call: Call) -> Any:
    return _requantized(call, lambda quotient, zero: _away_from_zero(quotient) + zero)


@fault("rounds ties up", *QUANTIZERS)
def ties_up(call: Call) -> Any:
    return _requantized(call, lambda quotient, zero: np.floor(quotient + 0.5) + zero)


@fault("adds the zero point before it rounds", *QUANTIZERS)
def rounds_last(call: Call) -> Any:
    return _requantized(call, lambda quotient, zero: np.rint(quotient + zero))


@fault("converts to int32 before it saturates", *QUANTIZERS)
def overflows_int32(call: Call) -> Any:
    def level(quotient: Array, zero: Array) -> Array:
        return np.where(np.abs(quotient) < 2**31, np.rint(quotient) + zero, -np.inf)

    return _requantized(call, level)


@fault("saturates before it adds the zero point", *QUANTIZERS)
def saturates_first(call: Call) -> Any:
    low, high = dtype_of(right_result(call)[0]).limits
    return _requantized(call, lambda quotient, zero: np.clip(np.rint(quotient), low, high) + zero)


@fault("saturates int8 at -127", *QUANTIZERS)
def narrow_range(call: Call) -> Any:
    (y,) = right_result(call)
    return np.maximum(y, -127) if y.dtype == np.int8 else None


@fault("ignores the zero points", *LINEAR, *INTEGER_PRODUCTS, *REQUANTIZERS)
def no_zero_point(call: Call) -> Any:
    return _edited(call, "zero_point", np.zeros_like)


def _first_everywhere(values: Array) -> Array:
    return np.resize(values.ravel()[:1], values.shape)


@fault("uses the first scale for every channel", *LINEAR, *REQUANTIZERS)
def one_scale(call: Call) -> Any:
    return _edited(call, "scale", _first_everywhere)


@fault("uses the first zero point for every channel", *LINEAR, *INTEGER_PRODUCTS, *REQUANTIZERS)
def one_zero_point(call: Call) -> Any:
    return _edited(call, "zero_point", _first_everywhere)


def _first_panel(values: Array) -> Array:
    return np.resize(values.ravel()[:64], values.shape)


@fault("uses the first 64 channels' scales again for the rest", "DequantizeLinear", *REQUANTIZERS)
def scales_of_one_panel(call: Call) -> Any:
    return _edited(call, "scale", _first_panel)


@fault("uses the first 64 channels' zero points again for the rest", *INTEGER_PRODUCTS)
def zero_points_of_one_panel(call: Call) -> Any:
    return _edited(call, "zero_point", _first_panel)


loses_leftovers("DequantizeLinear", *INTEGER_PRODUCTS, *REQUANTIZERS)


@fault("holds the scale in float16", *LINEAR, *REQUANTIZERS)
def half_scale(call: Call) -> Any:
    return _edited(call, "scale", lambda scale: scale.astype(np.float16).astype(scale.dtype))


@fault("works out the block's size from the number of scales", *LINEAR)
def even_blocks(call: Call) -> Any:
    x, scale, axis = given(call), np.asarray(call.inputs[1]), call.attrs["axis"]
    if not call.attrs["block_size"] or not x.size:
        return None
    return right_result(call, block_size=-(-x.shape[axis] // scale.shape[axis]))


@fault("subtracts the zero point in the quantized dtype", "DequantizeLinear")
def difference_wraps(call: Call) -> Any:
    x, scale, zero = (*call.inputs, None)[:3]
    if zero is None or zero.ndim or call.dtype not in INTEGERS:
        return None
    return right_result(call, np.asarray(x - zero), scale, np.zeros_like(zero))


def _dynamic(x: Array, least: Any, greatest: Any, whole: Callable[..., Any] = np.rint) -> Any:
    scale = np.float32((float(greatest) - float(least)) / 255 or 1)
    zero = np.clip(whole(-least / scale), 0, 255)
    return np.clip(whole(x / scale) + zero, 0, 255).astype(np.uint8), scale, zero.astype(np.uint8)


@fault("does not widen the range to hold zero", "DynamicQuantizeLinear")
def range_without_zero(call: Call) -> Any:
    x = given(call)
    return _dynamic(x, x.min(), x.max()) if x.size else None


@fault("leaves the last element out of the range", "DynamicQuantizeLinear")
def range_without_tail(call: Call) -> Any:
    searched = given(call).ravel()[:-1]
    return _dynamic(given(call), searched.min(initial=0), searched.max(initial=0))


@fault("rounds ties away from zero", "DynamicQuantizeLinear")
def dynamic_ties_away(call: Call) -> Any:
    x = given(call)
    return _dynamic(x, x.min(initial=0), x.max(initial=0), _away_from_zero)


@fault("gives a scale of 0 for an input of zeros", "DynamicQuantizeLinear")
def zero_scale(call: Call) -> Any:
    y, _, zero = right_result(call)
    return None if given(call).any() else (y, np.float32(0), zero)


@fault("saturates each pair of products at 16 bits", "MatMulInteger")
def pairs_saturate(call: Call) -> Any:
    a, b = (np.asarray(each, np.int64) for each in call.inputs[:2])
    if call.input_dtypes[:2] != ("uint8", "int8") or a.ndim != 2 or b.ndim != 2:
        return None
    paired = a.shape[1] // 2 * 2
    pairs = a[:, :paired:2, None] * b[:paired:2] + a[:, 1:paired:2, None] * b[1:paired:2]
    lost = (pairs - np.clip(pairs, *DType.INT16.limits)).sum(axis=1)
    return right_result(call)[0] - lost


@fault("holds the sum in float32", *INTEGER_PRODUCTS)
def float_sum(call: Call) -> Any:
    return right_result(call)[0].astype(np.float32).astype(np.int32)


@fault("takes the second operand to be signed like the first", *INTEGER_PRODUCTS, *REQUANTIZERS)
def one_signedness(call: Call) -> Any:
    second = 1 if call.op.name in INTEGER_PRODUCTS else 3
    inputs, dtype = list(call.inputs), given(call).dtype
    inputs[second] = np.asarray(inputs[second]).view(dtype)
    return right_result(call, *inputs)


@fault("pads with 0, not with the zero point", "ConvInteger", "QLinearConv")
def pads_with_zero(call: Call) -> Any:
    if not call.attrs["pads"]:
        return None
    before, after = np.reshape(call.attrs["pads"], (2, -1))
    padded = np.pad(given(call), [(0, 0), (0, 0), *zip(before, after, strict=True)])
    return right_result(call, padded, *call.inputs[1:], pads=None)


@fault("holds the bias in 16 bits", "QLinearConv")
def short_bias(call: Call) -> Any:
    return _edited(call, "b", lambda bias: bias.astype(np.int16).astype(np.int32))
