"""NumPy's casts, and the quantized ops that it spells in a few lines."""

from typing import Any

import numpy as np

import opconform

target = opconform.Target("numpy")


@target.kernel("Cast")
def cast(x: Any, *, to: np.dtype[Any], saturate: bool) -> Any:
    if saturate and to.name.startswith("float8"):
        raise opconform.Unsupported("astype does not saturate")
    # ml_dtypes has no casts between some of its own types.
    return (x.astype(np.float32) if x.dtype.name.startswith("float8") else x).astype(to)


@target.kernel("QuantizeLinear")
def quantize_linear(x: Any, scale: Any, zero: Any = None, *, axis: int, output_dtype: Any) -> Any:
    zero = np.zeros(scale.shape, output_dtype or np.uint8) if zero is None else zero
    if zero.dtype.kind not in "iu":
        raise opconform.Unsupported("astype does not saturate")
    levels = np.rint(x.astype(np.float32) / _along(scale, axis, x)) + _along(zero, axis, x)
    return np.clip(levels, np.iinfo(zero.dtype).min, np.iinfo(zero.dtype).max).astype(zero.dtype)


@target.kernel("DequantizeLinear")
def dequantize_linear(x: Any, scale: Any, zero: Any = None, *, axis: int, output_dtype: Any) -> Any:
    steps = x.astype(np.float32) - (0 if zero is None else _along(zero, axis, x))
    return (steps * _along(scale, axis, x)).astype(output_dtype or scale.dtype)


@target.kernel("MatMulInteger")
def matmul_integer(a: Any, b: Any, a_zero: Any = None, b_zero: Any = None) -> Any:
    a, b = a.astype(np.int32), b.astype(np.int32)
    if a_zero is not None:
        a = a - (a_zero[:, None] if a_zero.ndim == 1 and a.ndim > 1 else a_zero)
    return a @ (b if b_zero is None else b - b_zero)


def _along(values: Any, axis: int, x: Any) -> Any:
    """A scale or a zero point in float32, shaped to broadcast to x."""
    shape = [1] * x.ndim
    if values.size != 1:
        shape[axis] = values.size
    return values.astype(np.float32).reshape(shape)
