"""NumPy's casts, and the quantized ops that it spells in a few lines."""

import importlib
from typing import Any

import numpy as np

import opconform

target = opconform.Target("numpy")


@target.kernel("Cast")
def cast(x: Any, *, to: np.dtype[Any], saturate: bool, round_mode: str) -> Any:
    if saturate and to.name.startswith("float8"):
        raise opconform.Unsupported("astype does not saturate")
    if to.name == "float8_e8m0fnu" and round_mode != "nearest":
        raise opconform.Unsupported("astype rounds only to the nearest")
    # ml_dtypes has no casts between some of its own types.
    if x.dtype.name.startswith(("float8", "float6_", "float4")):
        x = x.astype(np.float32)
    return (x.astype(np.int8) if x.dtype.name.endswith(("int4", "int2")) else x).astype(to)


@target.kernel("CastLike")
def cast_like(x: Any, like: Any, *, saturate: bool, round_mode: str) -> Any:
    return cast(x, to=like.dtype, saturate=saturate, round_mode=round_mode)


@target.kernel("QuantizeLinear")
def quantize_linear(
    x: Any, scale: Any, zero: Any = None, *, axis: int, block_size: int, output_dtype: Any
) -> Any:
    dtype = np.dtype(output_dtype or np.uint8) if zero is None else zero.dtype
    if dtype.name.startswith("float8"):
        raise opconform.Unsupported("astype does not saturate")
    quotient = x.astype(np.float32) / _along(scale, axis, block_size, x)
    offset = 0 if zero is None else _along(zero, axis, block_size, x)
    if dtype.name.startswith(("float4", "float6_")):
        return (quotient + offset).astype(dtype)
    ends = (np if dtype.kind in "iu" else importlib.import_module("ml_dtypes")).iinfo(dtype)
    return np.clip(np.rint(quotient) + offset, ends.min, ends.max).astype(dtype)


@target.kernel("DequantizeLinear")
def dequantize_linear(
    x: Any, scale: Any, zero: Any = None, *, axis: int, block_size: int, output_dtype: Any
) -> Any:
    steps = x.astype(np.float32) - (0 if zero is None else _along(zero, axis, block_size, x))
    return (steps * _along(scale, axis, block_size, x)).astype(output_dtype or scale.dtype)


@target.kernel("BlockScaledMatMul")
def block_scaled_matmul(
    a: Any,
    a_scale: Any,
    b: Any,
    b_scale: Any,
    tensor_scale: Any = None,
    *,
    block_size: int,
    a_block_rows: int,
    b_block_rows: int,
    output_dtype: Any,
) -> Any:
    """It scales each block's sum, as tensor cores do."""
    a, b, y = a.astype(np.float32), b.astype(np.float32), np.zeros((len(a), len(b)), np.float32)
    a_scale, b_scale = _along(a_scale, 0, a_block_rows, a), _along(b_scale, 0, b_block_rows, b)
    for block, start in enumerate(range(0, a.shape[1], block_size)):
        part = slice(start, start + block_size)
        y += a[:, part] @ b[:, part].T * np.outer(a_scale[:, block], b_scale[:, block])
    return (y if tensor_scale is None else y * tensor_scale).astype(output_dtype or np.float32)


@target.kernel("MatMulInteger")
def matmul_integer(a: Any, b: Any, a_zero: Any = None, b_zero: Any = None) -> Any:
    a, b = a.astype(np.int32), b.astype(np.int32)
    if a_zero is not None:
        a = a - (a_zero[:, None] if a_zero.ndim == 1 and a.ndim > 1 else a_zero)
    return a @ (b if b_zero is None else b - b_zero)


def _along(values: Any, axis: int, block_size: int, x: Any) -> Any:
    """A scale or a zero point in float32, shaped to broadcast to x."""
    if block_size:
        return values.astype(np.float32).take(np.arange(x.shape[axis]) // block_size, axis)
    shape = [1] * x.ndim
    if values.size != 1:
        shape[axis] = values.size
    return values.astype(np.float32).reshape(shape)
