"""PyTorch's CPU products with 4-bit and 8-bit weights, as MatMulNBits.

Both widen the activations and the dequantized weights to float32, and sum in that. So they declare
no lower precision, and meet every `accuracy_level`.
"""

from typing import Any

import torch

import opconform

target = opconform.Target("torch")

_INT4_BLOCK_SIZES = (32, 64, 128, 256)


@target.kernel("MatMulNBits")
def matmul_nbits(
    a: Any,
    b: Any,
    scales: Any,
    zero_points: Any = None,
    *,
    K: int,
    N: int,
    accuracy_level: int,
    bits: int,
    block_size: int,
) -> Any:
    if a.device.type != "cpu" or bits == 2:
        raise opconform.Unsupported("only the CPU's products with 4 or 8 bits are bound")
    rows, scales = a.reshape(-1, K), scales.reshape(N, b.shape[1])
    codes = _unpacked(b.flatten(1), bits)[:, :K]
    if bits == 8:
        if zero_points is not None or block_size < K:
            raise opconform.Unsupported("with 8 bits, torch takes only one scale for each row")
        y = torch._weight_int8pack_mm(rows, (codes - 128).to(torch.int8), scales.flatten())
    else:
        if block_size not in _INT4_BLOCK_SIZES or K % block_size or N % 16:
            raise opconform.Unsupported("torch takes whole blocks of 32 to 256, for 16 rows")
        packed = torch._convert_weight_to_int4pack_for_cpu(codes.contiguous(), 1)
        parameters = torch.stack([scales.T, _offsets(scales, zero_points).T], 2).contiguous()
        y = torch._weight_int4pack_mm_for_cpu(rows, packed, block_size, parameters)
    return y.reshape(*a.shape[:-1], N)


def _unpacked(data: Any, bits: int) -> Any:
    shifts = torch.arange(0, 8, bits, dtype=torch.int32, device=data.device)
    return (data.int()[..., None] >> shifts & (2**bits - 1)).flatten(1)


def _offsets(scales: Any, zero_points: Any) -> Any:
    """Return what torch adds to (code - 8) * scale, in place of a zero point."""
    if zero_points is None:
        return torch.zeros_like(scales)
    zero_points = zero_points.reshape(len(scales), -1)
    if not zero_points.is_floating_point():
        zero_points = _unpacked(zero_points, 4)[:, : scales.shape[1]]
    offsets = (8 - zero_points.double()) * scales.double()
    if not torch.equal(offsets.to(scales.dtype).double(), offsets):
        raise opconform.Unsupported("torch takes offsets, and these zero points have no exact ones")
    return offsets.to(scales.dtype)
