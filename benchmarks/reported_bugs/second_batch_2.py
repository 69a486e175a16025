"""Part 2 of the second batch of reported bugs."""

import math

import torch
import torch.nn.functional as F

from .common import (
    BF16,
    F16,
    F32,
    INF,
    cos_sin_table,
    dense_strides,
    integers,
    load,
    normals,
    online_softmax_product,
    problem,
    rotated,
    round_up,
    shuffled,
    tiled_sum,
)


def multimodal_rotary_reference(x, table, positions):
    cos, sin = table[positions].float().chunk(2, -1)
    axis = (torch.arange(cos.shape[-1]) % 3).expand(1, *cos.shape[1:])
    cos, sin = (each.gather(0, axis)[0, :, None] for each in (cos, sin))
    first, second = x.float().chunk(2, -1)
    return torch.cat([first * cos - second * sin, second * cos + first * sin], -1).to(x.dtype)


def multimodal_rotary_arguments(positions):
    return *normals(BF16, (8, 4, 64)), cos_sin_table(BF16, 32, 64), positions


@problem(
    report="sgl-project/sglang#35744",
    cause="Of the three rows of positions, which are equal for text, the kernel reads the first.",
    reference=multimodal_rotary_reference,
    example=lambda: multimodal_rotary_arguments(torch.arange(8).repeat(3, 1)),
    trigger=lambda: multimodal_rotary_arguments(integers(0, 32, 3, 8)),
)
def multimodal_rotary_rows(bug):
    def kernel(x, table, positions):
        assert positions.shape == (3, len(x)) and table.shape[1] == x.shape[-1]
        half = table.shape[1] // 2
        pair = torch.arange(half)
        rows = positions[pair * 0 if bug else pair % 3].T
        return rotated(x, table[rows, pair].float(), table[rows, pair + half].float())

    return kernel


def total_variation_reference(p, q):
    return (p - q).abs().sum() / 2 / len(p)


@problem(
    report="linkedin/Liger-Kernel#1373",
    cause="The gradient chooses between two signs, so it is not 0 where p equals q.",
    reference=total_variation_reference,
    example=lambda: tuple(x.softmax(-1) for x in normals(F32, (8, 128), (8, 128))),
    trigger=lambda: (torch.tensor([[0.5, 0.3, 0.2]]), torch.tensor([[0.5, 0.1, 0.4]])),
    backward=True,
)
def total_variation_ties(bug):
    class TotalVariation(torch.autograd.Function):
        @staticmethod
        def forward(ctx, p, q):
            gap = p.float() - q.float()
            ctx.save_for_backward(torch.where(gap > 0, 1.0, -1.0) if bug else gap.sign())
            return (tiled_sum(0.5 * gap.abs(), 64).sum() / len(p)).to(p.dtype)

        @staticmethod
        def backward(ctx, grad):
            [sign] = ctx.saved_tensors
            dp = (sign * (0.5 * grad.float() / len(sign))).to(grad.dtype)
            return dp, -dp

    return lambda p, q: TotalVariation.apply(p, q)


def plain_group_norm_reference(x, *, groups=4, eps=1e-6):
    return F.group_norm(x, groups, eps=eps)


@problem(
    report="ggml-org/llama.cpp#10496",
    cause="The end of each thread's range is wrong, so a group's sums reach into the next group.",
    reference=plain_group_norm_reference,
    example=lambda: normals(F32, (2, 8, 16, 16)),
    trigger=lambda: normals(F32, (1, 8, 9, 9)),
)
def group_norm_range_end(bug):
    def kernel(x, *, groups=4, eps=1e-6):
        assert x.shape[1] % groups == 0
        rows = x.float().reshape(len(x) * groups, -1).contiguous()
        size = rows.shape[1]
        read = load(rows, (len(rows), round_up(size, 512)), (size, 1)) if bug else rows
        mean = tiled_sum(read, 512) / size
        variance = tiled_sum((read - mean).square(), 512) / size
        return ((rows - mean) * torch.rsqrt(variance + eps)).reshape(x.shape).to(x.dtype)

    return kernel


def causal_prefill_reference(q, k, v):
    """The last query sees all the keys. A query that sees none gives zeros."""
    queries, keys = q.shape[-2], k.shape[-2]
    seen = torch.ones(queries, keys, dtype=torch.bool).tril(keys - queries)
    blind = ~seen.any(-1, keepdim=True)
    scores = (q.float() @ k.float().mT / math.sqrt(q.shape[-1])).masked_fill(~seen & ~blind, -INF)
    return (scores.softmax(-1) @ v.float()).masked_fill(blind, 0).to(q.dtype)


@problem(
    report="flashinfer-ai/flashinfer#1533",
    cause="A tile of queries with a negative count of keys is skipped, and never set to zeros.",
    reference=causal_prefill_reference,
    example=lambda: normals(F16, *[(2, 64, 32)] * 3),
    trigger=lambda: normals(F16, (1, 24, 32), (1, 4, 32), (1, 4, 32)),
)
def causal_prefill_skipped_rows(bug):
    def tiles(q, k, v, last_seen):
        for columns in torch.arange(last_seen[-1] + 1).split(32):
            scores = q.float() @ k[..., columns, :].float().mT / math.sqrt(q.shape[-1])
            yield scores.masked_fill(columns > last_seen[:, None], -INF), v[..., columns, :].float()

    def kernel(q, k, v):
        assert q.shape[:-2] == k.shape[:-2] == v.shape[:-2]
        out = torch.full((*q.shape[:-1], v.shape[-1]), 0.75)  # what the allocation last held
        for rows in torch.arange(q.shape[-2]).split(16):
            last_seen = rows + k.shape[-2] - q.shape[-2]
            if last_seen[-1] >= 0:
                result = online_softmax_product(tiles(q[..., rows, :], k, v, last_seen))
                out[..., rows, :] = result.masked_fill(last_seen[:, None] < 0, 0)
            elif last_seen[-1] == -1 or not bug:
                out[..., rows, :] = 0
        return out.to(q.dtype)

    return kernel


