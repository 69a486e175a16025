"""The ops for language models, as models write them in plain PyTorch."""

import math
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

import opconform

target = opconform.Target("torch")


@target.kernel("SwiGLU", layouts=True)
def swiglu(a: Tensor, b: Tensor, *, alpha: float) -> Tensor:
    return (functional.silu(a) if alpha == 1 else a * torch.sigmoid(alpha * a)) * b


@target.kernel("GeGLU", layouts=True)
def geglu(a: Tensor, b: Tensor, *, approximate: str) -> Tensor:
    return functional.gelu(a, approximate=approximate) * b


@target.kernel("GroupedMatMul")
def grouped_matmul(
    x: Tensor, weights: Tensor, groups: Tensor, bias: Tensor | None = None, *, transB: bool
) -> Tensor:
    weights = weights if transB else weights.mT
    y = x.new_empty(*groups.shape, weights.shape[1])
    for group in groups.unique().tolist():
        tokens, choices = torch.where(groups == group)
        own_bias = None if bias is None else bias[group]
        y[tokens, choices] = functional.linear(x[tokens], weights[group], own_bias)
    return y


@target.kernel("CausalConvWithState", since=27)
@target.kernel("CausalConvWithState", since=29)
def causal_conv(
    x: Tensor,
    weight: Tensor,
    bias: Tensor | None = None,
    past: Tensor | None = None,
    *,
    activation: str,
    dilation: int | None,
) -> tuple[Tensor, Tensor]:
    dilation = dilation or 1
    history, length = (weight.shape[2] - 1) * dilation, x.shape[2]
    samples = functional.pad(x, (history, 0)) if past is None else torch.cat([past, x], 2)
    if not length:
        return x, samples  # conv1d refuses to make nothing
    y = functional.conv1d(samples, weight, bias, dilation=dilation, groups=len(weight))
    return y if activation == "none" else functional.silu(y), samples[:, :, length:]


@target.kernel("LinearAttention", since=27)
@target.kernel("LinearAttention", since=29)
def linear_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    past: Tensor | None = None,
    decay: Tensor | None = None,
    beta: Tensor | None = None,
    *,
    q_num_heads: int,
    kv_num_heads: int,
    update_rule: str,
    scale: float,
    chunk_size: int,
    v_num_heads: int | None,
) -> tuple[Tensor, Tensor]:
    def by_head(x: Tensor, heads: int) -> Tensor:
        return x.float().unflatten(2, (heads, x.shape[2] // heads))

    heads = v_num_heads or kv_num_heads
    q = by_head(query, q_num_heads).unflatten(2, (kv_num_heads, q_num_heads // kv_num_heads))
    q, k = (x.repeat_interleave(heads // kv_num_heads, 2) for x in (q, by_head(key, kv_num_heads)))
    v = by_head(value, heads)
    state = v.new_zeros(len(v), heads, k.shape[3], v.shape[3]) if past is None else past.float()
    y = v.new_empty(*q.shape[:4], v.shape[3])
    for time in range(v.shape[1]):
        if decay is not None:
            state = state * by_head(decay[:, time, None], heads)[:, 0, :, :, None].exp()
        update = v[:, time, :, None]
        if beta is not None:
            update = beta[:, time, :, None, None].float() * (update - k[:, time, :, None] @ state)
        state = state + k[:, time, :, :, None] * update
        y[:, time] = q[:, time] @ state * (scale or 1 / math.sqrt(k.shape[3]))
    return y.flatten(2).to(query.dtype), state.to((query if past is None else past).dtype)


@target.kernel("DequantizePacked")
def dequantize_packed(
    x: Tensor, *, format: str, shape: tuple[int, ...], output_dtype: Any
) -> Tensor:
    if format not in ("gguf:q4_0", "gguf:q8_0"):
        raise opconform.Unsupported("torch has no decoder; only the two simplest are written here")
    blocks = x.reshape(-1, 18 if format == "gguf:q4_0" else 34)
    scales, codes = blocks[:, :2].contiguous().view(torch.float16), blocks[:, 2:].view(torch.int8)
    if format == "gguf:q4_0":
        codes = torch.cat([codes & 15, codes >> 4 & 15], 1) - 8
    return (scales.float() * codes).reshape(shape).to(output_dtype)
