"""Bugs of packed tensors, of casts to the smallest types, and of block-scaled products."""

from collections.abc import Callable
from typing import Any

import numpy as np

from opconform.audit.fault import data, fault, given, right_result
from opconform_reference.core.call import Call
from opconform_reference.core.dtypes import E8M0, FP4, INT4, Array, cast, dtype_of, widen

READERS = ("Cast", "DequantizeLinear", "BlockScaledMatMul")
WRITERS = ("Cast", "QuantizeLinear")
PRODUCT = "BlockScaledMatMul"


def _swapped_pairs(x: Array) -> Array:
    flat, even = x.ravel().copy(), x.size // 2 * 2
    flat[:even] = flat[:even].reshape(-1, 2)[:, ::-1].ravel()
    return flat.reshape(x.shape)


def _without_odd_one(x: Array) -> Array:
    flat = x.ravel().copy()
    flat[x.size // 2 * 2 :] = 0
    return flat.reshape(x.shape)


def _rows_in_whole_bytes(x: Array) -> Array:
    length = x.shape[-1] if x.ndim else 1
    starts = np.arange(x.size // max(length, 1))[:, None] * (length + length % 2)
    return x.ravel().take(starts + np.arange(length), mode="clip").reshape(x.shape)


def _misreading(edit: Callable[[Array], Array]) -> Callable[[Call], Any]:
    def wrong(call: Call) -> Any:
        if call.dtype not in INT4 | FP4:
            return None
        return right_result(call, edit(given(call)), *call.inputs[1:])

    return wrong


def _miswriting(edit: Callable[[Array], Array]) -> Callable[[Call], Any]:
    def wrong(call: Call) -> Any:
        (y,) = right_result(call)
        return edit(y) if dtype_of(y) in INT4 | FP4 else None

    return wrong


fault("reads the high half of a byte first", *READERS)(_misreading(_swapped_pairs))
fault("does not read the last of an odd number of 4-bit codes", *READERS)(
    _misreading(_without_odd_one)
)
fault("takes each row of 4-bit codes to start a byte", *READERS)(_misreading(_rows_in_whole_bytes))
fault("writes the high half of a byte first", *WRITERS)(_miswriting(_swapped_pairs))
fault("does not write the last of an odd number of 4-bit codes", *WRITERS)(
    _miswriting(_without_odd_one)
)


@fault("does not extend the sign of int4", *READERS)
def int4_without_sign(call: Call) -> Any:
    if call.dtype != "int4":
        return None
    return right_result(call, np.asarray(widen(given(call)) & 15), *call.inputs[1:])


@fault("reads float4's subnormal 0.5 as a normal 0.75", *READERS)
def float4_without_subnormal(call: Call) -> Any:
    if call.dtype not in FP4:
        return None
    x = data(call)
    return right_result(call, np.where(np.abs(x) == 0.5, 1.5 * x, x), *call.inputs[1:])


@fault("saturates int4 at -7", "QuantizeLinear")
def symmetric_int4(call: Call) -> Any:
    (y,) = right_result(call)
    return cast(np.maximum(widen(y), -7), "int4") if dtype_of(y) == "int4" else None


@fault("always rounds down to float8_e8m0fnu", "Cast")
def exponent_bits_alone(call: Call) -> Any:
    return right_result(call, round_mode="down") if call.attrs["to"] in E8M0 else None


def _with_scales(call: Call, edit: Callable[[Array], Array], *positions: int) -> Any:
    inputs = [x if x is None or n not in positions else edit(x) for n, x in enumerate(call.inputs)]
    return right_result(call, *inputs)


@fault("uses each row's first scale for all its blocks", PRODUCT)
def first_block_scale(call: Call) -> Any:
    return _with_scales(call, lambda x: np.broadcast_to(x[:, :1], x.shape), 1)


@fault("reads the scales of b in column-major order", PRODUCT)
def transposed_scales(call: Call) -> Any:
    return _with_scales(call, lambda x: x.reshape(x.shape[::-1]).T, 3)


@fault("takes the exponent's bias of float8_e8m0fnu for 128", PRODUCT)
def other_bias(call: Call) -> Any:
    return _with_scales(call, lambda x: widen(x) / 2, 1) if call.input_dtypes[1] in E8M0 else None


@fault("holds the scales in bfloat16", PRODUCT)
def scales_in_bfloat16(call: Call) -> Any:
    return _with_scales(call, lambda x: cast(widen(x), "bfloat16"), 1, 3)


@fault("ignores the tensor's scale", PRODUCT)
def no_tensor_scale(call: Call) -> Any:
    return right_result(call, *call.inputs[:4])


@fault("leaves out a last block that is partial", PRODUCT)
def whole_blocks_only(call: Call) -> Any:
    a, size = given(call).copy(), call.attrs["block_size"]
    a[:, a.shape[1] // size * size :] = 0
    return right_result(call, a, *call.inputs[1:])
