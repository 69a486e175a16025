"""Flash attention: an online softmax over tiles of keys, and a backward pass that recomputes it."""

import math

import pytest
import torch

import opconform


def reference(q, k, v, causal=False):
    scores = q @ k.mT / math.sqrt(q.shape[-1])
    if causal:
        scores = scores.masked_fill(torch.ones_like(scores, dtype=torch.bool).triu(1), -math.inf)
    return scores.softmax(-1) @ v


def tiles(q, k, v, causal, size=32):
    for start in range(0, k.shape[-2], size):
        keys, values = (x[..., start : start + size, :].float() for x in (k, v))
        scores = q.float() @ keys.mT / math.sqrt(q.shape[-1])
        is_later = start + torch.arange(keys.shape[-2]) > torch.arange(q.shape[-2])[:, None]
        yield scores.masked_fill(is_later & causal, -math.inf), keys, values


class Flash(torch.autograd.Function):
    @staticmethod
    def forward(ctx, q, k, v, causal):
        top, total, out = torch.tensor(torch.finfo(torch.float32).min), 0.0, 0.0
        for scores, _, values in tiles(q, k, v, causal):
            old, top = top, torch.maximum(top, scores.amax(-1, keepdim=True))
            weights, decay = (scores - top).exp(), (old - top).exp()
            total = total * decay + weights.sum(-1, keepdim=True)
            out = out * decay + weights @ values
        ctx.save_for_backward(q, k, v, out / total, top + total.log())
        ctx.causal = causal
        return (out / total).to(q.dtype)

    @staticmethod
    def backward(ctx, upstream):
        q, k, v, out, logsumexp = ctx.saved_tensors
        upstream, dq, dk, dv = upstream.float(), 0.0, [], []
        delta = (upstream * out).sum(-1, keepdim=True)
        for scores, keys, values in tiles(q, k, v, ctx.causal):
            weights = (scores - logsumexp).exp()
            dscores = weights * (upstream @ values.mT - delta) / math.sqrt(q.shape[-1])
            dq = dq + dscores @ keys
            dk.append(dscores.mT @ q.float())
            dv.append(weights.mT @ upstream)
        return dq, torch.cat(dk, -2), torch.cat(dv, -2), None


def flash_attention(q, k, v, causal=False):
    return Flash.apply(q, k, v, causal)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float16], ids=str)
def test_flash_attention(dtype):
    torch.manual_seed(0)
    q, k, v = (torch.randn(2, 2, 64, 32, dtype=dtype, requires_grad=True) for _ in range(3))
    # The variations flip `causal`, and give the queries and the keys different lengths.
    opconform.check(flash_attention, reference, (q, k, v))
