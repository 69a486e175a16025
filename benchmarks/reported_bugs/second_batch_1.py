"""Part 1 of the second batch of reported bugs."""

import math

import torch
import torch.nn.functional as F

from .common import (
    BF16,
    F16,
    F32,
    INF,
    integers,
    load,
    normals,
    online_softmax_product,
    problem,
    round_up,
    seeded,
    tiled_matmul,
    tiled_sum,
)


def sparse_attention_reference(q, cache, indices, lengths):
    rows = cache[indices.long().clamp(min=0)].float()
    unused = (indices < 0) | (torch.arange(indices.shape[1]) >= lengths[:, None])
    scores = q.float() @ rows.mT / math.sqrt(q.shape[-1])
    return (scores.masked_fill(unused[:, None], -INF).softmax(-1) @ rows).to(q.dtype)


def sparse_attention_arguments(tokens):
    indices = torch.rand(tokens, 64, generator=seeded()).argsort()[:, :32].int()
    return *normals(BF16, (tokens, 4, 32), (64, 32)), indices, integers(1, 33, tokens).int()


@problem(
    report="flashinfer-ai/flashinfer#5095",
    cause="The prefill path, for over 64 queries, attends to the indices past each row's length.",
    reference=sparse_attention_reference,
    example=lambda: sparse_attention_arguments(8),
    trigger=lambda: sparse_attention_arguments(65),
)
def sparse_prefill_lengths(bug):
    def tiles(q, cache, indices, lengths):
        for lanes in torch.arange(indices.shape[1]).split(16):
            chosen = indices[:, lanes].long()
            if not (bug and len(q) > 64):
                chosen = chosen.masked_fill(lanes >= lengths[:, None], -1)
            rows = cache[chosen.clamp(min=0)].float().masked_fill(chosen[..., None] < 0, 0)
            scores = q.float() @ rows.mT / math.sqrt(q.shape[-1])
            yield scores.masked_fill(chosen[:, None] < 0, -INF), rows

    def kernel(q, cache, indices, lengths):
        assert len(q) == len(indices) == len(lengths)
        return online_softmax_product(tiles(q, cache, indices, lengths)).to(q.dtype)

    return kernel


def top_k_reference(scores, *, k=64):
    return scores.topk(k).values


@problem(
    report="vllm-project/vllm#51782",
    cause="Candidates in the threshold's histogram bin are dropped once a buffer of 16384 is full.",
    reference=top_k_reference,
    example=lambda: normals(F32, (4, 1024)),
    trigger=lambda: (1 + 0.24 * torch.rand(1, 20000, generator=seeded()),),
)
def top_k_candidate_overflow(bug):
    def select(row, k):
        bits = row.half().view(torch.int16).long()
        bins = (torch.where(bits < 0, ~bits, bits + 2**15) >> 8).masked_fill(row.isnan(), 256)
        at_least = bins.bincount(minlength=257).flip(0).cumsum(0).flip(0)
        threshold = (at_least >= k).nonzero().max()
        candidates = row[bins == threshold][: 16384 if bug else None]
        return torch.cat([row[bins > threshold], candidates]).sort(descending=True).values[:k]

    def kernel(scores, *, k=64):
        assert scores.ndim == 2 and 0 < k <= scores.shape[1]
        return torch.stack([select(row, k) for row in scores])

    return kernel


def linear_attention_reference(q, k, v):
    weights = (q @ k.mT).tril()
    return weights @ v / (weights.sum(-1, keepdim=True) + 1e-10)


def linear_attention_arguments():
    q, k, v = normals(F32, *[(2, 2, 32, 16)] * 3)
    return F.elu(q) + 1, F.elu(k) + 1, v


@problem(
    report="fla-org/flash-linear-attention#850",
    cause="The normalizer's running sum of the keys runs over the heads, not over time.",
    reference=linear_attention_reference,
    example=linear_attention_arguments,
    trigger=linear_attention_arguments,
)
def linear_attention_normalizer_axis(bug):
    def kernel(q, k, v):
        assert q.shape == k.shape
        state, out = torch.zeros(*k.shape[:2], k.shape[-1], v.shape[-1]), []
        for qs, ks, vs in zip(*(x.float().split(16, 2) for x in (q, k, v)), strict=True):
            out.append(qs @ state + (qs @ ks.mT).tril() @ vs)
            state = state + ks.mT @ vs
        total = tiled_sum(q.float() * k.float().cumsum(1 if bug else 2))
        return (torch.cat(out, 2) / (total + 1e-10)).to(v.dtype)

    return kernel


def pooled_sum_reference(x):
    return F.avg_pool2d(x, 2).flatten(1).sum(1)