def quantized_pages_reference(codes, scales, pages):
    return (codes[pages.long()] * scales[pages.long()][..., None]).flatten(0, 1)


def quantized_pages_arguments(stored):
    scales = normals(F32, (8, stored))[0].abs()[:, :16]
    return integers(-127, 128, 8, 16, 32, dtype=torch.int8), scales, shuffled(8)[:4].int()


@problem(
    report="vllm-project/vllm#49716",
    cause="The strides of the scales are derived from their shape, and padded pages have others.",
    reference=quantized_pages_reference,
    example=lambda: quantized_pages_arguments(16),
    trigger=lambda: quantized_pages_arguments(20),
)
def page_scales_strides(bug):
    def kernel(codes, scales, pages):
        assert scales.shape == codes.shape[:2]
        scales = load(scales, scales.shape, dense_strides(scales.shape) if bug else scales.stride())
        tiles = [codes[page].float() * scales[page, :, None].float() for page in pages.tolist()]
        return torch.cat(tiles).to(scales.dtype)

    return kernel


def jensen_shannon_reference(student, teacher, *, beta=0.5):
    q, p = student.float().log_softmax(-1), teacher.float().log_softmax(-1)
    mean = torch.stack([q + math.log(1 - beta), p + math.log(beta)]).logsumexp(0)
    return (beta * p.exp() * (p - mean) + (1 - beta) * q.exp() * (q - mean)).sum() / len(q)


@problem(
    report="linkedin/Liger-Kernel#769",
    cause="The mean distribution is formed outside log space, where it can underflow to 0.",
    reference=jensen_shannon_reference,
    example=lambda: normals(F32, (8, 128), (8, 128)),
    trigger=lambda: (torch.tensor([[1.0, 0.0, -120.0]]), torch.tensor([[0.0, 2.0, -120.0]])),
    backward=True,
)
def jensen_shannon_underflow(bug):
    def chunk_loss(student, teacher, beta):
        q, p = student.float().log_softmax(-1), teacher.float().log_softmax(-1)
        if bug:
            mean = ((1 - beta) * q.exp() + beta * p.exp()).log()
        else:
            mean = torch.logaddexp(q + math.log(1 - beta), p + math.log(beta))
        return beta * (p.exp() * (p - mean)).sum() + (1 - beta) * (q.exp() * (q - mean)).sum()

    def kernel(student, teacher, *, beta=0.5):
        assert student.shape == teacher.shape and 0 < beta < 1
        chunks = zip(student.split(4), teacher.split(4), strict=True)
        return sum(chunk_loss(*chunk, beta) for chunk in chunks) / len(student)

    return kernel


def average_pool_reference(x, *, kernel_size=2, stride=2, padding=0):
    return F.avg_pool2d(x, kernel_size, stride, padding)


@problem(
    report="pytorch/pytorch#188345",
    cause="The backward for channels-last inputs leaves the padding out of a pixel's coordinates.",
    reference=average_pool_reference,
    example=lambda: normals(F32, (2, 4, 8, 8)),
    trigger=lambda: (normals(F32, (1, 4, 4, 2))[0].permute(0, 3, 1, 2),),
    trigger_settings={"stride": 1, "padding": 1},
    backward=True,
)
def average_pool_channels_last(bug):
    def taps(x, size, stride):
        windows = x.unfold(2, size, stride).unfold(3, size, stride)
        return [windows[..., i, j] for i in range(size) for j in range(size)]

    class AveragePool(torch.autograd.Function):
        @staticmethod
        def forward(ctx, x, size, stride, padding):
            wide = F.pad(x.float(), [padding] * 4)
            last = x.is_contiguous(memory_format=torch.channels_last) and not x.is_contiguous()
            ctx.sizes = x.shape, wide.shape, size, stride, 0 if bug and last else padding
            return (sum(taps(wide, size, stride)) / size**2).to(x.dtype)

        @staticmethod
        def backward(ctx, dy):
            shape, wide_shape, size, stride, start = ctx.sizes
            wide = torch.zeros(wide_shape)
            for tap in taps(wide, size, stride):
                tap += dy.float() / size**2
            dx = wide[..., start : start + shape[2], start : start + shape[3]]
            return dx.to(dy.dtype), None, None, None

    def kernel(x, *, kernel_size=2, stride=2, padding=0):
        assert x.ndim == 4 and padding <= kernel_size // 2
        return AveragePool.apply(x, kernel_size, stride, padding)

    return kernel


PROBLEMS = [
    multimodal_rotary_rows,
    total_variation_ties,
    group_norm_range_end,
    causal_prefill_skipped_rows,
    page_scales_strides,
    jensen_shannon_underflow,
    average_pool_channels_last,
]
