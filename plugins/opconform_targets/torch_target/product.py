"""PyTorch's matrix products, convolutions and attention."""

from typing import Any

import torch
import torch.nn.functional as F

import opconform

target = opconform.Target("torch")

Ints = tuple[int, ...]


@target.kernel("MatMul")
def matmul(a: Any, b: Any) -> Any:
    return torch.matmul(a, b)


@target.kernel("Gemm")
def gemm(
    a: Any, b: Any, c: Any = None, *, alpha: float, beta: float, transA: bool, transB: bool
) -> Any:
    if c is None:
        c, beta = a.new_zeros(()), 0
    return torch.addmm(c, a.t() if transA else a, b.t() if transB else b, beta=beta, alpha=alpha)


@target.kernel("Einsum")
def einsum(*inputs: Any, equation: str) -> Any:
    return torch.einsum(equation, *inputs)


@target.kernel("Conv")
def conv(
    x: Any,
    w: Any,
    b: Any = None,
    *,
    auto_pad: str,
    dilations: Ints | None,
    group: int,
    kernel_shape: Ints | None,  # PyTorch reads it from W
    pads: Ints | None,
    strides: Ints | None,
) -> Any:
    convolve, rank = _for_rank(x, F.conv1d, F.conv2d, F.conv3d), x.dim() - 2
    strides, dilations = strides or (1,) * rank, dilations or (1,) * rank
    pads = pads or (0,) * 2 * rank
    if auto_pad.startswith("SAME"):
        each = zip(x.shape[2:], w.shape[2:], strides, dilations, strict=True)
        totals = [max((k - 1) * d - (size - 1) % s, 0) for size, k, s, d in each]
        pads = _shared_out(totals, auto_pad)
    if pads[:rank] == pads[rank:]:
        return convolve(x, w, b, strides, pads[:rank], dilations, group)
    return convolve(F.pad(x, _last_axis_first(pads)), w, b, strides, 0, dilations, group)


@target.kernel("ConvTranspose")
def conv_transpose(
    x: Any,
    w: Any,
    b: Any = None,
    *,
    auto_pad: str,
    dilations: Ints | None,
    group: int,
    kernel_shape: Ints | None,  # PyTorch reads it from W
    output_padding: Ints | None,
    output_shape: Ints | None,
    pads: Ints | None,
    strides: Ints | None,
) -> Any:
    spread = _for_rank(x, F.conv_transpose1d, F.conv_transpose2d, F.conv_transpose3d)
    rank = x.dim() - 2
    strides, dilations = strides or (1,) * rank, dilations or (1,) * rank
    pads, extra = pads or (0,) * 2 * rank, output_padding or (0,) * rank
    if auto_pad.startswith("SAME") and not output_shape:
        output_shape = tuple(size * s for size, s in zip(x.shape[2:], strides, strict=True))
    if not output_shape and pads[:rank] == pads[rank:]:
        return spread(x, w, b, strides, pads[:rank], extra, group, dilations)
    # PyTorch crops both sides alike, so any other crop is made afterwards.
    whole = spread(x, w, b, strides, 0, extra, group, dilations)
    if output_shape:
        totals = [has - wanted for has, wanted in zip(whole.shape[2:], output_shape, strict=True)]
        if min(totals) < 0:
            raise opconform.Unsupported("PyTorch has no output larger than the windows reach")
        pads = _shared_out(totals, auto_pad)
    return F.pad(whole, [-pad for pad in _last_axis_first(pads)])


def _for_rank(x: Any, *functions: Any) -> Any:
    if not 3 <= x.dim() <= 5:
        raise opconform.Unsupported("PyTorch convolves one to three axes")
    return functions[x.dim() - 3]


def _shared_out(totals: list[int], auto_pad: str) -> Ints:
    less, more = [total // 2 for total in totals], [total - total // 2 for total in totals]
    return tuple(less + more if auto_pad == "SAME_UPPER" else more + less)


def _last_axis_first(pads: Ints) -> list[int]:
    rank = len(pads) // 2
    return [pad for axis in reversed(range(rank)) for pad in pads[axis::rank]]


@target.kernel("Attention")
@target.kernel("Attention", since=25)
def attention(
    q: Any,
    k: Any,
    v: Any,
    mask: Any = None,
    *,
    is_causal: bool,
    kv_num_heads: int | None,
    q_num_heads: int | None,
    scale: float | None,
) -> Any:
    if v.dtype != q.dtype:
        raise opconform.Unsupported("PyTorch needs Q and V of one dtype")
    joined = q.dim() == 3
    if joined:
        q = q.unflatten(2, (q_num_heads, -1)).transpose(1, 2)
        k, v = (each.unflatten(2, (kv_num_heads, -1)).transpose(1, 2) for each in (k, v))
    if mask is not None:
        if is_causal:
            raise opconform.Unsupported("PyTorch takes a mask or is_causal, not both")
        mask = torch.atleast_2d(mask)
        if 1 < mask.shape[-1] < k.shape[2]:
            raise opconform.Unsupported("PyTorch has no masks shorter than the keys")
    y = F.scaled_dot_product_attention(
        q, k, v, mask, is_causal=is_causal, scale=scale, enable_gqa=q.shape[1] != k.shape[1]
    )
    return y.transpose(1, 2).flatten(2) if joined else y


@target.kernel("RotaryEmbedding")
def rotary_embedding(
    x: Any,
    cos: Any,
    sin: Any,
    positions: Any = None,
    *,
    interleaved: bool,
    num_heads: int | None,
    rotary_embedding_dim: int,
) -> Any:
    return torch.onnx.ops.rotary_embedding(
        x,
        cos,
        sin,
        positions,
        interleaved=interleaved,
        num_heads=num_heads or 0,
        rotary_embedding_dim=rotary_embedding_dim,
    )