@problem(
    report="pytorch/pytorch#179931",
    cause="The pool writes its rows densely, and the sum reads long ones with a padded stride.",
    reference=pooled_sum_reference,
    example=lambda: normals(F32, (4, 8, 16, 16)),
    trigger=lambda: normals(F32, (2, 41, 10, 10)),
)
def pooled_sum_padded_stride(bug):
    def kernel(x):
        height, width = (size // 2 * 2 for size in x.shape[2:])
        corners = (x[..., i:height:2, j:width:2].float() for i in (0, 1) for j in (0, 1))
        rows = (sum(corners) / 4).flatten(1).contiguous()
        if bug and rows.shape[1] > 1024:
            rows = load(rows, rows.shape, (round_up(rows.shape[1], 32), 1))
        return tiled_sum(rows)[:, 0].to(x.dtype)

    return kernel


def cross_entropy_reference(logits, target, *, ignore_index=-100, reduction="mean"):
    return F.cross_entropy(logits, target, ignore_index=ignore_index, reduction=reduction)


def cross_entropy_arguments():
    return *normals(F32, (8, 128)), integers(0, 128, 8)


@problem(
    report="linkedin/Liger-Kernel#680",
    cause="Without a reduction, the backward scales every row by the first upstream gradient.",
    reference=cross_entropy_reference,
    example=cross_entropy_arguments,
    trigger=cross_entropy_arguments,
    trigger_settings={"reduction": "none"},
    backward=True,
)
def cross_entropy_scalar_upstream(bug):
    class CrossEntropy(torch.autograd.Function):
        @staticmethod
        def forward(ctx, logits, target, ignore_index, reduction):
            kept = (target != ignore_index)[:, None]
            hit = torch.arange(logits.shape[1]) == target[:, None]
            shifted = logits.float() - logits.float().amax(-1, keepdim=True)
            total = tiled_sum(shifted.exp(), 64)
            count = kept.sum() if reduction == "mean" else 1
            ctx.save_for_backward(torch.where(kept, (shifted.exp() / total - 1 * hit) / count, 0))
            loss = torch.where(kept, total.log() - tiled_sum(torch.where(hit, shifted, 0)), 0)
            return (loss[:, 0].clone() if reduction == "none" else loss.sum() / count).to(logits)

        @staticmethod
        def backward(ctx, grad):
            scale = grad.float().reshape(-1, 1)[: 1 if bug else None]
            return (ctx.saved_tensors[0] * scale).to(grad.dtype), None, None, None

    def kernel(logits, target, *, ignore_index=-100, reduction="mean"):
        assert logits.ndim == 2 and reduction in ("mean", "sum", "none")
        return CrossEntropy.apply(logits, target, ignore_index, reduction)

    return kernel


def batched_product_reference(a, b):
    return torch.bmm(a, b)


def long_product_arguments():
    a, b = normals(F32, (2, 16, 32769), (2, 32769, 16))
    a[..., :32] *= 100
    b[:, :32] *= 100
    return a, b


@problem(
    report="pytorch/pytorch#195163",
    cause="From an inner size of 32767, the last tile is not clipped and sums what lies beyond.",
    reference=batched_product_reference,
    example=lambda: normals(F32, (2, 32, 64), (2, 64, 32)),
    trigger=long_product_arguments,
)
def batched_product_long_tail(bug):
    def kernel(a, b):
        a, b = a.contiguous(), b.contiguous()
        (batch, rows, inner), columns = a.shape, b.shape[2]
        if bug and inner >= 32767 and min(rows, columns) >= 16:
            a = load(a, (batch, rows, round_up(inner, 32)), a.stride())
            b = load(b, (batch, round_up(inner, 32), columns), b.stride())
        return tiled_matmul(a, b).to(a.dtype)

    return kernel


def awq_reference(x, codes, scales):
    return x @ ((codes.to(x.dtype) - 8) * scales.repeat_interleave(len(codes) // len(scales), 0))


def awq_arguments(columns):
    x, scales = normals(F16, (16, 128), (4, columns))
    return x, integers(0, 16, 128, columns, dtype=torch.uint8), scales.abs() / 8


@problem(
    report="vllm-project/vllm#7400",
    cause="The variant with 64 columns in a tile stores as many results as the one with 128.",
    reference=awq_reference,
    example=lambda: awq_arguments(128),
    trigger=lambda: awq_arguments(64),
)
def awq_narrow_tile(bug):
    def kernel(x, codes, scales):
        inner, columns = codes.shape
        assert columns % 64 == 0 and inner % (32 * len(scales)) == 0
        tile = 64 if columns % 128 else 128
        group = torch.arange(inner) // (inner // len(scales))
        out = torch.zeros(len(x) * columns + 128)
        for start in range(0, columns, tile):
            part = slice(start, start + tile)
            results = tiled_matmul(x, (codes[:, part].to(x.dtype) - 8) * scales[group, part])
            at = torch.arange(len(x))[:, None] * columns + start + torch.arange(tile)
            out[at] = results
            if bug and tile == 64:
                out[at + 64] = 0
        return out[:-128].reshape(len(x), columns).to(x.dtype)

    return kernel


def attention_reference(q, k, v):
    return (q @ k.mT / math.sqrt(q.shape[-1])).softmax(-1) @ v


@problem(
    report="facebookresearch/xformers#719",
    cause="A position in the sequence is cast to int16, which gives NaN past 32768.",
    reference=attention_reference,
    example=lambda: normals(F32, *[(2, 128, 32)] * 3),
    trigger=lambda: normals(F32, (1, 1, 8), (1, 33728, 8), (1, 33728, 8)),
)
def attention_int16_position(bug):
    def tiles(q, k, v):
        for start in range(0, k.shape[-2], 64):
            keys, values = (x[..., start : start + 64, :].float() for x in (k, v))
            if bug and start >= 2**15:  # The address wraps around, to memory before the tensor.
                keys = torch.full_like(keys, math.nan)
            yield q.float() @ keys.mT / math.sqrt(q.shape[-1]), values

    return lambda q, k, v: online_softmax_product(tiles(q, k, v)).to(q.dtype)


PROBLEMS = [
    sparse_prefill_lengths,
    top_k_candidate_overflow,
    linear_attention_normalizer_axis,
    pooled_sum_padded_stride,
    cross_entropy_scalar_upstream,
    batched_product_long_tail,
    awq_narrow_tile,
    attention_int16_position,
]
