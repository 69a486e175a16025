"""PyTorch's casts, and the kernels of its quantized tensors."""

import warnings
from typing import Any

import torch

import opconform

target = opconform.Target("torch")

QUANTIZED = {torch.uint8: torch.quint8, torch.int8: torch.qint8}
Ints = tuple[int, ...]


@target.kernel("Cast")
def cast(x: Any, *, to: Any, saturate: bool) -> Any:
    if to == torch.float8_e8m0fnu:
        raise opconform.Unsupported("torch saturates 0 and not infinity, unlike either ONNX mode")
    # Whether a float8 saturates is fixed, and depends on the type and on torch's version.
    is_float8 = to.is_floating_point and to.itemsize == 1
    if is_float8 and saturate != torch.tensor(torch.inf).to(to).float().isfinite().item():
        raise opconform.Unsupported(f"torch has no choice of saturation for {to}")
    return x.to(to)


@target.kernel("QuantizeLinear", dtypes=["float32"])
def quantize_linear(x: Any, scale: Any, zero: Any = None, *, axis: int, output_dtype: Any) -> Any:
    zero = torch.zeros_like(scale, dtype=output_dtype or torch.uint8) if zero is None else zero
    if zero.dtype not in QUANTIZED:
        raise opconform.Unsupported(f"torch does not quantize to {zero.dtype}")
    dtype = QUANTIZED[zero.dtype]
    with warnings.catch_warnings(action="ignore"):  # quantized tensors are deprecated
        if scale.numel() == 1:
            return torch.quantize_per_tensor(x, scale.item(), zero.item(), dtype).int_repr()
        axis = range(x.ndim)[axis]
        return torch.quantize_per_channel(x, scale.double(), zero.long(), axis, dtype).int_repr()


@target.kernel("DequantizeLinear", dtypes=["uint8", "int8", "int32"])
def dequantize_linear(x: Any, scale: Any, zero: Any = None, *, axis: int) -> Any:
    if scale.dtype != torch.float32:
        raise opconform.Unsupported("torch dequantizes only to float32")
    zero = torch.zeros_like(scale, dtype=x.dtype) if zero is None else zero
    return _quantized(x, scale, zero, axis).dequantize()


@target.kernel("BlockScaledMatMul", dtypes=["float8_e4m3fn", "float8_e5m2"])
def block_scaled_matmul(
    a: Any, a_scale: Any, b: Any, b_scale: Any, *, output_dtype: Any, **block_sizes: int
) -> Any:
    is_whole, is_by_rows = a_scale.numel() == b_scale.numel() == 1, a_scale.shape == (len(a), 1)
    if not (is_whole or (is_by_rows and b_scale.shape == (len(b), 1))):
        raise opconform.Unsupported("_scaled_mm is bound only with a scale for each tensor or row")
    if a_scale.dtype != torch.float32 or b.dtype not in (torch.float8_e4m3fn, torch.float8_e5m2):
        raise opconform.Unsupported("_scaled_mm is bound only for float8 with float32 scales")
    return torch._scaled_mm(a, b.T, a_scale, b_scale.T, out_dtype=output_dtype or torch.float32)


@target.kernel("MatMulInteger")
def matmul_integer(a: Any, b: Any) -> Any:
    if a.ndim != 2 or b.ndim != 2 or b.dtype != torch.int8:
        raise opconform.Unsupported("torch multiplies integers only as matrices, by int8")
    if a.is_cuda and a.dtype != torch.int8:
        raise opconform.Unsupported("on CUDA, torch multiplies only int8 by int8")
    return torch._int_mm(a, b)


@target.kernel("QLinearMatMul", dtypes=["uint8"])
def qlinear_matmul(
    a: Any, a_scale: Any, a_zero: Any, b: Any, b_scale: Any, b_zero: Any, y_scale: Any, y_zero: Any
) -> Any:
    _require_usual_types(b, y_zero)
    if a.ndim < 2 or b.ndim != 2 or a_scale.numel() != 1:
        raise opconform.Unsupported("torch takes one matrix of weights, and one scale for A")
    packed = torch.ops.quantized.linear_prepack(_quantized(b.T, b_scale, b_zero), None)
    a = _quantized(a, a_scale, a_zero)
    return torch.ops.quantized.linear(a, packed, y_scale.item(), y_zero.item()).int_repr()


@target.kernel("QLinearConv", dtypes=["uint8"])
def qlinear_conv(
    x: Any,
    x_scale: Any,
    x_zero: Any,
    w: Any,
    w_scale: Any,
    w_zero: Any,
    y_scale: Any,
    y_zero: Any,
    bias: Any = None,
    *,
    dilations: Ints | None,
    group: int,
    pads: Ints | None,
    strides: Ints | None,
) -> Any:
    _require_usual_types(w, y_zero)
    pads = pads or (0, 0, 0, 0)
    if x.ndim != 4 or pads[:2] != pads[2:]:
        raise opconform.Unsupported("only images, with equal pads on both sides")
    packed = torch.ops.quantized.conv2d_prepack(
        _quantized(w, w_scale, w_zero),
        None if bias is None else bias * (x_scale * w_scale),  # torch takes it dequantized
        strides or (1, 1),
        pads[:2],
        dilations or (1, 1),
        group,
    )
    x = _quantized(x, x_scale, x_zero)
    return torch.ops.quantized.conv2d(x, packed, y_scale.item(), y_zero.item()).int_repr()


def _require_usual_types(weights: Any, y_zero: Any) -> None:
    if weights.dtype != torch.int8 or y_zero.dtype != torch.uint8:
        raise opconform.Unsupported("torch takes int8 weights and gives uint8")


def _quantized(levels: Any, scale: Any, zero: Any, axis: int = 0) -> Any:
    with warnings.catch_warnings(action="ignore"):  # quantized tensors are deprecated
        if scale.numel() == 1:
            return torch._make_per_tensor_quantized_tensor(levels, scale.item(), zero.item())
        axis = range(levels.ndim)[axis]
        return torch._make_per_channel_quantized_tensor(levels, scale.double(), zero.long(), axis)
